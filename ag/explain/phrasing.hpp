#pragma once

// The words of an explanation, which its text and its page share.

#include "ag/explain/type_history.hpp"
#include "ag/explain/watch.hpp"

#include <agrt/host/value.hpp>

#include <variant>

namespace ag::explain {

// In bytes. Each keeps its part of an explanation to a line or two.
inline constexpr std::size_t maxPhraseLength = 40;
inline constexpr std::size_t maxLabelLength = 60;
inline constexpr std::size_t maxValueLength = 120;
inline constexpr std::size_t maxRuleLength = 300;

/// On one line, safe for a terminal, and cut with "..." if it is longer.
std::string shortened(std::string_view text, std::size_t longest);
/// "E.type"
std::string qualified(std::string_view owner, std::string_view attribute);

/// A value as text. Its type variables are left open, since their names depend on the derivation that shows it.
struct ValueText {
    std::string text; ///< With the placeholders of TypeHistory.
    std::vector<TypeVariable> variables;

    [[nodiscard]] std::vector<std::variant<std::string, TypeVariable>> pieces() const;
};
ValueText describeValue(const agrt::Value& value, TypeHistory& history);

/// "E.type == bool is false (stmt.ag:84)"
std::string describeFailure(const Point& report);
std::string firstValueOf(const Attribute& attribute);

struct RuleText {
    std::string text;
    Location where;
};
/// A rule as it was written, or the copy or default that stands for it.
RuleText describeRule(const Spec& spec, const Production& production, int rule);

} // namespace ag::explain
