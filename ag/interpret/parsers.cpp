// The interpreter's counterparts of the X3 parsers. Both only put the functions of agrt/check/matching.hpp together.
#include "ag/interpret/machine.hpp"

#include <agrt/check/deferring.hpp>
#include <agrt/parse/deciding.hpp>

#include <alloca.h>

namespace ag::interpret {

using agrt::Lexeme;
using agrt::NodeRef;
using agrt::Word;

/// One call of a routine.
struct Parse {
    Checker& checker;
    const Lexeme* next;
    Stores stores;

    [[nodiscard]] Word*& frame() { return stores[std::size_t(Store::frame)]; }
    [[nodiscard]] Word*& node() { return stores[std::size_t(Store::node)]; }
    [[nodiscard]] bool acts() const { return checker.input.acts(); }

    bool match(const Parser& parser) { return parser.match(parser, *this); }
    void run(const Compiled* procedure, NodeRef argument = {}) {
        if (procedure != nullptr && acts()) interpret::run(*procedure, checker, stores, argument.bits);
    }
    [[nodiscard]] std::uint16_t levelOf(const Parser& child) const {
        return agrt::levelAt(child.lowered->use, next, checker.machine.lowered.precedences.data());
    }
};

namespace {

bool matchToken(const Parser& parser, Parse& parse) {
    agrt::Input& input = parse.checker.input;
    const lower::Parser& lowered = *parser.lowered;
    if (!lowered.isKnown && !agrt::expectToken(input, parse.next, lowered.tokens)) return false;
    if (parser.into != absent || parser.after != nullptr) {
        agrt::TokenWords unkept;
        const NodeRef node = parser.into != absent ? NodeRef::at(parse.frame() + parser.into) : NodeRef(unkept);
        agrt::storeToken(node, *parse.next);
        parse.run(parser.after, node);
    }
    parse.next = input.tokens.after(parse.next);
    return true;
}

bool matchChild(const Parser& parser, Parse& parse) {
    const NodeRef node =
        NodeRef::at(parser.into == lower::Parser::ownNode ? parse.node()
                    : parser.into != absent               ? parse.frame() + parser.into
                                            : static_cast<Word*>(alloca(parser.routine->nodeWords * sizeof(Word))));
    parse.run(parser.before);
    parse.next = agrt::descend(parse.checker, *parser.routine, parse.next, node, parser.lowered->use.occurrence,
                               parse.levelOf(parser));
    if (parse.next == nullptr) return false;
    parse.run(parser.after, node);
    return true;
}

bool matchLater(const Parser& parser, Parse& parse) {
    const NodeRef node = agrt::passOver(parse.checker, *parser.routine, parser.lowered->bracketSteps.data(), parse.next,
                                        parser.lowered->use.occurrence, parse.levelOf(parser));
    if (parse.next == nullptr) return false;
    parse.run(parser.after, node);
    return true;
}

bool matchHandOver(const Parser& parser, Parse& parse) {
    parse.checker.input.level = 0;
    parse.next = parseRoutine(parse.checker, parse.next, NodeRef::at(parse.node()), *parser.routine);
    return parse.next != nullptr;
}

bool matchAction(const Parser& parser, Parse& parse) {
    if (!parse.acts()) return true;
    agrt::endSpan(parse.checker.input, NodeRef::at(parse.node()), parse.next, parser.lowered->spanEnd);
    parse.run(parser.after);
    return true;
}

bool matchSequence(const Parser& parser, Parse& parse) {
    return std::ranges::all_of(parser.parts, [&](const Parser& part) { return parse.match(part); });
}

/// A branch past the last part is empty.
bool takeBranch(const Parser& parser, Parse& parse, unsigned branch) {
    if (parser.lowered->form != lower::Parser::Form::plus)
        return branch >= parser.parts.size() || parse.match(parser.parts[branch]);
    return branch != 0 || ((parser.parts.size() == 1 || parse.match(parser.parts[1])) && parse.match(parser.parts[0]));
}

AGRT_INLINE inline unsigned decide(const Parser& parser, Parse& parse) {
    const auto skim = [&](unsigned branch, const Lexeme* first) {
        Parse trial = parse;
        trial.next = first;
        return takeBranch(parser, trial, branch) ? trial.next : nullptr;
    };
    return agrt::decide(*parser.lowered->decision, parse.checker.input, parse.next, [&] { return skim; });
}

bool matchChoice(const Parser& parser, Parse& parse) {
    const unsigned branch = decide(parser, parse);
    return branch != agrt::Decision::fail && takeBranch(parser, parse, branch);
}

bool repeat(const Parser& parser, Parse& parse, unsigned count, unsigned level) {
    agrt::Input& input = parse.checker.input;
    for (unsigned branch = 0; (branch = decide(parser, parse)) != agrt::Decision::fail;) {
        if (branch >= count) return true;
        const agrt::Binding binding = agrt::bindingAt(*parser.lowered->decision, branch, level, input, parse.next,
                                                      parse.checker.machine.lowered.precedences.data());
        if (binding != agrt::Binding::takes) return binding == agrt::Binding::yields;
        const agrt::TokenIndex start = input.startIteration(parse.next);
        if (!takeBranch(parser, parse, branch)) return false;
        input.endIteration(start, parse.next);
    }
    return false;
}

bool matchStar(const Parser& parser, Parse& parse) { return repeat(parser, parse, parser.parts.size(), 0); }

bool matchPlus(const Parser& parser, Parse& parse) {
    return parse.match(parser.parts[0]) && repeat(parser, parse, 1, 0);
}

bool matchFrame(const Parser& parser, Parse& parse) {
    agrt::Arena& scratch = parse.checker.scratch;
    const agrt::Arena::Mark mark = scratch.mark();
    Word* const node = parse.node();
    if (parser.plan != nullptr && parse.acts()) {
        agrt::Deferred& frame = agrt::beginFrame(parse.checker, *parser.plan, parse.next, NodeRef::at(node));
        parse.frame() = frame.allWords();
        parse.node() = frame.node().words();
    } else {
        parse.frame() = static_cast<Word*>(alloca(parser.frame->words * sizeof(Word) + 1));
    }
    if (!parse.match(parser.parts[0])) return false;
    parse.run(parser.after, NodeRef::at(node));
    parse.node() = node;
    if (parser.frame->releasesLists) scratch.release(mark);
    return true;
}

bool matchClassified(const Parser& parser, Parse& parse) {
    agrt::Classifier& classifier = *parse.checker.input.classifier;
    const agrt::Classifier::Begun begun = classifier.begin(parser.lowered->roles, parse.next);
    if (!parse.match(parser.parts[0])) return false;
    classifier.end(parser.lowered->roles, begun, parse.next);
    return true;
}

} // namespace

const Lexeme* parseRoutine(agrt::Situation& situation, const Lexeme* first, NodeRef node,
                           const agrt::Routine& routine) {
    auto& checker = static_cast<Checker&>(situation);
    Parse parse{checker, first, checker.stores};
    parse.node() = node.words();
    const auto& [start, tails] = checker.machine.parsers[routine.index];
    const unsigned level = routine.ranked ? checker.input.level : 0;
    return parse.match(start) && (!tails || repeat(*tails, parse, tails->parts.size(), level)) ? parse.next : nullptr;
}

Parser prepare(const Machine& machine, const lower::Parser& parser, const lower::Frame* frame) {
    constexpr std::array matchers{matchToken,  matchChild, matchLater, matchHandOver, matchAction,    matchSequence,
                                  matchChoice, matchStar,  matchPlus,  matchFrame,    matchClassified};
    Parser prepared{matchers.at(std::size_t(parser.form)), &parser, machine.code[parser.before],
                    machine.code[parser.after]};
    prepared.into = parser.into >= 0 ? frame->fields[parser.into].offset : parser.into;
    if (parser.routine) prepared.routine = &machine.routines[parser.routine.index];
    if (parser.frame) {
        prepared.frame = frame = &machine.lowered.frames[parser.frame];
        if (frame->plan != nullptr) prepared.plan = &machine.plans[parser.frame.index];
    }
    for (const lower::Parser& part : parser.parts) prepared.parts.push_back(prepare(machine, part, frame));
    return prepared;
}

} // namespace ag::interpret
