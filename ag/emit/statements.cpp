#include "ag/emit/term_writer.hpp"

#include <algorithm>

namespace ag::emit {

using Op = Term::Op;

namespace {
bool isEmptyBlock(const Term& term) { return term.op == Op::block && term.operands.empty(); }
} // namespace

void TermWriter::declareVariables(const Term& term) {
    const bool binds = term.op == Op::bindPattern || term.op == Op::letIn || term.op == Op::let;
    if (binds && variableNames_[term.index].empty())
        out_.line("{} {}{{}};", cppType(variables_[term.index].sort), parameter(term.index));
    for (const Term& operand : term.operands) {
        // A loop declares its own variables, and a lazy part is written in a step of its own.
        const bool ownsIt = (term.op == Op::forEach && operand.op == Op::bindPattern) ||
                            (layout_ != nullptr && layout_->lazies.contains(&operand));
        if (!ownsIt) declareVariables(operand);
    }
}

void TermWriter::statement(const Term& term) {
    switch (term.op) {
    case Op::block:
        for (const Term& inner : term.operands) statement(inner);
        return;
    case Op::let: return assign(variableNames_[term.index], term.operands[0]);
    case Op::letIn: assign(variableNames_[term.index], term.operands[0]); return statement(term.operands[1]);
    case Op::choice: return ifElse(term);
    case Op::forEach: return forEach(term);
    case Op::setEntry: return setEntry(term);
    case Op::report:
    case Op::blame: return report(term);
    case Op::yield: {
        const std::string item = value(term.operands[0]);
        const Collector& into = collectors_.back();
        return into.fold.empty() ? out_.line("{}.append(c.scratch) = {};", into.target, item)
                                 : out_.line("{0} = {1}({0}, {2});", into.target, into.fold, item);
    }
    default: {
        const std::string text = value(term);
        term.sort.kind == Sort::Kind::nothing ? out_.line("{};", text) : out_.line("static_cast<void>({});", text);
    }
    }
}

void TermWriter::ifElse(const Term& term) {
    const bool hasThen = !isEmptyBlock(term.operands[1]);
    const bool hasElse = !isEmptyBlock(term.operands[2]);
    const bool testedOnce = hasThen != hasElse && collectors_.empty();
    const std::string condition = testedOnce ? value(term.operands[0]) : held(term.operands[0]);
    spoilCollectionIfError(condition);
    out_.open("if ({}.{}())", condition, hasThen ? "isTrue" : "isFalse");
    statement(term.operands[hasThen ? 1 : 2]);
    if (hasThen && hasElse) {
        out_.next("else if ({}.isFalse())", condition);
        statement(term.operands[2]);
    }
    out_.close();
}

void TermWriter::forEach(const Term& term) {
    std::vector<std::string> sources;
    std::vector<std::string> bounds;
    const std::string index = temporary();
    for (std::size_t i = 1; i + 1 < term.operands.size(); i += 2) {
        sources.push_back(held(term.operands[i]));
        spoilCollectionIfError(sources.back());
        bounds.push_back(fmt::format("{} < countOf({})", index, sources.back()));
    }
    out_.open("for (std::uint32_t {0} = 0; {1}; ++{0})", index, fmt::join(bounds, " && "));
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Term& pattern = term.operands[2 * i];
        const std::string outer = variableNames_[pattern.index];
        const std::string item = fmt::format("itemOf({}, {})", sources[i], index);
        outer.starts_with("f.")
            ? out_.line("{} = {};", outer, item)
            : out_.line("const {}& {} = {};", cppType(variables_[pattern.index].sort), parameter(pattern.index), item);
    }
    statement(term.operands.back());
    out_.close();
    if (sources.size() > 1) spoilUnreachedEntries(term, sources);
}

// A zip ends with its shortest list, and at once if one is the error value. An entry left pending would read as a
// cycle.
void TermWriter::spoilUnreachedEntries(const Term& loop, const std::vector<std::string>& sources) {
    for (const Term& inner : loop.operands.back().operands) {
        if (inner.op != Op::setEntry || inner.number != 0) continue;
        const int token = inner.operands[0].operands[0].index;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (loop.operands[2 * i].index != token) continue;
            const std::string index = temporary();
            out_.open("for (std::uint32_t {0} = std::min({{countOf({1})}}); {0} < countOf({2}); ++{0})", index,
                      fmt::join(sources, "), countOf("), sources[i]);
            out_.line("c.leaveUndefined(itemOf({}, {}).entry, {}, \"a list beside these names is too short\");",
                      sources[i], index, unit_.names.entryAttributes[inner.index]);
            out_.close();
        }
    }
}

void TermWriter::setEntry(const Term& term) {
    const std::string entry = held(term.operands[0]);
    const std::string& attribute = unit_.names.entryAttributes[term.index];
    out_.line("c.define({}, {}, {});", entry, attribute, lasting(term.operands[1]));
    known_.clear();
    if (const auto held = unit_.schedule.facts.heldVariables.find(&term);
        held != unit_.schedule.facts.heldVariables.end())
        out_.line("c.inference.holdIn({}, {}, {});", entry, attribute, held->second);
    if (term.number == 0 && std::ranges::count(unit_.spec.namespaces, term.index, &Namespace::overloadedBy) != 0)
        out_.line("c.scopes.checkOverload({}, {});", entry, attribute);
}

void TermWriter::say(const char* verb, const Term& where, const Term& message) {
    const std::string span = place(where, std::string_view(verb) == "note" ? "nowhere" : "here");
    const bool inPieces = std::string_view(verb) == "say" && (message.op == Op::text || message.op == Op::format);
    out_.line("c.reporter.{}({}, {});", verb, span, inPieces ? pieces(message) : value(message));
}

void TermWriter::report(const Term& term) {
    const auto& operands = term.operands;
    out_.line("c.reporter.begin({});", term.op == Op::report && term.number != 0 ? "Severity::warning" : "");
    ++wording_;
    for (std::size_t i = 0; term.op == Op::report && i < operands.size(); i += 2)
        say(i == 0 ? "say" : "note", operands[i], operands[i + 1]);
    for (std::size_t i = 0; term.op == Op::blame && i < operands.size(); i += 3) {
        // A sole condition is known to be false.
        const bool mayHold = operands.size() > 3;
        if (mayHold) out_.open("if ({}.isFalse())", value(operands[i]));
        say("say", operands[i + 1], operands[i + 2]);
        if (mayHold) out_.close();
    }
    --wording_;
    out_.line("c.reporter.end(here, {});", stringLiteral(term.text.empty() ? "type" : term.text));
}

} // namespace ag::emit
