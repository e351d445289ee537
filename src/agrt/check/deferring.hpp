// The moves of a parse that defer rules, for both the X3 parsers and the interpreter.
#pragma once

#include <agrt/check/files.hpp>
#include <agrt/check/matching.hpp>

namespace agrt {

/// Starts a frame whose node begins as a copy of the routine's. The tokens may move.
AGRT_INLINE inline Deferred& beginFrame(Check& c, const FramePlan& plan, const Lexeme*& first, NodeRef node) {
    first = c.agenda.holdTokens(first);
    const std::size_t stateWords = (plan.stepNames.size() + sizeof(Word) - 1) / sizeof(Word);
    auto* const words = static_cast<Word*>(c.scratch.allocate((stateWords + plan.words) * sizeof(Word)));
    std::memset(words, 0, (stateWords + plan.words) * sizeof(Word));
    auto& frame = *reinterpret_cast<Deferred*>(words + stateWords);
    frame.plan = &plan;
    frame.outer = c.scopes.current();
    for (std::size_t i = 0; i < plan.nodeWords; ++i) frame.node().words()[i] = node.words()[i];
    return frame;
}

/// Passes over a child. Unless this is a skim or it fails, gives a node that has its span and can be parsed again.
inline NodeRef passOver(Check& c, const Routine& routine, const BracketStep* bracketSteps, const Lexeme*& next,
                        int occurrence, std::uint16_t level) {
    TokenWindow& tokens = c.input.tokens;
    const TokenIndex first = tokens.indexOf(next);
    c.input.level = level;
    next = c.input.skim(routine, bracketSteps, next);
    if (next == nullptr || !c.input.acts()) return {};
    const TokenIndex end = tokens.indexOf(next);
    const NodeRef node = Postponed::make(
        c.scratch, {first, end, routine.index, level, 0, static_cast<std::uint16_t>(occurrence)}, routine.nodeWords);
    const std::uint32_t begin = tokens.lexeme(first).span.begin;
    node.setSpan({begin, end != first ? next[-1].span.end : begin});
    return node;
}

/// Parses a child that was passed over, now with its rules.
[[gnu::noinline]] inline void parseAgain(Check& c, NodeRef node) {
    const Postponed& child = postponedOf(node);
    if (child.routine == Postponed::visited) return;
    if (!c.input.extent.covers(node.span())) [[unlikely]]
        return c.files->parseElsewhere(node);
    TokenWindow& tokens = c.input.tokens;
    // Rules that run before this parse ends may read the span, so it has a node of its own.
    const Routine& routine = c.input.routines[child.routine];
    const NodeRef parsed = NodeRef::at(static_cast<Word*>(__builtin_alloca(routine.nodeWords * sizeof(Word))));
    if (c.input.classifier) ++c.input.classifier->replays;
    if (descend(c, routine, tokens.pointerTo(child.first), parsed, child.occurrence, child.level) !=
        tokens.pointerTo(child.end))
        Input::abandon();
    if (c.input.classifier) --c.input.classifier->replays;
    for (std::size_t i = NodeRef::spanWord + 1; i < routine.nodeWords; ++i) node.words()[i] = parsed.words()[i];
}

} // namespace agrt
