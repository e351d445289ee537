// Random rules for one small grammar that has a little of everything: left recursion, options, repetitions of two
// kinds of child, scopes, and names that are visible late, early or throughout.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

namespace rules_test {

struct Child {
    enum class Count { one, optional, many };

    std::string name;
    std::string nonterminal;
    Count count = Count::one;
    bool isLeftOperand = false;
};

struct Alternative {
    enum class Name { none, used, declared, hoisted, recursive };

    std::string nonterminal;
    std::string symbols;
    std::vector<Child> children{};
    Name name = Name::none;
};

const std::vector<Alternative>& alternatives();

/// A value that a rule reads. `a` and `b` flow up, `i` and `j` down, `k` is a chain, and `v` belongs to the name.
struct Read {
    char attribute = 'i';
    int child = -1; ///< Else of the alternative itself.
};

/// Works on the two values that its rule has read.
struct Expression {
    enum class Form { number, x, y, mix, choice, error, less, both, either, negation };

    Form form = Form::number;
    int number = 0;
    std::vector<Expression> operands{};
};

/// Both values are always read, so what a rule depends on does not depend on how it is run.
struct Rule {
    Read x;
    Read y;
    Expression result;
};

struct Rules {
    std::map<char, Rule> outputs;                ///< With `v` for the name that is declared.
    std::map<std::pair<int, char>, Rule> inputs; ///< By child and attribute.
    std::vector<Rule> checks;
};

struct RandomSpec {
    explicit RandomSpec(unsigned seed);

    bool hoists;
    std::vector<Rules> rules; ///< By alternative.

    [[nodiscard]] std::string text(const std::string& language) const;
};

inline int below(std::mt19937& dice, std::size_t count) { return static_cast<int>(dice() % count); }

} // namespace rules_test
