// What an editor says about names and phrases: on hover, and in inlay hints.

#include <agrt/lex/skipped_text.hpp>
#include <agrt/lsp/entries.hpp>
#include <agrt/lsp/examined.hpp>
#include <agrt/lsp/words.hpp>

namespace agrt::lsp {

namespace {

/// The doc comment before its name, or before a phrase in which it is the first name that is declared.
std::optional<std::string> commentOn(const Examined& examined, const Symbol& symbol) {
    const Lexicon& lexicon = *examined.language.lexicon;
    const auto name = symbol.declaration();
    if (!name || std::ranges::count(lexicon.groups, docGroup) == 0) return std::nullopt;
    std::uint32_t earlier = 0;
    for (const Reference& other : examined.tree.references())
        if (other.declares && other.span.end <= name->begin) earlier = other.span.end;
    const Location home = examined.result.locate(*name);
    SkippedText skipped(lexicon, home.source->text());
    auto comment = skipped.before(home.span.begin, docGroup);
    for (auto node = examined.tree.nodeAt(*name); !comment && node && node->parent() && node->span().begin >= earlier;
         node = node->parent())
        comment = skipped.before(examined.result.locate(node->span()).span.begin, docGroup);
    if (comment || examined.tree.nodeAt(*name)) return comment;
    // A file that was checked earlier has no tree, so its phrase is taken to start the line unless that holds others.
    const Span line = trimmed(home.source->text(), home.source->line(home.source->position(home.span.begin).line));
    const bool isFirst = home.source->text({line.begin, home.span.begin}).find_first_of("({,;") == std::string::npos;
    return isFirst ? skipped.before(line.begin, docGroup) : std::nullopt;
}

/// That of the phrase which ends in the name, as in `x` or `p.x`. It may be narrower than the entry's, or an instance.
std::optional<Value> typeAtUse(const Tree& tree, Span name) {
    for (auto node = tree.nodeAt(name); node && node->span().end == name.end; node = node->parent())
        if (const auto type = typeAmong(node->attributes()); type || node->span() != name) return type;
    return std::nullopt;
}

std::string describe(Examined& examined, const Reference& reference) {
    const Kind kind = examined.kindOf(reference.symbol);
    std::string text = wordingOf(reference.symbol, kind);
    const auto declared = typeAmong(reference.symbol.attributes());
    if (declared && !reference.declares && !holdsMembers(kind))
        if (const auto used = typeAtUse(examined.tree, reference.span); used && used->text() != declared->text())
            text += "\nhere: " + used->text();
    if (const auto comment = commentOn(examined, reference.symbol)) text += "\n\n" + *comment;
    return text;
}

/// As in `let x = 1`, where one phrase has a keyword, the name and a sign for its value, and so no room for a type.
bool hasNoWrittenType(Examined& examined, Span name) {
    const std::vector<Lexeme>& tokens = examined.tokens();
    const auto token = std::ranges::lower_bound(tokens, examined.inDocument(name).begin, {},
                                                [](const Lexeme& each) { return each.span.begin; });
    if (token == tokens.begin() || tokens.end() - token < 2) return false;
    const TokenInfo& before = examined.language.tokens[token[-1].kind];
    const TokenInfo& after = examined.language.tokens[token[1].kind];
    return before.isLiteral && startsWord(before.name) && (after.name == "=" || after.name == ":=") &&
           examined.tree.nodeAt(examined.inTree(token[-1].span)) == examined.tree.nodeAt(name);
}

std::string hintFor(Examined& examined, const Reference& declared) {
    const auto type = typeAmong(declared.symbol.attributes());
    if (const auto told = declared.symbol.forEditor(EditorAspect::hint)) {
        const std::size_t first = told->find_first_not_of(' ');
        const std::size_t next = examined.text.find_first_not_of(" \t\n", examined.inDocument(declared.span).end);
        const bool isWritten = std::max(first, next) != std::string::npos && (*told)[first] == examined.text[next];
        // A type that a mistake has kept from being known prints as `?`.
        return isWritten || (!type && told->ends_with('?')) ? "" : *told;
    }
    if (!type || holdsMembers(examined.kindOf(declared.symbol)) || !hasNoWrittenType(examined, declared.span))
        return "";
    return ": " + type->text();
}

} // namespace

std::optional<Hover> hoverAt(Examined& examined, std::uint32_t offset) {
    const Span cursor = examined.inTree({offset, offset + 1});
    const auto references = examined.tree.referencesAt(cursor.begin);
    std::string text;
    for (const bool declares : {true, false})
        for (const Reference& reference : references) {
            if (reference.declares != declares) continue;
            const std::string more = describe(examined, reference);
            if (('\n' + text + '\n').find('\n' + more + '\n') == std::string::npos)
                text.append(text.empty() ? "" : "\n").append(more);
        }
    if (!text.empty()) return Hover{examined.inDocument(references.front().span), text};

    const auto smallest = examined.tree.nodeAt(cursor);
    for (auto node = smallest; node && node->span() == smallest->span(); node = node->parent())
        if (const auto type = typeAmong(node->attributes()))
            return Hover{examined.inDocument(node->span()), type->text()};
    return std::nullopt;
}

std::vector<Hint> hintsIn(Examined& examined, Span within) {
    std::vector<Hint> hints;
    for (const Reference& reference : examined.referencesIn(within)) {
        const std::uint32_t end = examined.inDocument(reference.span).end;
        if (!reference.declares || (!hints.empty() && hints.back().offset == end)) continue;
        if (std::string text = hintFor(examined, reference); !text.empty()) hints.push_back({end, std::move(text)});
    }
    return hints;
}

} // namespace agrt::lsp
