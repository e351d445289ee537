#include "value.hpp"

namespace nova {
namespace {

/// The parts of a list, variant or struct.
std::optional<Compound> compoundOf(const Value& value) {
    if (const auto* compound = std::get_if<std::shared_ptr<Compound>>(&value.held)) return **compound;
    const auto* frame = std::get_if<std::shared_ptr<Frame>>(&value.held);
    if (frame == nullptr) return std::nullopt;
    Compound fields{(*frame)->structure, {}};
    for (const Entry& field : fields.variant->params())
        if (const auto given = (*frame)->values.find(field); given != (*frame)->values.end())
            fields.parts.push_back(given->second);
    return fields;
}

} // namespace

std::string Value::text() const {
    if (const auto* text = std::get_if<std::string>(&held)) return *text;
    if (const auto* number = std::get_if<std::int64_t>(&held)) return std::to_string(*number);
    if (const auto* truth = std::get_if<bool>(&held)) return *truth ? "true" : "false";
    const std::optional<Compound> compound = compoundOf(*this);
    if (!compound) return isNull() ? "null" : std::holds_alternative<Unit>(held) ? "()" : "a function";
    std::string parts;
    for (const Value& part : compound->parts) parts += (&part == compound->parts.data() ? "" : ", ") + part.text();
    if (!compound->variant) return '[' + parts + ']';
    return compound->variant->text() + (compound->parts.empty() ? "" : '(' + parts + ')');
}

bool Value::operator==(const Value& other) const {
    const std::optional<Compound> left = compoundOf(*this);
    const std::optional<Compound> right = compoundOf(other);
    return left && right ? left->variant == right->variant && left->parts == right->parts : held == other.held;
}

} // namespace nova
