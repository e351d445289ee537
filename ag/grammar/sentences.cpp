#include "ag/grammar/sentences.hpp"

namespace ag::grammar {
namespace {

bool keepShorter(std::optional<Sentence>& best, std::optional<Sentence> candidate) {
    if (!candidate || (best && best->size() <= candidate->size())) return false;
    best = std::move(candidate);
    return true;
}

std::optional<Sentence> ofAll(const ShortestSentences& shortest, const auto& parts) {
    Sentence sentence;
    for (const auto& part : parts) {
        const auto more = shortest.of(part);
        if (!more) return std::nullopt;
        append(sentence, *more);
    }
    return sentence;
}

std::optional<Sentence> ofAny(const ShortestSentences& shortest, const auto& parts) {
    std::optional<Sentence> best;
    for (const auto& part : parts) keepShorter(best, shortest.of(part));
    return best;
}

/// Sweeps in both directions, so that a chain of rules settles at once whichever way it is written.
void improveUntilStable(int count, const auto& improve) {
    for (bool improved = true; improved;) {
        improved = false;
        for (int index = count - 1; index >= 0; --index) improved |= improve(index);
        for (int index = 0; index < count; ++index) improved |= improve(index);
    }
}

} // namespace

void append(Sentence& sentence, const Sentence& more) {
    sentence.insert(sentence.end(), more.begin(), more.end());
    sentence.resize(std::min(sentence.size(), maxSentenceLength));
}

std::string show(const Spec& spec, const Sentence& sentence) {
    std::string text;
    for (int token : sentence) text += (text.empty() ? "" : " ") + spec.tokens[token].name;
    return sentence.size() != maxSentenceLength ? text : text + " ...";
}

ShortestSentences::ShortestSentences(const Spec& spec) : rules_(spec.nonterminals.size()) {
    improveUntilStable(int(spec.productions.size()), [&](int index) {
        const Production& production = spec.productions[index];
        return keepShorter(rules_[production.nonterminal], of(production.items));
    });
}

ShortestSentences::ShortestSentences(const std::vector<Routine>& routines) : rules_(routines.size()) {
    improveUntilStable(int(routines.size()),
                       [&](int index) { return keepShorter(rules_[index], of(routines[index].start)); });
}

std::optional<Sentence> ShortestSentences::of(std::span<const Symbol> sequence) const { return ofAll(*this, sequence); }

std::optional<Sentence> ShortestSentences::of(const Symbol& symbol) const {
    using enum Symbol::Form;
    switch (symbol.form) {
    case tokens: return Sentence{symbol.tokens.front()};
    case nonterminal: return rules_[symbol.nonterminal];
    case sequence: return ofAll(*this, symbol.parts);
    case choice: return ofAny(*this, symbol.parts);
    case plus:
    case separated: return of(symbol.parts.front());
    default: return Sentence{};
    }
}

std::optional<Sentence> ShortestSentences::of(const Parser& parser) const {
    using enum Parser::Form;
    switch (parser.form) {
    case tokens: return Sentence{parser.tokens.front()};
    case call: return rules_[parser.index];
    case sequence: return ofAll(*this, parser.parts);
    case choice: return ofAny(*this, parser.parts);
    case plus:
    case frame: return of(parser.parts.front());
    default: return Sentence{};
    }
}

} // namespace ag::grammar
