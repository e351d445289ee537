#include <agrt/recovery/recover.hpp>

namespace agrt {

Recovery recover(Evaluator& evaluator, int nonterminal, std::vector<Lexeme> tokens) {
    evaluator.input.parseAll(nonterminal, TokenWindow(tokens), false);
    const Lexeme found = tokens[std::min<std::size_t>(evaluator.input.failure.at, tokens.size() - 1)];
    const std::string message = "unexpected " + std::string(evaluator.language.tokens[found.kind].description);
    return {{{{evaluator.source, found.span}, "syntax", message}}, {}};
}

} // namespace agrt
