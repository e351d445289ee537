#include "ag/emit/parts.hpp"
#include "ag/emit/term_writer.hpp"
#include "ag/sorts/terms.hpp"

namespace ag::emit {

namespace {

std::string signature(const Unit& unit, int index, TermWriter& writer) {
    const Function& function = unit.spec.functions[index];
    std::string parameters;
    for (int i = 0; i < function.parameterCount; ++i) {
        const Sort& sort = function.body.variables[i].sort;
        const bool large = sort.kind == Sort::Kind::node || sort.kind == Sort::Kind::token;
        parameters +=
            fmt::format(", {} {}", large ? "const " + cppType(sort) + "&" : cppType(sort), writer.parameter(i));
    }
    return fmt::format("{} {} {}(Checker& c, const Span& here{})",
                       unit.inlined.functions[index] ? "inline" : "[[gnu::noinline]]", cppType(function.result),
                       unit.names.functions[index], parameters);
}

void writeFunction(Unit& unit, Code& out, int index, int& externs) {
    const Function& function = unit.spec.functions[index];
    TermWriter writer(unit, out, function.body.variables);
    out.comment(function.where.text());
    out.open("{}", signature(unit, index, writer));
    if (function.form == Function::Form::external) {
        std::vector<std::string> words;
        for (int i = 0; i < function.parameterCount; ++i) words.push_back(writer.variable(i) + ".bits");
        out.line("return {{c.callExtern({}, {{{}}}, here)}};", externs++, fmt::join(words, ", "));
    } else {
        if (unit.schedule.facts.counted[index])
            out.line("const CountedCall call(c, {}, here);", stringLiteral(function.name));
        writer.declareVariables(function.body.term);
        function.form == Function::Form::rule ? writer.statement(function.body.term)
                                              : out.line("return {};", writer.value(function.body.term));
    }
    out.close();
    out.blank();
}

void openMethod(Code& out, std::string_view head) {
    out.open("{}", head);
    out.line("Checker& c = *this;");
    out.line("const Span here{{}};");
}

void writeBuiltins(Unit& unit, Code& out) {
    openMethod(out, "[[gnu::cold]] void Checker::declareBuiltins()");
    for (const Builtin& builtin : unit.spec.builtins) {
        TermWriter writer(unit, out, builtin.body.variables);
        out.open("");
        out.line("const Entry {} = c.predeclare({}, {});", writer.parameter(0), unit.names.namespaces[builtin.space],
                 stringLiteral(builtin.name));
        writer.declareVariables(builtin.body.term);
        writer.statement(builtin.body.term);
        out.close();
    }
    out.close();
    out.blank();
}

void writeDefaults(Unit& unit, Code& out) {
    openMethod(out, "[[gnu::cold]] Word Checker::defaultOf(int space, int attribute)");
    for (std::size_t index = 0; const Namespace& space : unit.spec.namespaces) {
        const std::string& name = unit.names.namespaces[index++];
        for (std::size_t i = 0; i < space.attributes.size(); ++i) {
            if (!space.defaults[i]) continue;
            TermWriter writer(unit, out, space.defaults[i]->variables);
            out.open("if (space == {} && attribute == {})", name, unit.names.entryAttributes[space.attributes[i]]);
            writer.declareVariables(space.defaults[i]->term);
            out.line("return ({}).bits;", writer.lasting(space.defaults[i]->term));
            out.close();
        }
    }
    out.line("return pendingWord;");
    out.close();
    out.blank();
}

void writeRoots(Unit& unit, Code& out) {
    openMethod(out, "[[gnu::cold]] void Checker::resetInputs()");
    for (int i = 0; i < std::ssize(unit.spec.attributes); ++i) {
        const std::optional<Body>& root = unit.spec.attributes[i].root;
        if (!root) continue;
        TermWriter writer(unit, out, root->variables);
        out.open("");
        writer.declareVariables(root->term);
        out.line("c.{}.{} = {};", unit.spec.attributes[i].isChain() ? "chains" : "in", unit.names.attributes[i],
                 writer.lasting(root->term));
        out.close();
    }
    out.close();
    out.blank();
}

void writeShow(Unit& unit, Code& out) {
    openMethod(out, "[[gnu::cold]] Text Checker::show(Type type)");
    for (std::size_t i = 0; const TypeConstructor& type : unit.spec.types) {
        const std::string& constructor = unit.names.constructors[i++];
        if (!type.show) continue;
        TermWriter writer(unit, out, type.show->variables);
        out.open("if (constructorOf(type) == {})", constructor);
        // Reading a lazy part computes it.
        for (int part = 0; part < std::ssize(type.parts); ++part)
            if (terms::readsAny(type.show->term, {part}))
                out.line("const {} {}{{c.partOf(type, {})}};", cppType(type.parts[part].sort), writer.parameter(part),
                         part);
        writer.declareVariables(type.show->term);
        out.line("return {};", writer.value(type.show->term));
        out.close();
    }
    out.line("return {{}};");
    out.close();
    out.blank();
}

} // namespace

void writeFunctions(Unit& unit, Code& out) {
    const int count = static_cast<int>(unit.spec.functions.size());
    for (int i = 0; i < count; ++i) {
        TermWriter writer(unit, out, unit.spec.functions[i].body.variables);
        out.line("{};", signature(unit, i, writer));
    }
    out.blank();
    for (int i = 0, externs = 0; i < count; ++i) writeFunction(unit, out, i, externs);
    writeBuiltins(unit, out);
    writeDefaults(unit, out);
    writeRoots(unit, out);
    writeShow(unit, out);
}

} // namespace ag::emit
