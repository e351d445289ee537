#include "ag/sorts/name_tokens.hpp"

#include "ag/primitives/table.hpp"

namespace ag {
namespace {

using Op = Term::Op;

void mark(Spec& spec, const std::vector<Symbol>& symbols, int occurrence, bool onlyLiterals = false) {
    for (const Symbol& symbol : symbols) {
        if (symbol.occurrence == occurrence)
            for (const int token : symbol.tokens)
                spec.tokens[token].isName |= !onlyLiterals || spec.tokens[token].form == Token::Form::literal;
        mark(spec, symbol.parts, occurrence, onlyLiterals);
    }
}

/// Whether text that goes into this operand is only looked at, and never kept or compared.
bool onlyGlancesAt(const Term& term, std::size_t operand, bool isGlancedAt) {
    switch (term.op) {
    case Op::report:
    case Op::edit: return operand % 2 == 1;
    case Op::fix: return operand == 0;
    case Op::blame: return operand % 3 == 2;
    // The token's spelling is compared in place.
    case Op::equal: return operand == 0 && term.operands[0].op == Op::textOf && term.operands[1].op == Op::text;
    case Op::builtin: return infoOf(term.primitive).onlyReadsText;
    case Op::format:
    case Op::collect:
    case Op::yield:
    case Op::some:
    case Op::orElse: return isGlancedAt;
    case Op::choice: return isGlancedAt && operand > 0;
    case Op::forEach: return isGlancedAt && operand + 1 == term.operands.size();
    default: return false;
    }
}

void markIn(Spec& spec, const OccurrenceFlow& flow, const OccurrenceFlow::Unit& unit, const Term& term,
            bool isGlancedAt) {
    // The name of a literal is a constant, so it costs nothing even if a rule only glances at it.
    if (term.op == Op::declare || term.primitive == Primitive::keepToken || term.op == Op::lookUp ||
        term.op == Op::tryLookUp || term.op == Op::textOf)
        for (const auto& origin : flow.originsOf(unit, term.operands[0]))
            if (origin.occurrence())
                mark(spec, origin.unit->production->items, origin.term->index, term.op == Op::textOf && isGlancedAt);
    for (std::size_t i = 0; i < term.operands.size(); ++i)
        markIn(spec, flow, unit, term.operands[i], onlyGlancesAt(term, i, isGlancedAt));
}

} // namespace

void markNameTokens(Spec& spec, const OccurrenceFlow& flow) {
    for (const Production& production : spec.productions)
        for (const Declaration& declaration : production.declarations)
            if (!declaration.isComputed()) mark(spec, production.items, declaration.occurrence);
    for (const auto& unit : flow.units())
        for (const Term* term : unit.terms) markIn(spec, flow, unit, *term, false);
}

} // namespace ag
