#include "ag/doc/inference.hpp"

#include "ag/html/page.hpp"
#include "ag/model/wording.hpp"
#include "ag/parse/statement_forms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ag::doc {
namespace {

using syntax::Phrase;
using Form = Phrase::Form;
using Formulas = std::vector<std::string>;

/// With more ways than this, one rule with the whole expression reads better than many that are nearly alike.
constexpr std::size_t maxCases = 4;

/// A value, and what must hold for an expression to give it.
struct Case {
    Formulas premises;
    std::string value;
};

bool fails(const Phrase& phrase) {
    return phrase.form == Form::error || (phrase.form == Form::name && phrase.word.text == "typeError");
}

bool isOperator(const Phrase& phrase, std::string_view sign) {
    return (phrase.form == Form::binary || phrase.form == Form::unary) && phrase.word.text == sign;
}

bool onlyFails(const Phrase& block) {
    return block.form == Form::block ? block.operands.size() == 1 && onlyFails(block.operands[0]) : fails(block);
}

bool mentionsSuper(const Phrase& phrase) {
    return (phrase.form == Form::name && phrase.word.text == "super") ||
           std::ranges::any_of(phrase.operands, mentionsSuper);
}

Formulas operator+(Formulas front, const Formulas& back) {
    front.insert(front.end(), back.begin(), back.end());
    return front;
}

std::string conjunction(const Formulas& formulas) { return fmt::format("{}", fmt::join(formulas, " ∧ ")); }
std::string hasType(std::string_view what, std::string_view type) {
    return fmt::format(R"({} <span class="colon">:</span> {})", what, type);
}

class Typesetter {
public:
    Typesetter(const Spec& spec, const Production& production, Vocabulary vocabulary)
        : spec_(spec), production_(production), owner_(spec.nonterminals[production.nonterminal]),
          vocabulary_(std::move(vocabulary)) {
        vocabulary_.symbols.insert(owner_.name);
        for (const Occurrence& occurrence : production.occurrences) vocabulary_.symbols.insert(occurrence.name);
        const auto isType = [](const Attribute& each) {
            return each.direction == Attribute::Direction::synthesized && each.sort.kind == Sort::Kind::type;
        };
        if (const auto first = std::ranges::find_if(spec.attributes, isType); first != spec.attributes.end())
            principal_ = first->name;
    }

    std::vector<InferenceRule> run(const syntax::Alternative& written) && {
        for (const auto& [statement, isReplaced] : statementsOf(written))
            isReplaced ? premises_.push_back(std::string("super") + definedAs + show(statement->operands.back()))
                       : add(*statement);
        addCopies();
        const std::string subject = html::element("span", "meta", symbolName(owner_.name) + " → ") +
                                    rightSide(written.symbols, Labels::shown, vocabulary_);
        if (types_.empty()) return {{premises_, subject, results_}};
        std::vector<InferenceRule> rules;
        for (const auto& [premises, type] : types_)
            rules.push_back({premises_ + premises, hasType(subject, type), results_});
        return rules;
    }

private:
    /// An equation or `let` that a refinement replaces stays only if that speaks of it, and is then marked.
    static std::vector<std::pair<const Phrase*, bool>> statementsOf(const syntax::Alternative& written) {
        std::vector<std::pair<const Phrase*, bool>> statements;
        for (const Phrase& statement : written.block.operands) statements.emplace_back(&statement, false);
        for (const syntax::Refinement& refinement : written.refinements) {
            for (const Phrase& statement : refinement.block.operands) {
                const std::string target = definedBy(statement).text;
                const auto old = std::ranges::find_if(statements, [&](const auto& each) {
                    return !each.second && !target.empty() && definedBy(*each.first).text == target;
                });
                if (old != statements.end()) old->second = true;
                if (old != statements.end() && !mentionsSuper(statement)) statements.erase(old);
                statements.emplace_back(&statement, false);
            }
        }
        return statements;
    }

    [[nodiscard]] std::string show(const Phrase& phrase) const { return formula(phrase, vocabulary_); }

    /// Whether it is `X.type`, for a symbol X.
    [[nodiscard]] bool isTypeOfSymbol(const Phrase& phrase) const {
        return phrase.form == Form::member && phrase.word.text == principal_ && phrase.operands[0].form == Form::name &&
               vocabulary_.symbols.contains(phrase.operands[0].word.text);
    }

    [[nodiscard]] Formulas holds(const Phrase& condition) const {
        const auto& sides = condition.operands;
        if (isOperator(condition, "&&")) return holds(sides[0]) + holds(sides[1]);
        if (isOperator(condition, "!") && sides[0].form != Form::call) return {doesNotHold(sides[0])};
        if ((isOperator(condition, "==") || condition.form == Form::is) && isTypeOfSymbol(sides[0]))
            return {hasType(show(sides[0].operands[0]), show(sides[1]))};
        return {show(condition)};
    }

