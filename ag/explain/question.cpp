#include "ag/explain/question.hpp"

#include <agrt/text/utf8.hpp>

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

namespace ag::explain {
namespace {

/// Takes ":DIGITS" off the end.
std::optional<std::uint32_t> takeNumber(std::string_view& text) {
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos) return std::nullopt;
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data() + colon + 1, text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    text = text.substr(0, colon);
    return number;
}

/// The facts run beside the values.
std::vector<Fact> pick(std::vector<Fact> facts, const std::vector<agrt::NamedValue>& values, std::string_view name) {
    std::vector<Fact> picked;
    for (std::size_t i = 0; i < values.size(); ++i)
        if (name.empty() ? values[i].value.sort().kind == agrt::SortInfo::Kind::type : values[i].name == name)
            picked.push_back(facts[i]);
    return picked.empty() && name.empty() ? facts : picked;
}

} // namespace

Position parsePosition(const std::string& text) {
    std::string_view rest = text;
    const auto column = takeNumber(rest);
    const auto line = takeNumber(rest);
    if (!line || !column) return {text, std::nullopt};
    return {std::string(rest), agrt::LineColumn{*line, *column}};
}

std::uint32_t offsetOf(const agrt::Source& source, agrt::LineColumn at) {
    const std::uint32_t lines = source.position(static_cast<std::uint32_t>(source.text().size())).line;
    if (at.line == 0 || at.line > lines)
        throw std::runtime_error(fmt::format("'{}' has no line {}", source.name(), at.line));
    const agrt::Span line = source.line(at.line);
    std::uint32_t offset = line.begin;
    std::uint32_t column = 1;
    for (; column < at.column && offset < line.end; ++column)
        offset += agrt::firstCharacter(source.text({offset, line.end})).size;
    if (column != at.column)
        throw std::runtime_error(fmt::format("line {} of '{}' has no column {}", at.line, source.name(), at.column));
    return offset;
}

const agrt::Diagnostic* diagnosticAt(const agrt::Result& result, std::uint32_t offset) {
    const agrt::Diagnostic* narrowest = nullptr;
    for (const agrt::Diagnostic& diagnostic : result.diagnostics()) {
        if (diagnostic.where.source != &result.source()) continue;
        const agrt::Span span = diagnostic.where.span;
        const bool holds = span.begin == offset || span.covers({offset, offset + 1});
        if (holds && (narrowest == nullptr || span.size() < narrowest->where.span.size())) narrowest = &diagnostic;
    }
    return narrowest;
}

std::vector<Fact> factsAt(Derivations& derivations, std::uint32_t offset, std::string_view attribute) {
    const agrt::Tree tree = derivations.result().tree();
    std::vector<Fact> facts;
    for (const agrt::Reference& reference : tree.referencesAt(offset))
        if (facts.empty() && reference.declares)
            facts = pick(derivations.attributesOf(reference.symbol), reference.symbol.attributes(), attribute);
    for (auto node = tree.nodeAt({offset, offset + 1}); node && facts.empty(); node = node->parent()) {
        facts = pick(derivations.outputsOf(*node), node->attributes(), attribute);
        if (facts.empty() && !attribute.empty()) facts = pick(derivations.inputsOf(*node), node->inputs(), attribute);
    }
    return facts;
}

} // namespace ag::explain
