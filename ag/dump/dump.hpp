#pragma once

#include "ag/model/spec.hpp"
#include "ag/parse/syntax.hpp"

namespace ag {

/// An indented outline of the fields, without those that are empty, false or absent.
std::string dump(const syntax::Spec& spec);
std::string dump(const Spec& spec);

} // namespace ag
