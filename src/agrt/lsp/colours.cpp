// How an editor shows the shape of a text: its colours and its folds.

#include <agrt/lsp/examined.hpp>
#include <agrt/lsp/words.hpp>

namespace agrt::lsp {

namespace {

/// Empty for a name, or for what is no token.
Kind kindOfToken(const Language& language, const Lexeme& token, std::string_view text) {
    if (token.kind == invalidToken) return {};
    if (language.tokens[token.kind].isLiteral) return startsWord(text) ? "keyword" : "operator";
    const std::size_t first = text.find_first_not_of("+-.");
    if (first != std::string_view::npos && text[first] >= '0' && text[first] <= '9') return "number";
    const bool isQuoted = text.find_first_of("\"'`") != std::string_view::npos;
    // In some languages `x'` is a name.
    if (token.name != 0 ? startsWord(text) || !isQuoted : startsWord(text) && !isQuoted && text.find(' ') == text.npos)
        return {};
    return isQuoted || std::ranges::any_of(text,
                                           [](char byte) {
                                               return startsWord({&byte, 1});
                                           })
               ? "string"
               : "operator";
}

/// What the tokens alone tell.
std::vector<Colour> plainColours(Examined& examined, Span within) {
    const std::vector<Lexeme>& tokens = examined.tokens();
    auto token = std::ranges::upper_bound(tokens, within.begin, {}, [](const Lexeme& each) { return each.span.end; });
    std::vector<Colour> colours;
    for (std::uint32_t done = token != tokens.begin() ? token[-1].span.end : 0;; done = token++->span.end) {
        const Span gap{done, std::max(done, token != tokens.end() ? token->span.begin : examined.whole().end)};
        if (const Span comment = trimmed(examined.text, gap); comment.size() != 0)
            colours.push_back({comment, "comment"});
        if (token == tokens.end() || token->span.begin >= within.end) return colours;
        if (const Span span = trimmed(examined.text, token->span); span.size() != 0)
            colours.push_back(
                {span, kindOfToken(examined.language, *token, examined.text.substr(span.begin, span.size()))});
    }
}

/// A phrase folds if it starts or ends with a token of its own, as `while ... end` does, and is no list or chain.
std::optional<Span> foldOf(TreeNode node, const std::vector<TreeNode>& children) {
    Span span = node.span();
    if (children.empty()) return span;
    const TreeNode first = children.front();
    const bool startsItself = span.begin < first.span().begin;
    const bool isListOrChain = first.nonterminal() == node.nonterminal() ||
                               (children.size() > 1 && children[1].occurrenceIndex() == first.occurrenceIndex());
    if (!startsItself && (isListOrChain || children.back().span().end == span.end)) return std::nullopt;
    // Its last word stays in sight.
    for (auto child = children.rbegin(); child != children.rend(); ++child)
        if (child->span().size() != 0) return Span{span.begin, std::clamp(child->span().end, span.begin, span.end)};
    return span;
}

} // namespace

std::vector<Colour> coloursIn(Examined& examined, Span within) {
    std::vector<Colour> colours = plainColours(examined, within);
    std::span<const Reference> references =
        examined.referencesIn({colours.empty() ? 0 : colours.front().span.begin, within.end});
    for (Colour& colour : colours) {
        const Span span = examined.inTree(colour.span);
        for (; !references.empty() && references.front().span.begin <= span.begin; references = references.subspan(1)) {
            const Reference& reference = references.front();
            if (reference.span.begin != span.begin || colour.declares || colour.kind == "string") continue;
            colour = {colour.span, examined.kindOf(reference.symbol), reference.declares,
                      !reference.symbol.declaration()};
        }
    }
    std::erase_if(colours, [](const Colour& colour) { return colour.kind.empty(); });
    return colours;
}

std::vector<Fold> foldsOf(Examined& examined) {
    std::vector<Fold> folds = foldsAmong(examined.text, plainColours(examined, examined.whole()));
    std::vector<TreeNode> open = examined.tree.roots();
    std::erase_if(open, [&](TreeNode root) { return !examined.inTree(examined.whole()).covers(root.span()); });
    while (!open.empty()) {
        const TreeNode node = open.back();
        open.pop_back();
        if (node.text().find('\n') == std::string_view::npos) continue;
        const std::vector<TreeNode> children = node.children();
        if (const auto span = foldOf(node, children))
            folds.push_back({{span->begin - examined.start, trimmed(examined.text, examined.inDocument(*span)).end}});
        open.insert(open.end(), children.begin(), children.end());
    }
    return folds;
}

} // namespace agrt::lsp
