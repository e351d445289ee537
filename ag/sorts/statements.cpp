#include "ag/parse/statement_forms.hpp"
#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

namespace {

constexpr const char* defaultCode = "type";

Term asStatement(Term report) {
    report.sort = sorts::nothing;
    return report;
}

} // namespace

Term TermChecker::statement(const Phrase& phrase) {
    switch (phrase.form) {
    case Form::absent: return emptyBlock(phrase.where);
    case Form::block: return block(phrase);
    case Form::contribution: return contribution(phrase);
    case Form::require: return require(phrase);
    case Form::ifElse: return ifElse(phrase);
    case Form::call: return call(phrase, true);
    case Form::error:
    case Form::warning: return asStatement(report(phrase));
    case Form::forEach: {
        const Nested nested(*this);
        Term loop = loopHead(phrase.operands[0]);
        loop.where = phrase.where;
        loop.operands.push_back(statement(phrase.operands[1]));
        return loop;
    }
    case Form::complete: return complete(phrase);
    case Form::let: {
        if (declareIn(phrase) != nullptr) return definition(phrase);
        Term value = valueOf(phrase);
        const int variable = bind(phrase.word.text, value.sort, phrase.word.where, value).index;
        return indexed(Op::let, variable, sorts::nothing, phrase.where, std::move(value));
    }
    case Form::equation:
    case Form::afterEquation:
    case Form::declare:
    case Form::scope: return definition(phrase);
    default: return refuse(phrase.where, "misplaced", "this is not a statement");
    }
}

Term TermChecker::definition(const Phrase& phrase) {
    if (declareIn(phrase) != nullptr)
        return refuse(phrase.where, "misplaced", "'declare' must stand in an alternative's block");
    const char* what = phrase.form == Form::scope ? "a scope" : "an equation";
    return refuse(phrase.where, "misplaced", fmt::format("{} must stand directly in an alternative's block", what));
}

Term TermChecker::block(const Phrase& phrase) {
    const Nested nested(*this);
    Term result = terms::statement(Op::block, phrase.where);
    for (const Phrase& inner : phrase.operands) {
        Term checked = statement(inner);
        if (inner.form != Form::declare || !checked.operands.empty()) result.operands.push_back(std::move(checked));
    }
    return result;
}

Term TermChecker::require(const Phrase& phrase) {
    const Nested nested(*this);
    Term needed = expect(phrase.operands[0], sorts::boolean, "a condition");
    surroundings_.choice = Choice{&needed, false};
    const Phrase& otherwise = phrase.operands[1];
    Term complaint = asStatement(otherwise.form == Form::absent ? typeError(phrase.where) : report(otherwise));
    return terms::statement(Op::choice, phrase.where, std::move(needed), emptyBlock(phrase.where),
                            wrap(Op::block, sorts::nothing, std::move(complaint)));
}

Term TermChecker::complete(const Phrase& phrase) {
    const Phrase& target = phrase.operands[0];
    if (target.form != Form::member)
        return refuse(target.where, "misplaced", "'complete' takes a part of a type, as in 'complete t.members = s;'");
    Term type = expect(target.operands[0], sorts::type, "what is completed");
    const int part = resolved_.partNames.require(target.word, problems_);
    if (part == absent) return broken(phrase.where);
    const auto hasIt = [&](const TypeConstructor& each) {
        return std::ranges::any_of(each.parts,
                                   [&](const Part& own) { return own.late && own.name == target.word.text; });
    };
    if (std::ranges::none_of(spec_.types, hasIt))
        return refuse(
            target.word.where, "misplaced",
            fmt::format("only a part that is declared 'late' can be completed, and '{}' is none", target.word.text));
    const Sort& sort = resolved_.partSorts[part];
    Term value = expect(phrase.operands[1], sorts::isContainer(sort) ? sort.element() : sort,
                        fmt::format("'{}'", target.where.text()));
    return builtin(Primitive::completeType, sorts::nothing, phrase.where, std::move(type),
                   invented(text(target.word.text, target.where)), std::move(value));
}

Term TermChecker::ifElse(const Phrase& phrase) {
    const Nested nested(*this);
    const std::vector<int> outerLocals = surroundings_.locals;
    Term chooser = condition(phrase.operands[0], "a condition");
    surroundings_.choice = Choice{&chooser, true};
    Term whenTrue = statement(phrase.operands[1]);
    surroundings_ = {outerLocals, Choice{&chooser, false}};
    Term whenFalse = phrase.operands[2].form == Form::absent ? emptyBlock(phrase.where) : statement(phrase.operands[2]);
    if (whenFalse.op != Op::block) whenFalse = wrap(Op::block, sorts::nothing, std::move(whenFalse));
    return terms::statement(Op::choice, phrase.where, std::move(chooser), std::move(whenTrue), std::move(whenFalse));
}

Term TermChecker::loopSource(const Phrase& phrase) {
    Term source = settle(expression(phrase));
    if (isBroken(source) || sorts::isContainer(source.sort)) return source;
    const Sort items = sorts::listOf(sorts::hasKeys(source.sort) ? source.sort.element() : sorts::broken);
    if (!sorts::isBroken(items)) return invented(builtin(Primitive::itemsOf, items, phrase.where, std::move(source)));
    return refuse(source.where, "sort",
                  fmt::format("'for' walks a list, option, set or map, but this is {}", spell(source.sort)));
}

