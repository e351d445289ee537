#include "ag/dump/enum_name.hpp"
#include "ag/primitives/table.hpp"
#include "tests/ag/sorts/fixture.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace sorts_test {
namespace {

using Op = ag::Term::Op;

std::string nameOf(const std::vector<ag::Variable>& variables, int index) {
    return variables[index].name.empty() ? "_" : variables[index].name;
}

std::string head(const ag::Term& term, const ag::Spec& spec, const std::vector<ag::Variable>& variables,
                 const ag::Production* production) {
    const std::string op(ag::enumName(term.op));
    switch (term.op) {
    case Op::boolean: return term.number ? "true" : "false";
    case Op::integer: return std::to_string(term.number);
    case Op::text: return '"' + term.text + '"';
    case Op::enumerator: return spec.enums[term.sort.index].values[term.number];
    case Op::variable: return nameOf(variables, term.index);
    case Op::occurrence: return production->occurrences[term.index].name;
    case Op::construct: return spec.types[term.index].name;
    case Op::typePattern: return "is:" + spec.types[term.index].name;
    case Op::call: return fmt::format("{}#{}", spec.functions[term.index].name, term.index);
    case Op::builtin: return std::string(ag::infoOf(term.primitive).name);
    case Op::part:
    case Op::report: return op + ":" + term.text;
    case Op::attribute: return "." + spec.attributes[term.index].name;
    case Op::ownAttribute:
    case Op::inherited:
    case Op::childInput: return op + ":" + spec.attributes[term.index].name;
    case Op::entryAttribute: return "." + spec.entryAttributes[term.index].name;
    case Op::setEntry: return (term.number ? "after:" : "set:") + spec.entryAttributes[term.index].name;
    case Op::bindPattern: return "bind:" + nameOf(variables, term.index);
    case Op::let:
    case Op::letIn: return op + ":" + nameOf(variables, term.index);
    default: return op;
    }
}

} // namespace

std::string show(const ag::Term& term, const ag::Spec& spec, const std::vector<ag::Variable>& variables,
                 const ag::Production* production) {
    std::vector<std::string> operands;
    for (const ag::Term& operand : term.operands) operands.push_back(show(operand, spec, variables, production));
    const std::string text = head(term, spec, variables, production);
    return operands.empty() ? text : fmt::format("{}({})", text, fmt::join(operands, ", "));
}

std::string showRules(const ag::Spec& spec) {
    using Form = ag::Rule::Form;
    const ag::Production& production = spec.productions.front();
    std::vector<std::string> rules;
    for (const ag::Rule& rule : production.rules) {
        std::string target;
        if (rule.form == Form::input) target = production.occurrences[rule.occurrence].name + ".";
        if (rule.form == Form::let)
            target = nameOf(production.variables, rule.target) + " = ";
        else if (rule.form != Form::statement)
            target += spec.attributes[rule.target].name + " = ";
        rules.push_back(target + show(rule.term, spec, production.variables, &production));
    }
    return fmt::to_string(fmt::join(rules, "; "));
}

} // namespace sorts_test
