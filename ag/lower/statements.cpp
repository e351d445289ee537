// The part of TermLowering for statements and reports.
#include "ag/lower/terms.hpp"

#include <agrt/messages/reporter.hpp>

namespace ag::lower {

using Op = Term::Op;
using enum Primitive;

void TermLowering::statement(const Term& term) {
    switch (term.op) {
    case Op::block:
        for (const Term& inner : term.operands) statement(inner);
        return;
    case Op::let: return bind(term.index, value(term.operands[0]));
    case Op::letIn: bind(term.index, value(term.operands[0])); return statement(term.operands[1]);
    case Op::choice: return ifElse(term);
    case Op::forEach: return forEach(term);
    case Op::contribute: return contribute(term);
    case Op::setEntry: return setEntry(term);
    case Op::report:
    case Op::blame: return reportOrPostpone(term);
    case Op::yield: return yield(term);
    default: value(term);
    }
}

void TermLowering::ifElse(const Term& term) {
    const Operand condition = value(term.operands[0]);
    const auto whenNotTrue = [&] {
        out_.branch(
            condition, Test::isFalse, [&] { statement(term.operands[2]); }, [&] { spoilCollection(); });
    };
    const bool isRequire = term.operands[1].op == Op::block && term.operands[1].operands.empty() && collectors_.empty();
    if (isRequire) return whenNotTrue();
    out_.branch(
        condition, Test::isTrue, [&] { statement(term.operands[1]); }, whenNotTrue);
}

void TermLowering::reportOrPostpone(const Term& term) {
    if (storage_ != nullptr && !isDeferred_ && storage_->postponed.contains(&term))
        out_.set(storage_->postponed.at(&term), context_.boolean(true));
    else
        report(term);
}

void TermLowering::say(const Term& where, const Term& message) {
    const Operand span = spanOf(where, context_.member(out_.here, context_.nodes.span));
    const bool inPieces = message.op == Op::text || message.op == Op::format;
    Operands arguments = inPieces ? pieces(message) : Operands{value(message)};
    arguments.insert(arguments.begin(), span);
    out_.call(inPieces ? sayFormat : Primitive::say, std::move(arguments));
}

void TermLowering::fix(const Term& term, Operand nowhere) {
    out_.call(beginFix, {});
    const Operand title = value(term.operands[0]);
    for (const Term& edit : std::span(term.operands).subspan(1)) {
        Operands arguments{spanOf(edit.operands[0], nowhere)};
        if (edit.operands.size() > 1) arguments.push_back(value(edit.operands[1]));
        out_.call(edit.primitive, std::move(arguments));
    }
    out_.call(endFix, {title});
}

void TermLowering::report(const Term& term) {
    const std::vector<Term>& operands = term.operands;
    out_.call(term.op == Op::report && term.number != 0 ? beginWarning : beginError, {});
    // A look-up in a message reports nothing, so a later rule must not take its result for its own.
    const bool wasTentative = std::exchange(out_.isTentative, true);
    if (term.op == Op::report) {
        say(operands[0], operands[1]);
        const Operand nowhere = context_.constant("no place", SlotType::span, std::bit_cast<agrt::Word>(agrt::nowhere));
        std::size_t next = 2;
        for (; next < operands.size() && operands[next].op != Op::fix; next += 2)
            out_.call(note, {spanOf(operands[next], nowhere), value(operands[next + 1])});
        for (const Term& each : std::span(operands).subspan(next)) fix(each, nowhere);
    } else if (operands.size() == 3) {
        // A sole condition is known to be false.
        say(operands[1], operands[2]);
    } else {
        for (std::size_t i = 0; i < operands.size(); i += 3)
            out_.branch(value(operands[i]), Test::isFalse, [&] { say(operands[i + 1], operands[i + 2]); });
    }
    out_.isTentative = wasTentative;
    out_.call(endReport, {context_.string(term.text.empty() ? "type" : term.text)});
}

} // namespace ag::lower