Term TermChecker::loopHead(const Phrase& clause) {
    const std::span<const Phrase> names(clause.operands.data(), clause.operands.size() - 1);
    const std::span<const Phrase> written = loopSources(clause);
    std::vector<Term> sources;
    for (const Phrase& each : written) sources.push_back(loopSource(each));
    Term loop = terms::statement(Op::forEach, clause.where);
    NameIndex bound("name");
    const auto bindName = [&](const Phrase& name, const Sort& sort, const Term& source) {
        if (name.word.text != "_") bound.add(name.word, 0, problems_);
        return binding(bind(name.word.text == "_" ? "" : name.word.text, sort, name.where, source));
    };
    if (sources.size() == 1 && names.size() > 1 && isBroken(sources[0]))
        sources.resize(names.size(), broken(clause.where));
    if (const Sort item = sources.size() == 1 && !isBroken(sources[0]) ? sources[0].sort.element() : Sort{};
        item.kind == Kind::tuple && item.inner.size() == names.size()) {
        Term fields = make(Op::listPattern, item, clause.where);
        for (std::size_t i = 0; i < names.size(); ++i)
            fields.operands.push_back(bindName(names[i], item.inner[i], sources[0]));
        loop.operands = {std::move(fields), std::move(sources[0])};
        return loop;
    }
    if (sources.size() != names.size()) {
        problems_.error(clause.where, "arity",
                        fmt::format("this walks {} with {}; 'for (a, b) in zip(xs, ys)' has a name for each",
                                    counted(sources.size(), "list"), counted(names.size(), "name")));
        sources.assign(names.size(), broken(clause.where));
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Sort sort = isBroken(sources[i]) ? sorts::broken : sources[i].sort.element();
        loop.operands.push_back(bindName(names[i], sort, sources[i]));
        loop.operands.push_back(std::move(sources[i]));
    }
    return loop;
}

std::span<const syntax::Phrase> TermChecker::loopSources(const Phrase& clause) const {
    const Phrase& source = clause.operands.back();
    const bool zips =
        source.form == Form::call && source.word.text == "zip" && resolved_.functionNames.find("zip") == absent;
    return zips ? std::span(source.operands) : std::span(&source, 1);
}

Term TermChecker::report(const Phrase& phrase) {
    Term result =
        named(Op::report, phrase.word.text.empty() ? defaultCode : phrase.word.text, sorts::open, phrase.where);
    result.number = phrase.form == Form::warning ? 1 : 0;
    for (std::size_t i = 0; i < phrase.operands.size() && phrase.operands[i].form != Form::fix; i += 2) {
        Term message = expect(phrase.operands[i], sorts::text, "a message");
        result.operands.push_back(place(phrase.operands[i + 1], phrase.where));
        result.operands.push_back(std::move(message));
    }
    for (const Phrase& each : phrase.operands)
        if (each.form == Form::fix) result.operands.push_back(fix(each));
    return result;
}

Term TermChecker::fix(const Phrase& phrase) {
    Term result = terms::statement(Op::fix, phrase.where, expect(phrase.operands[0], sorts::text, "a fix's title"));
    for (const Phrase& written : std::span(phrase.operands).subspan(1)) {
        const std::string& how = written.word.text;
        const bool inserts = how == "before" || how == "after";
        Term edit =
            terms::statement(Op::edit, written.where, place(written.operands[inserts ? 1 : 0], written.where, how));
        edit.primitive = how == "before"    ? Primitive::insertBefore
                         : how == "after"   ? Primitive::insertAfter
                         : how == "replace" ? Primitive::replaceInFix
                                            : Primitive::deleteInFix;
        if (how != "delete")
            edit.operands.push_back(expect(written.operands[inserts ? 0 : 1], sorts::text, "what a fix writes"));
        result.operands.push_back(std::move(edit));
    }
    return result;
}

Term TermChecker::place(const Phrase& phrase, Location fallback, std::string_view keyword) {
    if (phrase.form == Form::absent) return invented(here(fallback));
    Term target = settle(expression(phrase));
    if (isBroken(target) || target.op == Op::here) return target;
    const Sort& item = sorts::isContainer(target.sort) ? target.sort.element() : target.sort;
    if (item.kind == Kind::node || item.kind == Kind::token) return asPlace(std::move(target));
    if ((item.kind != Kind::entry && item.kind != Kind::type) || target.sort.kind == Kind::list)
        return refuse(
            phrase.where, "sort",
            fmt::format("'{}' takes an occurrence, an Entry or a Type, but this is {}", keyword, spell(target.sort)));
    return asPlace(target.sort.kind == Kind::option ? mapItems(std::move(target), phrase.where, asPlace) : target);
}

Term TermChecker::typeError(Location where) {
    // A blame copies its condition several times, so one inside another would grow exponentially.
    const std::optional<Choice>& choice = surroundings_.choice;
    if (choice && !anyTerm(*choice->condition, [](const Term& term) { return term.op == Op::blame; }))
        return blame(*choice, spec_, variables_, where);
    return terms::report(defaultCode, invented(here(where)), invented(text("this is not well typed", where)));
}

} // namespace ag
