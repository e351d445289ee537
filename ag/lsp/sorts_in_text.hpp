#pragma once

// The sorts that checking a spec has found, by their place in its text.

#include "ag/model/spec.hpp"

#include <agrt/lsp/service.hpp>

namespace ag::lsp {

/// That of the variable which is declared at the offset, or else of the smallest expression around it.
std::optional<agrt::lsp::Hover> sortAt(const Spec& spec, std::uint32_t offset);
/// One for each `let`, in source order.
std::vector<agrt::lsp::Hint> sortHints(const Spec& spec, agrt::Span within);
/// A line for each of the nonterminal's own attributes.
std::string attributesOf(const Spec& spec, std::string_view nonterminal);

} // namespace ag::lsp
