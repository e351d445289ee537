#include <agrt/lsp/examined.hpp>

#include <agrt/lex/token_window.hpp>
#include <agrt/lsp/entries.hpp>

namespace agrt::lsp {

Examined::Examined(const Language& language, Result checked)
    : language(language), result(std::move(checked)), tree(result.tree()), text(result.source().text()),
      start(result.offsetOf(result.source().name())) {}

std::span<const Reference> Examined::referencesIn(Span own) const {
    const auto from = [&](std::uint32_t position) {
        return std::ranges::lower_bound(tree.references(), position, {},
                                        [](const Reference& each) { return each.span.begin; });
    };
    return {from(inTree(own).begin), from(inTree(own).end)};
}

std::span<const Reference> Examined::referencesAt(std::uint32_t own) const {
    const auto found = tree.referencesAt(start + own);
    return found.empty() && own != 0 ? tree.referencesAt(start + own - 1) : found;
}

std::vector<Reference> Examined::referencesLike(std::uint32_t own) const {
    const auto here = referencesAt(own);
    std::vector<Reference> found;
    for (const Reference& reference : tree.references()) {
        if (std::ranges::count(here, reference.symbol, &Reference::symbol) == 0) continue;
        if (found.empty() || found.back().span != reference.span) found.push_back(reference);
        found.back().declares |= reference.declares;
    }
    return found;
}

Kind Examined::kindOf(const Symbol& symbol) {
    Kind& kind = kinds_[symbol.word()];
    if (kind.empty()) kind = lsp::kindOf(language, symbol);
    return kind;
}

const std::vector<Lexeme>& Examined::tokens() {
    if (tokens_) return *tokens_;
    NameTable names;
    tokens_ = scanAll(*language.lexicon, text, names);
    std::erase_if(*tokens_, [](const Lexeme& token) { return token.span.size() == 0; });
    return *tokens_;
}

} // namespace agrt::lsp
