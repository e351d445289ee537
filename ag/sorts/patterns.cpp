#include "ag/sorts/foreign_words.hpp"
#include "ag/sorts/limits.hpp"
#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

namespace {

bool alwaysMatches(const Term& pattern) {
    return pattern.op == Op::anyPattern || pattern.op == Op::bindPattern ||
           (pattern.op == Op::eitherPattern && std::ranges::any_of(pattern.operands, alwaysMatches));
}

Term withoutBindings(Term pattern) {
    forEachTerm(pattern, [](Term& each) {
        if (each.op == Op::bindPattern) each = make(Op::anyPattern, each.sort, each.where);
    });
    return pattern;
}

bool isWord(const syntax::Phrase& phrase, std::string_view word) {
    using Form = syntax::Phrase::Form;
    return (phrase.form == Form::name || phrase.form == Form::call) && phrase.word.text == word;
}

/// Makes the last result one that needs no test.
void closeArms(const std::vector<Term>& patterns, std::vector<Term>& results, const Term& value, Location where) {
    const Op last = patterns.empty() ? Op::eitherPattern : patterns.back().op;
    if (last == Op::bindPattern)
        results.back() =
            invented(indexed(Op::letIn, patterns.back().index, results.back().sort, where, value, results.back()));
    else if (last != Op::anyPattern)
        results.push_back(whollyInvented(report("rule", here(where), text("no arm of a match fits", where))));
}

Term chainArms(std::vector<Term> patterns, std::vector<Term> results, const Term& value, const Sort& sort) {
    Term chain = std::move(results.back());
    for (std::size_t i = results.size() - 1; i-- > 0;) {
        const Location where = patterns[i].where;
        chain = make(Op::choice, sort, where, make(Op::is, sorts::boolean, where, value, std::move(patterns[i])),
                     std::move(results[i]), std::move(chain));
    }
    return chain;
}

} // namespace

void Context::notePatternRead(const Variable& variable) {
    const auto found = patternNames.find({variable.where.source, variable.where.span.begin});
    if (found != patternNames.end()) found->second.second = true;
}

void Context::warnOfUnreadPatternNames() const {
    for (const auto& [place, use] : patternNames)
        if (const auto& [name, isRead] = use; !isRead && !name.text.starts_with('_'))
            problems.warning(
                name.where, "unused",
                fmt::format("'{}' is no type or enum value, so it is a new name that matches anything, and "
                            "nothing reads it; write '_' for that, or '==' to compare with a value",
                            name.text));
}

bool TermChecker::isBinder(const Phrase& phrase) const {
    const std::string& word = phrase.word.text;
    return phrase.form == Form::name && resolved_.typeNames.find(word) == absent &&
           resolved_.enumeratorNames.find(word) == absent && findConstant(word) == absent &&
           !std::set<std::string_view>{"true", "false", "none", "some", "typeError"}.contains(word);
}

/// A "did you mean" for a pattern that binds a name, and so matches anything, by what looks like a misspelling.
agrt::Spelling TermChecker::constantLike(const Phrase& phrase) const {
    agrt::Spelling spelling(phrase.word.text);
    if (!isBinder(phrase)) return spelling;
    resolved_.typeNames.offerTo(spelling);
    resolved_.enumeratorNames.offerTo(spelling);
    for (const char* builtIn : {"true", "false", "none", "some"}) spelling.consider(builtIn);
    if (meansNone(phrase.word.text)) spelling.insistOn("none");
    return spelling;
}

Term TermChecker::test(const Phrase& phrase) {
    const Phrase& written = phrase.operands[1];
    Term value = refuseTypeError(phrase.operands[0]) ? broken(phrase.where) : settle(expression(phrase.operands[0]));
    const bool looksLikeValue = findLocal(written.word.text) != absent || isOuterValue(written.word.text);
    Term matcher = wholePattern(written, value);
    if (matcher.op == Op::bindPattern && (looksLikeValue || !constantLike(written).best().empty()))
        problems_.misspelt(written.where, "unknown-name",
                           fmt::format("'{}' is no type or enum value, so this would always match", written.word.text),
                           constantLike(written));
    return make(Op::is, sorts::boolean, phrase.where, std::move(value), std::move(matcher));
}

