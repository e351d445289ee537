#pragma once

#include <agrt/lex/name_table.hpp>
#include <agrt/values/situation.hpp>

namespace agrt {

/// Throws LimitExceeded if one text cannot have so many bytes.
void allowText(std::size_t bytes);
/// A text that a rule has computed. None is ever freed, so all count towards one limit.
Text makeText(Situation& situation, NameTable& texts, std::string_view text);

} // namespace agrt
