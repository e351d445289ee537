#include <agrt/lsp/entries.hpp>
#include <agrt/lsp/examined.hpp>
#include <agrt/lsp/words.hpp>

namespace agrt::lsp {

namespace {

struct Declaration {
    const Reference* name;
    std::uint32_t depth;
    /// The text between the nearest declarations on either side that are in the same scope or in an outer one.
    Span room{0, ~0U};
};

/// One for each name that is written, although a rule may declare others at its place.
std::vector<Declaration> declarationsAmong(const Examined& examined, std::span<const Reference> references) {
    std::vector<Declaration> all;
    for (const Reference& each : references) {
        if (!each.declares) continue;
        if (all.empty() || all.back().name->span != each.span)
            all.push_back({&each, each.symbol.depth()});
        else if (all.back().name->symbol.name() != examined.result.locate(each.span).text())
            all.back() = {&each, each.symbol.depth()};
    }
    std::vector<Declaration*> open; // Each is deeper than the one before it.
    for (Declaration& each : all) {
        for (; !open.empty() && open.back()->depth >= each.depth; open.pop_back()) {
            open.back()->room.end = each.name->span.begin;
            if (open.back()->depth == each.depth) each.room.begin = open.back()->name->span.end;
        }
        if (!open.empty()) each.room.begin = std::max(each.room.begin, open.back()->name->span.end);
        open.push_back(&each);
    }
    return all;
}

/// The phrase that declares the name. It grows until it starts with a word before the name, as `fn f() {}` and
/// `int n;` do and a declarator `*p` does not, or until it would take in a neighbour.
Span phraseOf(const Tree& tree, const Declaration& declaration) {
    const Span name = declaration.name->span;
    Span phrase = name;
    for (auto node = tree.nodeAt(name); node && declaration.room.covers(node->span()); node = node->parent()) {
        if (!node->parent() && phrase != name) break;
        phrase = node->span();
        if (phrase.begin == name.begin || !startsWord(node->text()) || node->text().ends_with('{')) continue;
        // In `let x = a in b`, the `b` is what follows the declaration.
        if (const auto children = node->children();
            children.size() > 1 && children.back().nonterminal() == node->nonterminal())
            phrase.end = std::max(name.end, children.end()[-2].span().end);
        break;
    }
    return phrase;
}

bool isLocal(Kind kind, const Heading* parent) {
    if (kind == "parameter" || kind == "typeParameter" || kind == "label") return true;
    return (kind == "variable" || kind == "constant") && parent != nullptr && !holdsMembers(parent->kind);
}

} // namespace

std::vector<Heading> outlineOf(Examined& examined, std::span<const Reference> references, Details details) {
    std::vector<Heading> headings;
    std::vector<std::pair<int, Span>> open;
    for (const Declaration& declaration : declarationsAmong(examined, references)) {
        const Span name = declaration.name->span;
        const Symbol& symbol = declaration.name->symbol;
        while (!open.empty() && !open.back().second.covers(name)) open.pop_back();
        const int parent = open.empty() ? -1 : open.back().first;
        const Kind kind = examined.kindOf(symbol);
        if (name.size() == 0 || isLocal(kind, parent < 0 ? nullptr : &headings[parent])) continue;

        Span phrase = phraseOf(examined.tree, declaration);
        if (parent >= 0)
            phrase = {std::max(phrase.begin, open.back().second.begin), std::min(phrase.end, open.back().second.end)};
        open.emplace_back(static_cast<int>(headings.size()), phrase);
        const Location where = examined.result.locate(name);
        const std::uint32_t fileStart = name.begin - where.span.begin;
        headings.push_back({std::string(where.text()),
                            kind,
                            details == Details::wanted ? wordingOf(symbol, kind) : "",
                            where,
                            {phrase.begin - fileStart, phrase.end - fileStart},
                            parent});
    }
    return headings;
}

} // namespace agrt::lsp
