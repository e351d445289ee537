#pragma once

#include <agrt/lsp/service.hpp>

#include <iosfwd>

namespace agrt::lsp {

/// Answers one client until it says `exit` or its input ends, and gives the exit status.
int serve(const Service& service, std::istream& in, std::ostream& out);
int serveOnStandardStreams(const Service& service);

} // namespace agrt::lsp
