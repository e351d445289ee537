#pragma once

#include "ag/doc/examples.hpp"
#include "ag/pipeline.hpp"

namespace ag::doc {

/// The language reference, as one HTML page.
std::string referencePage(const Analysis& analysis, const Examples& examples);

} // namespace ag::doc
