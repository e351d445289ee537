#include "ag/lower/parts.hpp"
#include "ag/lower/terms.hpp"
#include "ag/sorts/terms.hpp"

namespace ag::lower {

using enum Primitive;

namespace {

void lowerFunction(Context& context, int index, int& externs) {
    const Function& function = context.spec.functions[index];
    Builder out(context, context.functions[index]);
    TermLowering terms(out, function.body.variables);
    out.here = out.parameter("here", SlotType::node);
    Operands parameters;
    for (int i = 0; i < function.parameterCount; ++i) {
        const Variable& parameter = function.body.variables[i];
        parameters.push_back(out.parameter(parameter.name, slotTypeOf(parameter.sort)));
        terms.bind(i, parameters.back());
    }
    if (function.form == Function::Form::external) {
        parameters.insert(parameters.begin(), context.number("extern " + function.name, externs++));
        return out.giveBack(out.call(callExtern, parameters, slotTypeOf(function.result)));
    }

    if (function.isConstant) {
        const Operand number = context.number("constant " + function.name, index);
        out.branch(out.call(hasConstant, {number}), Test::isFalse, [&] {
            out.call(defineConstant, {number, terms.lasting(function.body.term)});
        });
        return out.giveBack(out.call(constantAt, {number}, slotTypeOf(function.result)));
    }

    const bool isCounted = context.facts.counted[index];
    if (isCounted) out.call(enterCall, {context.string(function.name)});
    if (function.form == Function::Form::rule)
        terms.statement(function.body.term);
    else
        out.giveBack(as(slotTypeOf(function.result), terms.value(function.body.term)));
    if (isCounted) out.call(leaveCall, {});
}

/// A procedure that the runtime calls. Its rules belong to no phrase of the program.
ProcedureId entryPoint(Context& context, const std::string& name, const std::vector<Slot>& parameters,
                       const std::function<void(Builder&, const Operands&)>& fill) {
    Builder out(context, Procedure{.name = name, .isCold = true});
    Operands given;
    for (const Slot& parameter : parameters) given.push_back(out.parameter(parameter.name, parameter.type));
    out.here = out.call(noNode, {});
    fill(out, given);
    return out.id;
}

void declareBuiltins(Builder& out, const Operands&) {
    for (const Builtin& builtin : out.context.spec.builtins) {
        TermLowering terms(out, builtin.body.variables);
        terms.bind(0, out.call(predeclare, {out.context.space(builtin.space), out.context.string(builtin.name)}));
        terms.statement(builtin.body.term);
    }
    // Now, so that no value depends on the scope or the message in which it is first read.
    for (int i = 0; i < std::ssize(out.context.functions); ++i)
        if (out.context.spec.functions[i].isConstant)
            out.invoke(out.context.functions[i], {out.here}, SlotType::nothing);
}

void findDefault(Builder& out, const Operands& given) {
    Context& context = out.context;
    const Operand result = out.variable("default", SlotType::any);
    out.giveBack(result);
    out.set(result, context.constant("not computed", SlotType::any, agrt::pendingWord));
    for (int index = 0; const Namespace& space : context.spec.namespaces) {
        out.branch(out.call(sameNumber, {given[0], context.space(index++)}), Test::isTrue, [&] {
            for (std::size_t i = 0; i < space.attributes.size(); ++i) {
                const std::optional<Body>& body = space.defaults[i];
                if (!body) continue;
                out.branch(out.call(sameNumber, {given[1], context.entryAttribute(space.attributes[i])}), Test::isTrue,
                           [&] { out.set(result, TermLowering(out, body->variables).lasting(body->term)); });
            }
        });
    }
}

void resetInputs(Builder& out, const Operands&) {
    for (int i = 0; const Attribute& attribute : out.context.spec.attributes) {
        if (attribute.root)
            out.set(out.context.global(i), TermLowering(out, attribute.root->variables).lasting(attribute.root->term));
        ++i;
    }
}

void show(Builder& out, const Operands& given) {
    Context& context = out.context;
    const Operand result = out.variable("shown", SlotType::text);
    out.giveBack(result);
    out.set(result, context.errorValue(SlotType::text));
    for (int i = 0; i < std::ssize(context.spec.types); ++i) {
        const TypeConstructor& type = context.spec.types[i];
        if (!type.show) continue;
        out.branch(out.call(isMadeBy, {given[0], context.constructor(i)}), Test::isTrue, [&] {
            TermLowering terms(out, type.show->variables);
            // Reading a lazy part computes it.
            for (int part = 0; part < std::ssize(type.parts); ++part)
                if (terms::readsAny(type.show->term, {part}))
                    terms.bind(part, readPart(out, given[0], context.number("", part), type.parts[part]));
            terms.assign(result, type.show->term);
        });
    }
}

void tellEditor(Builder& out, const Operands& given) {
    Context& context = out.context;
    const Operand result = out.variable("told", SlotType::any);
    out.giveBack(result);
    out.set(result, context.errorValue(SlotType::any));
    for (int index = 0; index < std::ssize(context.spec.namespaces); ++index)
        for (const auto& each : context.spec.namespaces[index].editor)
            out.branch(out.call(sameNumber, {given[0], context.space(index)}), Test::isTrue, [&] {
                out.branch(out.call(sameNumber, {given[1], context.number("", each.aspect)}), Test::isTrue, [&] {
                    TermLowering terms(out, each.body.variables);
                    terms.bind(0, given[2]);
                    out.set(result, terms.lasting(each.body.term));
                });
            });
}

} // namespace

void lowerFunctions(Context& context) {
    Checker& checker = context.checker;
    for (const Function& function : context.spec.functions)
        context.functions.push_back(
            checker.procedures.add({"fn " + function.name, std::string(function.where.text())}));
    for (int i = 0, externs = 0; i < std::ssize(context.functions); ++i) lowerFunction(context, i, externs);

    checker.declareBuiltins = entryPoint(context, "declare builtins", {}, declareBuiltins);
    checker.defaultOf =
        entryPoint(context, "default of", {{"space", SlotType::number}, {"attribute", SlotType::number}}, findDefault);
    checker.resetInputs = entryPoint(context, "reset inputs", {}, resetInputs);
    checker.show = entryPoint(context, "show type", {{"type", SlotType::type}}, show);
    if (std::ranges::any_of(context.spec.namespaces, [](const Namespace& space) { return !space.editor.empty(); }))
        checker.forEditor = entryPoint(
            context, "tell editor",
            {{"space", SlotType::number}, {"aspect", SlotType::number}, {"entry", SlotType::entry}}, tellEditor);
}

} // namespace ag::lower
