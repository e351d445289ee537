#include <agrt/primitives/texts.hpp>

#include <agrt/diagnostics/excerpt.hpp>

namespace agrt::primitive {

namespace {

Text inQuotes(Check& c, std::string_view text) {
    return c.texts.textOf(isQuotable(text) ? "'" + std::string(text) + "'" : "this");
}

} // namespace

Text quote(Check& c, Text source) { return source.isError() ? source : inQuotes(c, c.texts.view(source)); }

Text quoteNode(Check& c, NodeRef node) { return node.isError() ? Text{} : inQuotes(c, c.source->text(node.span())); }

Text article(Check& c, Text noun) {
    const std::string text(c.texts.view(noun));
    const bool vowel = text.find_first_of("aeioAEIO") == 0;
    return noun.isError() ? noun : c.texts.textOf((vowel ? "an " : "a ") + text);
}

} // namespace agrt::primitive
