#include "tests/ag/parsers/general_parser.hpp"

#include <algorithm>
#include <set>

namespace ag {
namespace {

constexpr int unknownHeight = 1000;
constexpr int spareHeight = 12;
/// From here on a sentence takes the lowest rules.
constexpr std::size_t longSentence = 40;

struct Item {
    int symbol;
    const std::vector<int>* rule;
    std::size_t dot;
    std::size_t origin;

    [[nodiscard]] int next() const { return dot < rule->size() ? (*rule)[dot] : absent; }
    friend auto operator<=>(const Item&, const Item&) = default;
};

void advance(const std::set<Item>& from, int symbol, std::set<Item>& to) {
    for (const Item& item : from)
        if (item.next() == symbol) to.insert({item.symbol, item.rule, item.dot + 1, item.origin});
}

} // namespace

GeneralParser::GeneralParser(const Spec& spec)
    : start_(int(spec.tokens.size())), rules_(spec.tokens.size() + spec.nonterminals.size()) {
    for (const Production& production : spec.productions) {
        const RightSide rule = sequenceFor(production.items);
        rules_[start_ + production.nonterminal].push_back(rule);
    }
    heights_.resize(start_, 0);
    heights_.resize(rules_.size(), unknownHeight);
    for (std::size_t round = 0; round < rules_.size(); ++round)
        for (std::size_t symbol = 0; symbol < rules_.size(); ++symbol)
            for (const RightSide& rule : rules_[symbol]) heights_[symbol] = std::min(heights_[symbol], heightOf(rule));
}

GeneralParser::RightSide GeneralParser::sequenceFor(const std::vector<Symbol>& symbols) {
    RightSide rule;
    for (const Symbol& symbol : symbols) rule.push_back(symbolFor(symbol));
    return rule;
}

int GeneralParser::symbolFor(const Symbol& symbol) {
    using enum Symbol::Form;
    if (symbol.form == nonterminal) return start_ + symbol.nonterminal;
    if (symbol.tokens.size() == 1) return symbol.tokens.front();
    const RightSide parts = symbol.form == tokens ? symbol.tokens : sequenceFor(symbol.parts);
    const int self = int(rules_.size());
    auto& rules = rules_.emplace_back();
    switch (symbol.form) {
    case sequence: rules = {parts}; break;
    case optional: rules = {{}, parts}; break;
    case star: rules = {{}, {self, parts[0]}}; break;
    case plus: rules = {parts, {self, parts[0]}}; break;
    case separated: rules = {{parts[0]}, {self, parts[1], parts[0]}}; break;
    default:
        for (int part : parts) rules.push_back({part});
    }
    return self;
}

std::optional<std::size_t> GeneralParser::firstError(const std::vector<int>& tokens) const {
    const RightSide whole{start_};
    std::vector<std::set<Item>> sets(tokens.size() + 1);
    sets[0].insert({absent, &whole, 0, 0});
    for (std::size_t at = 0;; ++at) {
        for (std::size_t size = 0; size != sets[at].size();) {
            size = sets[at].size();
            for (const Item& item : sets[at]) {
                if (item.next() != absent)
                    for (const RightSide& rule : rules_[item.next()]) sets[at].insert({item.next(), &rule, 0, at});
                else if (item.symbol != absent)
                    advance(sets[item.origin], item.symbol, sets[at]);
            }
        }
        if (at == tokens.size()) return sets[at].contains({absent, &whole, 1, 0}) ? std::nullopt : std::optional(at);
        advance(sets[at], tokens[at], sets[at + 1]);
        if (sets[at + 1].empty()) return at;
    }
}

std::vector<int> GeneralParser::randomSentence(std::mt19937& random) const {
    std::vector<int> sentence;
    expand(start_, heights_[start_] + spareHeight, random, sentence);
    return sentence;
}

int GeneralParser::heightOf(const RightSide& rule) const {
    int height = 0;
    for (int symbol : rule) height = std::max(height, heights_[symbol]);
    return height + 1;
}

void GeneralParser::expand(int symbol, int height, std::mt19937& random, std::vector<int>& sentence) const {
    if (symbol < start_) return sentence.push_back(symbol);
    if (sentence.size() >= longSentence) height = heights_[symbol];
    std::vector<RightSide> fitting = rules_[symbol];
    std::erase_if(fitting, [&](const RightSide& rule) { return heightOf(rule) > height; });
    for (int part : fitting[random() % fitting.size()]) expand(part, height - 1, random, sentence);
}

} // namespace ag
