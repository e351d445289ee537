#include <agrt/primitives/texts.hpp>

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/lex/skipped_text.hpp>

namespace agrt::primitive {

Text textOfNode(Check& c, NodeRef node) {
    return node.isError() ? Text{} : c.texts.textOf(c.source->text(node.span()));
}

namespace {

Text inQuotes(Check& c, std::string_view text) {
    if (!isQuotable(text)) return c.texts.textOf("this");
    std::array<char, maxQuotedBytes + 2> quoted;
    quoted.fill('\'');
    std::ranges::copy(text, quoted.begin() + 1);
    return c.texts.textOf({quoted.data(), text.size() + 2});
}

} // namespace

Text quote(Check& c, Text source) { return source.isError() ? source : inQuotes(c, c.texts.view(source)); }

Text quoteNode(Check& c, NodeRef node) { return node.isError() ? Text{} : inQuotes(c, c.source->text(node.span())); }

Text article(Check& c, Text noun) {
    const std::string text(c.texts.view(noun));
    const bool vowel = text.find_first_of("aeioAEIO") == 0;
    return noun.isError() ? noun : c.texts.textOf((vowel ? "an " : "a ") + text);
}

Option<Text> before(Check& c, NodeRef node, Text group) {
    if (node.isError() || group.isError()) return {};
    const auto [skipped, offset] = c.skippedAt(node.span().begin);
    const auto lines = skipped.before(offset, c.texts.view(group));
    return lines ? Option<Text>::some(c.texts.textOf(*lines)) : Option<Text>::none();
}

Bool marked(Check& c, NodeRef node, Text group) {
    if (node.isError() || group.isError()) return {};
    const auto [skipped, offset] = c.skippedAt(node.span().begin);
    return Bool::of(skipped.isMarked(offset, c.texts.view(group)));
}

} // namespace agrt::primitive
