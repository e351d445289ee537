#include "ag/lexer/pattern_steps.hpp"

#include "ag/lexer/limits.hpp"
#include "ag/lexer/nfa.hpp"

#include <algorithm>

namespace ag::lexer {
namespace {

using agrt::PatternStep;
using agrt::StepIndex;

/// Works from the end of a pattern to its start. Unlike the nodes of an Nfa, the ways out of a fork are ranked.
struct StepWriter {
    std::vector<PatternStep>& steps;
    const std::map<int, agrt::GroupId>& groups;
    int rule;

    StepIndex add(PatternStep step) {
        if (steps.size() == maxPatternNodes) refuseNodes(rule);
        steps.push_back(step);
        return static_cast<StepIndex>(steps.size() - 1);
    }

    StepIndex either(StepIndex preferred, StepIndex other) {
        return other == agrt::noStep ? preferred : add({PatternStep::fork, preferred, other});
    }

    StepIndex before(StepIndex next, const Regex& regex) {
        StepIndex first = agrt::noStep;
        switch (regex.form) {
        case Regex::Form::byte: return bytesBefore(next, regex.bytes);
        case Regex::Form::characterEnd: return add({PatternStep::characterEnd, next});
        case Regex::Form::repeat: return repeatBefore(next, regex);
        case Regex::Form::choice:
            for (auto part = regex.parts.rbegin(); part != regex.parts.rend(); ++part)
                first = either(before(next, *part), first);
            return first;
        case Regex::Form::group:
            if (const auto id = groups.find(regex.min); id != groups.end()) {
                first = before(add({PatternStep::closeGroup, next, id->second}), regex.parts.front());
                return add({PatternStep::openGroup, first, id->second});
            }
            break;
        case Regex::Form::sequence:
        case Regex::Form::shortest: break;
        }
        // Even an empty part costs a step, so that the limit also stops ((){1000}){1000}.
        if (regex.parts.empty()) return either(next, next);
        for (auto part = regex.parts.rbegin(); part != regex.parts.rend(); ++part) next = before(next, *part);
        return next;
    }

    StepIndex bytesBefore(StepIndex next, const ByteSet& bytes) {
        StepIndex first = agrt::noStep;
        for (std::size_t high = 0; high < bytes.size(); ++high) {
            if (!bytes[high]) continue;
            const auto low = static_cast<std::uint8_t>(high);
            while (high + 1 < bytes.size() && bytes[high + 1]) ++high;
            first = either(add({PatternStep::byte, next, 0, low, static_cast<std::uint8_t>(high)}), first);
        }
        return first;
    }

    StepIndex repeatBefore(StepIndex next, const Regex& repeat) {
        const Regex& part = repeat.parts.front();
        const auto forkTo = [&](StepIndex body) {
            return repeat.isLazy ? PatternStep{PatternStep::fork, next, body}
                                 : PatternStep{PatternStep::fork, body, next};
        };
        StepIndex first = add(forkTo(next));
        if (repeat.max == Regex::unbounded) {
            const StepIndex body = before(first, part);
            steps[first] = forkTo(body);
        }
        for (int i = repeat.min; i < repeat.max; ++i) first = add(forkTo(before(first, part)));
        for (int i = 0; i < repeat.min; ++i) first = before(first, part);
        return first;
    }
};

} // namespace

StepIndex addSteps(const Regex& regex, const std::map<int, agrt::GroupId>& groups, int rule, Automaton& automaton) {
    StepWriter writer{automaton.steps, groups, rule};
    if (automaton.steps.empty()) writer.add({}); // No pattern starts at noStep.
    return writer.before(writer.add({PatternStep::accept}), regex);
}

std::map<int, agrt::GroupId> namedGroups(const std::vector<std::string>& names, Automaton& automaton) {
    std::vector<std::string>& known = automaton.groups;
    if (known.empty()) known.emplace_back(); // That of repeatedGroup.
    std::map<int, agrt::GroupId> ids;
    for (int number = 1; const std::string& name : names) {
        const auto id = static_cast<agrt::GroupId>(std::ranges::find(known, name) - known.begin());
        if (id == known.size()) known.push_back(name);
        if (!name.empty()) ids[number] = id;
        ++number;
    }
    return ids;
}

} // namespace ag::lexer