Term TermChecker::match(const Phrase& phrase) {
    if (sizeOf(phrase.operands) / 2 > maxMatchArms)
        return refuse(phrase.where, "limit", fmt::format("a match may have at most {} arms", maxMatchArms));
    Term value = settle(expression(phrase.operands[0]));
    const Term held = bind("", value.sort, value.where, value);
    Term allowed = make(Op::eitherPattern, value.sort, phrase.where);
    std::vector<Term> patterns;
    std::vector<Term> results;
    for (std::size_t i = 1; i + 1 < phrase.operands.size(); i += 2) {
        const Nested arm(*this);
        const Phrase& written = phrase.operands[i];
        const Term& matcher = patterns.emplace_back(wholePattern(written, value));
        const bool isCatchAll = alwaysMatches(matcher);
        if (isCatchAll && i + 2 < phrase.operands.size())
            problems_.misspelt(written.where, "misplaced",
                               "this matches anything, so the arms after it are never reached", constantLike(written));
        const Term chooser = make(Op::is, sorts::boolean, value.where, value, isCatchAll ? allowed : matcher);
        if (!isCatchAll || !allowed.operands.empty()) surroundings_.choice = Choice{&chooser, !isCatchAll};
        results.push_back(expression(phrase.operands[i + 1]));
        if (!isReport(results.back())) allowed.operands.push_back(withoutBindings(matcher));
    }
    closeArms(patterns, results, held, phrase.where);
    std::vector<Term*> arms;
    for (Term& result : results) arms.push_back(&result);
    const Sort sort = unite(arms, "arm");
    Term chain = chainArms(std::move(patterns), std::move(results), held, sort);
    return invented(indexed(Op::letIn, held.index, sort, phrase.where, std::move(value), std::move(chain)));
}

Term TermChecker::wholePattern(const Phrase& phrase, const Term& value) {
    const std::size_t outer = surroundings_.locals.size();
    Term result = pattern(phrase, value.sort, value);
    NameIndex bound("name");
    for (const int local : std::span(surroundings_.locals).subspan(outer))
        bound.add({variables_[local].name, variables_[local].where}, local, problems_);
    return result;
}

Term TermChecker::pattern(const Phrase& phrase, const Sort& sort, const Term& source) {
    if (refuseTypeError(phrase)) return broken(phrase.where);
    if (isWord(phrase, "_") && phrase.form == Form::name) return make(Op::anyPattern, sort, phrase.where);
    if (isBinder(phrase)) {
        context_.patternNames.try_emplace({phrase.where.source, phrase.where.span.begin},
                                          syntax::Word{phrase.word.text, phrase.where}, false);
        return binding(bind(phrase.word.text, sort, phrase.where, source));
    }
    if (sorts::isBroken(sort)) return abandonPattern(phrase);
    if (phrase.form == Form::either) {
        Term either = make(Op::eitherPattern, sort, phrase.where);
        for (const Phrase& branch : phrase.operands) either.operands.push_back(pattern(branch, sort, source));
        for (const int variable : variablesBoundIn(either)) {
            const Phrase name{Form::name, {variables_[variable].name, {}}, {}, {}};
            problems_.misspelt(variables_[variable].where, "misplaced",
                               fmt::format("'{}' is no type or enum value, and '|' cannot bind a name", name.word.text),
                               constantLike(name));
        }
        return either;
    }
    if (isWord(phrase, "some") || isWord(phrase, "none")) return optionPattern(phrase, sort, source);
    if (sort.kind == Kind::option) return wrap(Op::somePattern, sort, shapedPattern(phrase, sort.element(), source));
    return shapedPattern(phrase, sort, source);
}