    [[nodiscard]] std::string doesNotHold(const Phrase& condition) const {
        const auto& sides = condition.operands;
        if (isOperator(condition, "!")) return conjunction(holds(sides[0]));
        if (isOperator(condition, "==")) return show(sides[0]) + " ≠ " + show(sides[1]);
        if (isOperator(condition, "!=")) return show(sides[0]) + " = " + show(sides[1]);
        if (condition.form == Form::is) return show(sides[0]) + " is not " + show(sides[1]);
        const bool isAtom =
            condition.form == Form::name || condition.form == Form::member || condition.form == Form::call;
        return isAtom ? "¬" + show(condition) : "¬(" + show(condition) + ')';
    }

    [[nodiscard]] std::vector<Case> allCases(const Phrase& value) const {
        const auto& parts = value.operands;
        if (fails(value)) return {};
        if (isOperator(value, "??") && fails(parts[1])) return {{{show(parts[0]) + " ≠ none"}, show(parts[0])}};
        if (value.form != Form::conditional) return {{{}, show(value)}};
        std::vector<Case> cases;
        for (const Case& each : allCases(parts[1])) cases.push_back({holds(parts[0]) + each.premises, each.value});
        for (const Case& each : allCases(parts[2]))
            cases.push_back({Formulas{doesNotHold(parts[0])} + each.premises, each.value});
        return cases;
    }

    [[nodiscard]] std::vector<Case> casesOf(const Phrase& value, std::size_t most) const {
        std::vector<Case> cases = allCases(value);
        if (cases.empty() || cases.size() > most) return {{{}, show(value)}};
        return cases;
    }

    [[nodiscard]] Formulas definition(const std::string& target, const Phrase& value) const {
        const Case only = casesOf(value, 1).front();
        return only.premises + Formulas{target + definedAs + only.value};
    }

    [[nodiscard]] Formulas demands(const Phrase& statement) const {
        const auto& parts = statement.operands;
        switch (statement.form) {
        case Form::absent: return {};
        case Form::block: {
            Formulas all;
            for (const Phrase& inner : parts) all = std::move(all) + demands(inner);
            return all;
        }
        case Form::require: return holds(parts[0]);
        case Form::let: return definition(statement.word.text, parts[0]);
        case Form::equation: return definition(show(parts[0]), parts[1]);
        case Form::ifElse: return branches(parts[0], parts[1], parts[2]);
        case Form::forEach: return {forAll(parts[0]) + conjunction(demands(parts[1]))};
        default: return {show(statement)};
        }
    }

    [[nodiscard]] Formulas branches(const Phrase& condition, const Phrase& then, const Phrase& otherwise) const {
        if (onlyFails(then)) return Formulas{doesNotHold(condition)} + demands(otherwise);
        if (onlyFails(otherwise)) return holds(condition) + demands(then);
        Formulas both{conjunction(holds(condition)) + " ⇒ " + conjunction(demands(then))};
        if (otherwise.form != Form::absent)
            both.push_back(doesNotHold(condition) + " ⇒ " + conjunction(demands(otherwise)));
        return both;
    }

    [[nodiscard]] std::string forAll(const Phrase& clause) const {
        Formulas names;
        for (std::size_t i = 0; i + 1 < clause.operands.size(); ++i) names.push_back(show(clause.operands[i]));
        return fmt::format("∀ {} ∈ {}. ", fmt::join(names, ", "), show(clause.operands.back()));
    }

    void add(const Phrase& statement) {
        if (declareIn(statement) != nullptr || statement.form == Form::afterEquation ||
            statement.form == Form::complete)
            return results_.push_back(show(statement));
        if (statement.form != Form::equation) {
            premises_ = std::move(premises_) + demands(statement);
            return;
        }
        const Phrase& target = statement.operands[0];
        const std::string& symbol = target.operands[0].word.text;
        if (symbol == owner_.name && target.word.text == principal_) {
            types_ = casesOf(statement.operands[1], maxCases);
            return;
        }
        premises_ = std::move(premises_) + demands(statement);
        if (isChild(symbol)) return;
        results_.push_back(premises_.back());
        premises_.pop_back();
    }

    [[nodiscard]] bool isChild(const std::string& symbol) const {
        return symbol != owner_.name && std::ranges::any_of(production_.occurrences, [&](const Occurrence& each) {
                   return each.name == symbol && each.nonterminal != absent;
               });
    }

    void addCopies() {
        for (const int attribute : owner_.attributes) {
            const auto child = copiedOccurrence(production_, attribute);
            if (!child) continue;
            const std::string& name = spec_.attributes[attribute].name;
            if (name == principal_)
                types_ = {{{hasType(symbolName(*child), "τ")}, "τ"}};
            else
                results_.push_back(
                    fmt::format("{0}.{2}{3}{1}.{2}", symbolName(owner_.name), symbolName(*child), name, definedAs));
        }
    }

    const Spec& spec_;
    const Production& production_;
    const Nonterminal& owner_;
    Vocabulary vocabulary_;
    std::string principal_; ///< The attribute that a colon stands for.
    Formulas premises_;
    Formulas results_;
    std::vector<Case> types_;
};

} // namespace

std::vector<InferenceRule> inferenceRules(const Spec& spec, const Production& production,
                                          const syntax::Alternative& written, Vocabulary vocabulary) {
    return Typesetter(spec, production, std::move(vocabulary)).run(written);
}

} // namespace ag::doc
