#include "ag/emit/parts.hpp"

namespace ag::emit {

namespace {

void writeEnum(Code& out, std::string_view type, const std::vector<std::string>& names) {
    if (!names.empty()) out.table(fmt::format("enum : {} ", type), names);
}

void writeAttributes(const Unit& unit, Code& out, Attribute::Direction direction) {
    for (std::size_t i = 0; const Attribute& attribute : unit.spec.attributes) {
        if (attribute.direction == direction) out.line("{} {};", cppType(attribute.sort), unit.names.attributes[i]);
        ++i;
    }
}

void writeAttributeStructs(const Unit& unit, Code& out) {
    out.open("struct Inputs");
    writeAttributes(unit, out, Attribute::Direction::inherited);
    out.close(";");
    out.open("struct Chains");
    writeAttributes(unit, out, Attribute::Direction::chain);
    out.close(";");
    out.open("struct Node");
    out.line("Span span;");
    writeAttributes(unit, out, Attribute::Direction::synthesized);
    if (unit.hasChains()) out.line("Chains before, after;");
    out.close(";");
}

std::vector<std::string> precedences(const Spec& spec) {
    std::vector<std::string> rows;
    for (const Token& token : spec.tokens) {
        if (token.precedence == 0) {
            rows.emplace_back("unranked");
            continue;
        }
        const Associativity associativity = spec.levels[token.precedence - 1];
        rows.push_back(fmt::format("{{{}, {}, {}}}", token.precedence,
                                   token.precedence + (associativity == Associativity::right ? 1 : 0),
                                   associativity != Associativity::nonassoc));
    }
    return rows;
}

void writeChecker(const Unit& unit, Code& out) {
    out.line("using CheckerNode = Node;");
    out.line("using CheckerInputs = Inputs;");
    out.open("struct Checker final : Evaluator");
    out.line("using Evaluator::Evaluator;");
    out.line("using Node = CheckerNode;");
    out.line("using Inputs = CheckerInputs;");
    out.line("static constexpr bool hasChains = {};", unit.hasChains());
    out.table("static constexpr Precedence precedences[]", precedences(unit.spec));
    out.blank();
    out.line("Inputs in{{}};");
    out.line("Chains chains{{}};");
    out.blank();
    out.line("void declareBuiltins() override;");
    out.line("Word defaultOf(int space, int attribute) override;");
    out.line("void resetInputs() override;");
    out.line("const Lexeme* parse(int nonterminal, const Lexeme* first) override;");
    out.line("Text show(Type type) override;");
    out.close(";");
}

} // namespace

void writeDeclarations(Unit& unit, Code& out) {
    const Identifiers& names = unit.names;
    writeEnum(out, "TokenKind", names.tokens);
    writeEnum(out, "int", names.constructors);
    writeEnum(out, "int", names.namespaces);
    writeEnum(out, "int", names.entryAttributes);
    for (std::size_t i = 0; i < names.constants.size(); ++i)
        if (!names.constants[i].empty())
            out.line("constexpr Type {} = typeAt({});", names.constants[i], names.constructors[i]);
    out.blank();
    writeAttributeStructs(unit, out);
    out.blank();
    writeChecker(unit, out);
    out.blank();
    for (std::size_t i = 0; const plan::Routine& routine : unit.plan.routines) {
        out.line("struct id_{} : RuleId<Checker, {}, {}, {}, {}> {{}};", unit.routineNames[i], i, routine.recursive,
                 bool(unit.ranked[i]), bool(unit.inlined.routines[i]));
        out.line("constexpr x3::rule<id_{0}, Node> {0}{{{1}}};", unit.routineNames[i], stringLiteral(routine.name));
        ++i;
    }
}

} // namespace ag::emit