Term TermChecker::optionPattern(const Phrase& phrase, const Sort& sort, const Term& source) {
    if (sort.kind != Kind::option) return refusePattern(phrase, sort, "an option");
    const bool isSome = isWord(phrase, "some");
    if (phrase.form == Form::call && !hasArity(phrase, isSome ? 1 : 0, "pattern")) return abandonPattern(phrase);
    if (!isSome) return make(Op::nonePattern, sort, phrase.where);
    return make(Op::somePattern, sort, phrase.where,
                phrase.operands.empty() ? invented(make(Op::anyPattern, sort.element(), phrase.where))
                                        : pattern(phrase.operands[0], sort.element(), source));
}

Term TermChecker::shapedPattern(const Phrase& phrase, const Sort& sort, const Term& source) {
    if (phrase.form == Form::call || (phrase.form == Form::name && !constantName(phrase)))
        return typePattern(phrase, sort, source);
    if (phrase.form == Form::tuple) return tuplePattern(phrase, sort, source);
    if (phrase.form == Form::regex)
        return sort.kind == Kind::text ? make(Op::textPattern, sort, phrase.where, regex(phrase))
                                       : refusePattern(phrase, sort, "Text");
    if (phrase.form != Form::list) return valuePattern(phrase, sort);
    if (sort.kind != Kind::list) return refusePattern(phrase, sort, "a list");
    Term result = make(Op::listPattern, sort, phrase.where);
    for (const Phrase& item : phrase.operands) result.operands.push_back(pattern(item, sort.element(), source));
    return result;
}

Term TermChecker::typePattern(const Phrase& phrase, const Sort& sort, const Term& source) {
    const int index = resolved_.typeNames.require(phrase.word, problems_);
    if (index == absent) return abandonPattern(phrase);
    if (sort.kind != Kind::type) return refusePattern(phrase, sort, "Type");
    const std::vector<Part>& parts = spec_.types[index].parts;
    if (phrase.form == Form::call && !hasArity(phrase, parts.size(), "part")) return abandonPattern(phrase);
    Term result = indexed(Op::typePattern, index, sort, phrase.where);
    for (std::size_t i = 0; i < phrase.operands.size(); ++i)
        result.operands.push_back(pattern(phrase.operands[i], parts[i].sort, source));
    return result;
}

Term TermChecker::valuePattern(const Phrase& phrase, const Sort& sort) {
    Term value = phrase.form == Form::name ? *constantName(phrase) : expression(phrase);
    if (value.op == Op::builtin && value.primitive == Primitive::negate && value.operands[0].op == Op::integer) {
        const std::string digits = value.operands[0].text;
        value = constant(Op::integer, -value.operands[0].number, sorts::integer, phrase.where);
        if (!digits.empty()) value.text = '-' + digits;
    }
    if (isBroken(value)) return value;
    if (!std::set{Op::boolean, Op::integer, Op::text, Op::enumerator, Op::call}.contains(value.op))
        return refuse(phrase.where, "misplaced", "a pattern cannot compute a value; compare with '==' instead");
    if (!sorts::same(value.sort, sort)) return refusePattern(phrase, sort, spell(value.sort));
    return make(Op::valuePattern, sort, phrase.where, std::move(value));
}

Term TermChecker::refusePattern(const Phrase& phrase, const Sort& sort, std::string_view matches) {
    problems_.error(phrase.where, "sort",
                    fmt::format("this pattern matches {}, but the value is {}", matches, spell(sort)));
    return abandonPattern(phrase);
}

/// Binds the names in a pattern that failed, so that their uses are not reported too.
Term TermChecker::abandonPattern(const Phrase& phrase) {
    const Term nothingKnown = broken(phrase.where);
    for (const Phrase& inner : phrase.operands) pattern(inner, sorts::broken, nothingKnown);
    return nothingKnown;
}

} // namespace ag
