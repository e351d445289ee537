#include "ag/emit/term_writer.hpp"

#include <algorithm>
#include <span>

namespace ag::emit {

using Op = Term::Op;

TermWriter::TermWriter(Unit& unit, Code& out, const std::vector<Variable>& variables)
    : unit_(unit), out_(out), variables_(variables), variableNames_(variables.size()) {}

TermWriter::TermWriter(Unit& unit, Code& out, int production, const Layout& layout)
    : TermWriter(unit, out, unit.spec.productions[production].variables) {
    production_ = &unit.spec.productions[production];
    table_ = &unit.schedule.productions[production];
    layout_ = &layout;
    for (std::size_t i = 0; i < variableNames_.size(); ++i)
        if (!layout.variables[i].empty()) variableNames_[i] = "f." + layout.variables[i];
}

const std::string& TermWriter::parameter(int variable) {
    return variableNames_[variable] = locals_.plain(variables_[variable].name);
}

std::string TermWriter::hold(const Sort& sort, const std::string& expression) {
    const bool isName = expression.find_first_of("({") == std::string::npos;
    if (isName) return expression;
    std::string name = temporary();
    out_.line("const {} {} = {};", cppType(sort), name, expression);
    return name;
}

std::string TermWriter::reuse(const Sort& sort, const std::string& expression) {
    if (const auto known = known_.find(expression); known != known_.end() && out_.isOpen(known->second.second))
        return known->second.first;
    // What a message reads is neither reported nor computed, so it is not the real thing.
    if (wording_ != 0) return expression;
    return (known_[expression] = {hold(sort, expression), out_.block()}).first;
}

std::string TermWriter::held(const Term& term) { return hold(term.sort, value(term)); }

std::string TermWriter::values(const std::vector<Term>& terms) {
    std::string arguments;
    for (const Term& term : terms) arguments += ", " + value(term);
    return arguments;
}

std::string TermWriter::throughTemporary(const Term& term) {
    std::string name = temporary();
    out_.line("{} {};", cppType(term.sort), name);
    assign(name, term);
    return name;
}

std::string TermWriter::value(const Term& term) {
    const auto operand = [&](std::size_t index) { return value(term.operands[index]); };
    switch (term.op) {
    case Op::boolean: return term.number != 0 ? "yes" : "no";
    case Op::integer: return fmt::format("Int::of({})", term.number);
    case Op::text: return unit_.textConstant(term.text);
    case Op::enumerator: return fmt::format("Enum{{{}}}", term.number + 1);
    case Op::format: return fmt::format("c.printer.format(here, {})", pieces(term));
    case Op::none: return cppType(term.sort) + "::none()";
    case Op::some: return fmt::format("{}::some({})", cppType(term.sort), operand(0));
    case Op::list: return list(term);
    case Op::here:
    case Op::place: return fmt::format("nodeAt<Node>({})", place(term));
    case Op::textOf: return textOf(term.operands[0]);
    case Op::construct: return construct(term);
    case Op::part: {
        const std::string text =
            fmt::format("{}(c, here, {})", unit_.partAccessor(term.text, term.sort), held(term.operands[0]));
        return unit_.schedule.facts.hasTypeVariables ? text : reuse(term.sort, text);
    }
    case Op::call: return call(term);
    case Op::builtin: return builtin(term);
    case Op::equal: return equal(term);
    case Op::negation: return fmt::format("negation({})", operand(0));
    case Op::both:
    case Op::either: return logic(term);
    case Op::choice:
    case Op::orElse: return throughTemporary(term);
    case Op::is: return match(term.operands[1], held(term.operands[0]));
    case Op::letIn: assign(variableNames_[term.index], term.operands[0]); return operand(1);
    case Op::collect: return collect(term, "");
    case Op::lookUp:
    case Op::tryLookUp: return lookUp(term);
    case Op::entries: return fmt::format("c.find.entries({}, {})", operand(0), unit_.names.namespaces[term.index]);
    case Op::declared: return operand(0) + ".entry";
    case Op::entryAttribute:
        return reuse(term.sort, fmt::format("c.attribute<{}>({}, {}, here)", cppType(term.sort), held(term.operands[0]),
                                            unit_.names.entryAttributes[term.index]));
    case Op::hides: return fmt::format("c.find.hiddenBy({})", operand(0));
    case Op::report:
    case Op::blame: report(term); return cppType(term.sort) + "{}";
    default: return read(term);
    }
}

std::string TermWriter::read(const Term& term) {
    if (term.op == Op::variable) return variableNames_[term.index];
    if (term.op == Op::occurrence) return "f." + layout_->occurrences[term.index];
    const std::string& attribute = unit_.names.attributes[term.index];
    const bool chain = unit_.spec.attributes[term.index].isChain();
    if (term.op == Op::ownAttribute) return "f.self." + attribute;
    if (term.op == Op::inherited) return (chain ? "f.self.before." : "c.in.") + attribute;
    if (term.op == Op::attribute) return value(term.operands[0]) + (chain ? ".after." : ".") + attribute;
    const auto input = std::ranges::find_if(production_->rules, [&](const Rule& rule) {
        return rule.form == Rule::Form::input && rule.target == term.index && rule.occurrence == term.number;
    });
    return "f." + layout_->inputs[static_cast<std::size_t>(input - production_->rules.begin())];
}

std::string TermWriter::lasting(const Term& term) {
    if (!schedule::holdsList(term.sort)) return value(term);
    return fmt::format("{}{{c.types.keep({}, {}.bits)}}", cppType(term.sort), unit_.sortInfo(term.sort), value(term));
}

std::string TermWriter::pieces(const Term& term) {
    std::vector<std::string> parts;
    for (const Term& piece : term.op == Op::format ? std::span(term.operands) : std::span(&term, 1))
        parts.push_back(piece.op == Op::text ? stringLiteral(piece.text)
                                             : fmt::format("{{{}, {}}}", unit_.sortInfo(piece.sort), value(piece)));
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

std::string TermWriter::place(const Term& term, std::string_view fallback) {
    if (term.op == Op::here) return "here";
    const Term& thing = term.op == Op::place ? term.operands[0] : term;
    if (thing.op == Op::here) return "here";
    if (thing.sort.kind == Sort::Kind::node || thing.sort.kind == Sort::Kind::token) return value(thing) + ".span";
    return fmt::format("{}placeOf({}, {})", thing.sort.kind == Sort::Kind::type ? "c.types." : "", value(thing),
                       fallback);
}

std::string TermWriter::textOf(const Term& term) {
    return fmt::format("c.textOf({})", term.sort.kind == Sort::Kind::node ? place(term) : value(term));
}

std::string TermWriter::construct(const Term& term) {
    const TypeConstructor& type = unit_.spec.types[term.index];
    if (!unit_.names.constants[term.index].empty()) return unit_.names.constants[term.index];
    std::vector<std::string> words;
    for (std::size_t i = 0; const Term& part : term.operands) {
        if (!type.parts[i++].lazy) {
            words.push_back(value(part) + ".bits");
        } else if (layout_ != nullptr && layout_->lazies.contains(&part)) {
            const auto step = std::ranges::find(table_->steps, &part, &schedule::Step::term) - table_->steps.begin();
            words.push_back("f." + layout_->lazies.at(&part));
            out_.line("{} = c.agenda.promise(f, {});", words.back(), step);
        } else {
            words.push_back(fmt::format("c.agenda.promiseKept({}, {}.bits)", unit_.sortInfo(part.sort), value(part)));
        }
    }
    return fmt::format("c.types.make({}, {{{}}}, here)", unit_.names.constructors[term.index], fmt::join(words, ", "));
}

std::string TermWriter::call(const Term& term) {
    const std::string text = fmt::format("{}(c, here{})", unit_.names.functions[term.index], values(term.operands));
    const schedule::Effects& effects = unit_.schedule.facts.functions[term.index];
    const std::string placed = effects.looksUp ? inScopeOfToken(term, text) : text;
    // C++ would not keep unifications in their written order, and would stay in a scope for the whole statement.
    return (effects.infers || placed != text) && term.sort.kind != Sort::Kind::nothing ? hold(term.sort, placed)
                                                                                       : placed;
}

std::string TermWriter::builtin(const Term& term) {
    const Term* const first = term.operands.empty() ? nullptr : &term.operands.front();
    if (first != nullptr && first->op == Op::collect && (term.text == "all" || term.text == "any"))
        return collect(*first, term.text == "all" ? "both" : "either");
    // A long occurrence is not quoted, so it need not be copied.
    if (first != nullptr && first->op == Op::textOf && term.text == "quote")
        return fmt::format("builtin::quote({{c, here}}, c.textOf(builtin::quotable({})))", place(first->operands[0]));
    if (first != nullptr && (term.text == "first" || term.text == "last"))
        return fmt::format("builtin::{}({{c, here}}, {})", term.text, items(*first));
    std::string text = fmt::format("builtin::{}({{c, here}}{})", term.text, values(term.operands));
    for (std::size_t i = 0; term.text == "generalize" && i < unit_.spec.attributes.size(); ++i)
        if (const Attribute& input = unit_.spec.attributes[i]; input.root && schedule::holdsTypes(input.sort))
            out_.line("c.inference.spare({}, c.{}.{}.bits);", unit_.sortInfo(input.sort),
                      input.isChain() ? "chains" : "in", unit_.names.attributes[i]);
    return schedule::ownEffects(unit_.schedule.facts, term).infers ? hold(term.sort, text) : text;
}

std::string TermWriter::equal(const Term& term) {
    const Term& left = term.operands[0];
    const Term& right = term.operands[1];
    if (left.op == Op::textOf && left.operands[0].sort.kind == Sort::Kind::token && right.op == Op::text)
        return fmt::format("c.spells({}, {})", value(left.operands[0]), value(right));
    const std::string first = items(left);
    return fmt::format("c.equal{}({}, {})", left.sort.kind == Sort::Kind::list ? "Items" : "", first, items(right));
}

std::string TermWriter::logic(const Term& term) {
    const std::string left = value(term.operands[0]);
    std::string result = temporary();
    out_.line("Bool {} = {};", result, left);
    const bool mayRecur = production_ == nullptr && schedule::makesCountedCall(unit_.schedule.facts, term.operands[1]);
    out_.open("if (!{}.{}(){})", result, term.op == Op::both ? "isFalse" : "isTrue",
              mayRecur ? fmt::format(" && (!{}.isError() || c.mayGuess())", result) : "");
    const std::string right = value(term.operands[1]);
    out_.line("{0} = {1}({0}, {2});", result, term.op == Op::both ? "andThen" : "orElse", right);
    out_.close();
    return result;
}

std::string TermWriter::lookUp(const Term& term) {
    const bool overloaded = unit_.spec.namespaces[term.index].overloadedBy != absent;
    const bool byText = term.operands[0].sort.kind == Sort::Kind::text;
    const std::string query = fmt::format("c.query({}, {}{})", unit_.names.namespaces[term.index],
                                          held(term.operands[0]), byText ? ", here" : "");
    const bool inValue = term.operands.size() == 2;
    const std::string text = fmt::format("c.find.{}{}{}, Miss::{}){}", overloaded ? "overloads" : "one",
                                         inValue ? "Of(" + held(term.operands[1]) + ", " : "(", query,
                                         term.op == Op::lookUp ? "reported" : "silent",
                                         overloaded || term.op != Op::lookUp ? "" : ".value()");
    return reuse(term.sort, inValue ? text : inScopeOfToken(term, text));
}

// A rule may run when the scope around one of its tokens is not the current one.
std::string TermWriter::inScopeOfToken(const Term& term, const std::string& expression) {
    for (const Term& operand : term.operands) {
        const int token = production_ != nullptr ? schedule::tokenOccurrence(*production_, operand) : absent;
        const int scope =
            token != absent ? schedule::scopeOver(*production_, production_->occurrences[token].item) : absent;
        if (scope == absent) continue;
        return fmt::format("(Within(c.scopes, f.{}), {})", layout_->scopes[scope], expression);
    }
    return expression;
}

void TermWriter::assign(const std::string& target, const Term& term) {
    if (term.op == Op::choice) return assignChoice(target, term);
    if (term.op == Op::orElse) return assignOrElse(target, term);
    if (term.op != Op::letIn) return out_.line("{} = {};", target, value(term));
    assign(variableNames_[term.index], term.operands[0]);
    assign(target, term.operands[1]);
}

void TermWriter::assignChoice(const std::string& target, const Term& term) {
    const std::string condition = held(term.operands[0]);
    out_.open("if ({}.isTrue())", condition);
    assign(target, term.operands[1]);
    out_.next("else if ({}.isFalse())", condition);
    assign(target, term.operands[2]);
    out_.next("else");
    out_.line("{} = {{}};", target);
    out_.close();
}

void TermWriter::assignOrElse(const std::string& target, const Term& term) {
    const std::string option = held(term.operands[0]);
    out_.open("if ({}.isSome().isFalse())", option);
    assign(target, term.operands[1]);
    out_.next("else");
    out_.line("{} = {}{};", target, option, term.sort.kind == Sort::Kind::option ? "" : ".value()");
    out_.close();
}

} // namespace ag::emit
