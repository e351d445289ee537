#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

Text textOfNode(Check& c, NodeRef node);

/// A token that error recovery inserted is empty, and its text is the error value.
inline Text textOfToken(Check& c, NodeRef node) {
    const Token token = tokenOf(node);
    if (token.name != 0) [[likely]]
        return {token.name};
    return token.span.size() == 0 ? Text{} : textOfNode(c, node);
}

inline Text textOfEntry(Entry entry) { return {entry.isError() ? 0 : recordOf(entry).name}; }

/// Compares a token's text without interning it.
inline Bool spells(Check& c, NodeRef node, Text text) {
    const Token token = tokenOf(node);
    if (token.name != 0) [[likely]]
        return sameWord(token.name, text.bits);
    if (token.span.size() == 0) return {};
    return Bool::of(c.input.text.substr(token.span.begin, token.span.size()) == c.texts.view(text));
}

/// See Printer::format.
inline Text format(Check& c, Here here, const char* pattern, Several values) {
    return c.printer.format(here.span(), pattern, values);
}

/// A text in quotes, or "this" if it is too long to repeat.
Text quote(Check& c, Text source);
Text quoteNode(Check& c, NodeRef node);
Text article(Check& c, Text noun);

// See SkippedText.
Option<Text> before(Check& c, NodeRef node, Text group);
Bool marked(Check& c, NodeRef node, Text group);

} // namespace agrt::primitive
