#include "ag/sorts/check_sorts.hpp"

#include "ag/sorts/alternative_checker.hpp"
#include "ag/sorts/attribute_sets.hpp"
#include "ag/sorts/builtin_entries.hpp"
#include "ag/sorts/editor_aspects.hpp"
#include "ag/sorts/exposure.hpp"
#include "ag/sorts/name_tokens.hpp"
#include "ag/sorts/own_look_ups.hpp"

#include <fmt/format.h>

namespace ag {
namespace {

std::optional<Body> checkBody(Context& context, const syntax::Phrase& phrase, const Sort& sort, std::string_view role,
                              std::vector<Variable> parameters = {}) {
    if (phrase.form == syntax::Phrase::Form::absent) return std::nullopt;
    Body body{std::move(parameters), {}};
    body.term = TermChecker(context, body.variables).expect(phrase, sort, role);
    return body;
}

std::optional<Body> checkInitial(Context& context, const syntax::Field& field, const Sort& sort) {
    return checkBody(context, field.initial, sort, fmt::format("'{}'", field.name.text));
}

void checkDefaults(Context& context) {
    Resolved& resolved = context.resolved;
    context.defaults.resize(resolved.spec.attributes.size());
    for (std::size_t i = 0; i < context.defaults.size(); ++i) {
        Attribute& attribute = resolved.spec.attributes[i];
        auto& body = attribute.direction == Attribute::Direction::synthesized ? context.defaults[i] : attribute.root;
        body = checkInitial(context, resolved.writtenAttributes[i]->field, attribute.sort);
    }
    for (std::size_t i = 0; i < resolved.spec.namespaces.size(); ++i) {
        Namespace& space = resolved.spec.namespaces[i];
        for (std::size_t j = 0; j < space.attributes.size(); ++j)
            space.defaults[j] = checkInitial(context, *resolved.writtenEntryAttributes[i][j],
                                             resolved.spec.entryAttributes[space.attributes[j]].sort);
    }
}

void checkShow(Context& context, TypeConstructor& type, const syntax::Type& written) {
    std::vector<Variable> parts;
    for (std::size_t i = 0; i < type.parts.size(); ++i)
        parts.push_back({type.parts[i].name, type.parts[i].sort, written.parts[i].name.where});
    type.show = checkBody(context, written.show, sorts::text, "what follows 'show'", std::move(parts));
}

void checkFunction(Context& context, Function& function, const Resolved::FunctionSource& source) {
    if (function.form == Function::Form::external || function.isConstant) return;
    TermChecker checker(context, function.body.variables);
    checker.setSuperFunction(source.replaced);
    function.body.term =
        function.form == Function::Form::rule
            ? checker.statement(source.written->body)
            : checker.expect(source.written->body, function.result, fmt::format("the result of '{}'", function.name));
}

} // namespace

Spec checkSorts(Resolved resolved, agrt::Diagnostics& diagnostics) {
    Problems problems(diagnostics);
    Context context{resolved, problems};
    Spec& spec = resolved.spec;
    for (int i = 0; i < sizeOf(spec.functions); ++i) {
        std::vector<Variable> none;
        if (spec.functions[i].isConstant) TermChecker(context, none).readConstant(i, spec.functions[i].where);
    }
    checkDefaults(context);
    checkBuiltinEntries(context);
    checkEditorAspects(context);
    for (std::size_t i = 0; i < spec.types.size(); ++i) checkShow(context, spec.types[i], *resolved.writtenTypes[i]);
    for (std::size_t i = 0; i < spec.functions.size(); ++i)
        checkFunction(context, spec.functions[i], resolved.writtenFunctions[i]);
    std::set<int> doubtful;
    for (int production = 0; production < sizeOf(spec.productions); ++production)
        if (!AlternativeChecker(context, production).run()) doubtful.insert(production);

    const OccurrenceFlow flow(spec);
    markNameTokens(spec, flow);
    // After a mistake, the rules that would have read a name may be missing.
    if (!agrt::hasErrors(diagnostics)) {
        context.warnOfUnreadPatternNames();
        warnOfOwnLookUps(spec, flow, problems);
    }
    // Last, because the rules that it adds move the terms that the flow points to.
    completeAttributes(context, flow, doubtful);
    if (!agrt::hasErrors(diagnostics)) exposeOutputs(spec);
    return std::move(spec);
}

} // namespace ag
