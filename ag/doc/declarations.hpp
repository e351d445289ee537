#pragma once

// The parts of a reference that list what a spec declares. Each is HTML, and empty if there is nothing to list.

#include "ag/doc/notation.hpp"
#include "ag/model/spec.hpp"

namespace ag::doc {

std::string describeTokens(const syntax::Spec& written, const Spec& spec);
std::string describeGrammar(const syntax::Spec& written, const Vocabulary& vocabulary);
std::string describeTypes(const syntax::Spec& written);
std::string describeAttributes(const syntax::Spec& written);
std::string describeNames(const syntax::Spec& written, const Vocabulary& vocabulary);
std::string describeFunctions(const syntax::Spec& written, const Vocabulary& vocabulary);

} // namespace ag::doc
