#include "ag/grammar/precedence.hpp"

#include "ag/codes.hpp"
#include "ag/grammar/left_recursion.hpp"

#include <agrt/values/token.hpp>
#include <fmt/format.h>

#include <set>

namespace ag::grammar {
namespace {

/// What stands before a place in an alternative.
struct Prefix {
    std::set<int> operators{agrt::endOfFile}; ///< Those that can be the nearest token with a precedence.
    bool endsInOperator = false;
    int lastToken = absent;
    bool atStart = true;
    Sentence example;
};

/// An occurrence of the head that can end its alternative, so that an operator after it could join either.
struct Operand {
    int production;
    const Symbol* symbol;
    Prefix prefix;
};

/// An alternative that starts with the head.
struct Tail {
    int production;
    std::set<int> firstTokens;
    Sentence example; ///< Without the left operand.
};

/// Works on the alternatives of one left recursion.
class Operators {
public:
    Operators(const Spec& spec, int head, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics)
        : spec_(spec), head_(head), shortest_(shortest), diagnostics_(diagnostics) {}

    /// If the production cannot end the head, no operator can come right after it, so its last operand is no problem.
    void add(int index, bool canEndHead) {
        const Production& production = spec_.productions[index];
        walk(index, production.items, {}, canEndHead);
        if (production.items.empty()) return;
        const Symbol& first = production.items.front();
        plainTails_ &= production.nonterminal == head_;
        if (first.nonterminal != head_) {
            plainTails_ &= first.parts.empty();
            return;
        }
        const auto rest = std::span(production.items).subspan(1);
        Tail tail{index, {}, shortest_.of(rest).value_or(Sentence{})};
        std::set<int> visited;
        addFirstTokens(rest, tail.firstTokens, visited);
        tails_.push_back(std::move(tail));
    }

    void assign(OperandLevels& levels) {
        for (const Operand& operand : operands_) {
            const int level = levelOf(operand);
            // Level 0 does the same, and lets `'then' E` be shared with `'then' E 'else' E`.
            levels[operand.production][operand.symbol->occurrence] = everyTailBeats(level) ? 0 : level;
        }
        if (!operands_.empty())
            for (const Tail& tail : tails_) check(tail);
    }

private:
    Prefix walk(int production, std::span<const Symbol> sequence, Prefix prefix, bool atEnd) {
        auto lastNeeded = sequence.size();
        while (lastNeeded > 0 && shortest_.canBeEmpty(sequence[lastNeeded - 1])) --lastNeeded;
        for (std::size_t index = 0; index < sequence.size(); ++index)
            prefix = walk(production, sequence[index], prefix, atEnd && index + 1 >= lastNeeded);
        return prefix;
    }

    Prefix walk(int production, const Symbol& symbol, const Prefix& before, bool atEnd) {
        using enum Symbol::Form;
        if (symbol.form == sequence) return walk(production, symbol.parts, before, atEnd);
        if (symbol.nonterminal == head_ && atEnd && !before.atStart) operands_.push_back({production, &symbol, before});
        Prefix after = before;
        after.atStart = false;
        append(after.example, shortest_.of(symbol).value_or(Sentence{}));
        // The later pieces of a split operator are still that operator.
        const auto isLaterPiece = [&](int token) { return spec_.tokens[token].pieceOf != absent; };
        if (symbol.form == tokens && std::ranges::all_of(symbol.tokens, isLaterPiece)) return after;
        if (symbol.parts.empty()) {
            after.endsInOperator = std::ranges::any_of(symbol.tokens, [&](int token) { return precedence(token) > 0; });
            if (after.endsInOperator) after.operators = {symbol.tokens.begin(), symbol.tokens.end()};
            if (symbol.form == tokens) after.lastToken = symbol.tokens.front();
            return after;
        }
        if (symbol.form != optional && symbol.form != star) {
            after.operators.clear();
            after.endsInOperator = true;
        }
        for (const Symbol& part : std::span(symbol.parts).first(symbol.form == choice ? symbol.parts.size() : 1)) {
            const Prefix way = walk(production, part, before, atEnd);
            after.operators.insert(way.operators.begin(), way.operators.end());
            after.endsInOperator &= way.endsInOperator;
        }
        return after;
    }

    void addFirstTokens(std::span<const Symbol> sequence, std::set<int>& tokens, std::set<int>& visited) const {
        for (const Symbol& symbol : sequence) {
            tokens.insert(symbol.tokens.begin(), symbol.tokens.end());
            if (symbol.form == Symbol::Form::choice) {
                for (const Symbol& part : symbol.parts) addFirstTokens({&part, 1}, tokens, visited);
            } else if (symbol.form != Symbol::Form::nonterminal) {
                addFirstTokens(symbol.parts, tokens, visited);
            } else if (visited.insert(symbol.nonterminal).second) {
                for (int production : spec_.nonterminals[symbol.nonterminal].productions)
                    addFirstTokens(spec_.productions[production].items, tokens, visited);
            }
            if (!shortest_.canBeEmpty(symbol)) return;
        }
    }

    int levelOf(const Operand& operand) {
        const Production& production = spec_.productions[operand.production];
        if (production.precedence > 0) return production.precedence;
        const Prefix& prefix = operand.prefix;
        std::set<int> levels;
        for (int token : prefix.operators) levels.insert(precedence(token));
        if (levels.contains(0)) {
            const int token = *std::ranges::find(prefix.operators, 0, [&](int each) { return precedence(each); });
            report(operand.production, token == agrt::endOfFile ? prefix.lastToken : token, operand, tailFor(operand));
        } else if (levels.size() > 1 && !prefix.endsInOperator) {
            report(operand.production, absent, operand, tailFor(operand));
        }
        return levels.size() == 1 ? *levels.begin() : previousTokenLevel;
    }

    /// A tail that starts with a nonterminal and has no last operand is like an application: it binds tightest.
    void check(const Tail& tail) {
        if (spec_.productions[tail.production].precedence > 0) return;
        const auto own = std::ranges::find(operands_, tail.production, &Operand::production);
        const auto& items = spec_.productions[tail.production].items;
        if (own == operands_.end() && (items.size() < 2 || items[1].form != Symbol::Form::tokens)) return;
        for (int token : tail.firstTokens)
            if (precedence(token) == 0)
                report(tail.production, token, own == operands_.end() ? operands_[0] : *own, &tail);
    }

    [[nodiscard]] const Tail* tailFor(const Operand& operand) const {
        const auto own = std::ranges::find(tails_, operand.production, &Tail::production);
        return own != tails_.end() ? &*own : tails_.empty() ? nullptr : &tails_.front();
    }

    void report(int production, int token, const Operand& operand, const Tail* tail) {
        if (!reported_.insert(production).second) return;
        Sentence example = operand.prefix.example;
        append(example, shortest_.ofRule(head_).value_or(Sentence{}));
        if (tail) append(example, tail->example);
        const std::string grouping = fmt::format("`{}` can be grouped in two ways", show(spec_, example));
        std::string message = fmt::format("the last operand has no precedence, so {}; end the alternative with "
                                          "`prec NAME` and list NAME in a `left`, `right` or `nonassoc` line",
                                          grouping);
        if (token != absent) {
            const Token& culprit = spec_.tokens[token];
            message =
                fmt::format("{0} has no precedence, so {1}; add a line such as `left {0};` or `right {0};`",
                            culprit.form == Token::Form::literal ? "'" + culprit.name + "'" : culprit.name, grouping);
        }
        diagnostics_.push_back({spec_.productions[production].where, SpecCode("precedence"), message});
    }

    [[nodiscard]] bool everyTailBeats(int level) const {
        const auto beats = [&](int own) { return level < precedenceAt(spec_, own).yieldsFrom; };
        return level > 0 && plainTails_ && std::ranges::all_of(tails_, [&](const Tail& tail) {
                   const int own = spec_.productions[tail.production].precedence;
                   return own > 0 ? beats(own) : std::ranges::all_of(tail.firstTokens, beats, [&](int token) {
                       return precedence(token);
                   });
               });
    }

    [[nodiscard]] int precedence(int token) const { return spec_.tokens[token].precedence; }

    const Spec& spec_;
    int head_;
    const ShortestSentences& shortest_;
    agrt::Diagnostics& diagnostics_;
    std::vector<Operand> operands_;
    std::vector<Tail> tails_;
    bool plainTails_ = true; ///< No tail hides in a group or another nonterminal, so `tails_` has them all.
    std::set<int> reported_;
};

} // namespace

OperandLevels findOperandLevels(const Spec& spec, const std::vector<int>& heads, const ShortestSentences& shortest,
                                agrt::Diagnostics& diagnostics) {
    const auto endings = findEndings(spec, shortest);
    OperandLevels levels;
    for (const Production& production : spec.productions) levels.emplace_back(production.occurrences.size());
    for (int head = 0; head < std::ssize(heads); ++head) {
        if (heads[head] != head) continue;
        Operators operators(spec, head, shortest, diagnostics);
        for (int index = 0; index < std::ssize(spec.productions); ++index) {
            const int owner = spec.productions[index].nonterminal;
            if (heads[owner] == head) operators.add(index, owner == head || endings[head][owner]);
        }
        operators.assign(levels);
    }
    return levels;
}

} // namespace ag::grammar
