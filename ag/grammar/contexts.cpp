#include "ag/grammar/contexts.hpp"

#include <agrt/values/token.hpp>
#include <fmt/format.h>

namespace ag::grammar {
namespace {

/// Visits the parsers of a routine together with those of its copy.
void forEachPair(const Parser& original, Parser& copy, const auto& visit) {
    visit(original, copy);
    for (std::size_t part = 0; part < original.parts.size(); ++part)
        forEachPair(original.parts[part], copy.parts[part], visit);
}

} // namespace

bool Contexts::ask(int node, const Sentence& tokens) {
    bool isNew = false;
    for (std::vector<std::pair<int, Sentence>> open{{node, tokens}}; !open.empty();) {
        const auto [at, asked] = std::move(open.back());
        open.pop_back();
        const int routine = network_.nodes[at].routine;
        for (const Sentence& question : answer(at, asked).leftOver) {
            if (!questions_[routine].insert(question).second) continue;
            isNew = true;
            for (int caller : network_.returns[routine]) open.emplace_back(caller, question);
        }
    }
    return isNew;
}

const Contexts::Answer& Contexts::answer(int node, const Sentence& tokens) {
    const auto [known, added] = answers_.try_emplace({node, tokens});
    Answer& answer = known->second;
    if (!added) return answer;
    Walker walker(network_);
    Places places{{node}};
    for (auto token = tokens.begin(); token != tokens.end() && !places.empty(); ++token) {
        const Walker::Reach reach = walker.reach(places, walker.only(*token), {});
        if (reach.returns && network_.follow[network_.nodes[node].routine][*token])
            answer.leftOver.emplace_back(token, tokens.end());
        places = walker.read(reach.readers, *token);
    }
    if (!places.empty()) answer = {true};
    return answer;
}

Contexts::Context Contexts::contextOfCall(const Network::Node& call, const Context& outer) {
    Context context;
    for (const Sentence& question : questions_[call.callee]) {
        const Answer& given = answer(call.next.front(), question);
        if (given.readsAll || std::ranges::any_of(given.leftOver, [&](auto& rest) { return outer.contains(rest); }))
            context.insert(question);
    }
    return context;
}

std::optional<Draft> Contexts::makeCopies(std::size_t maxCopies) {
    Draft result = draft_;
    const std::vector<Routine>& originals = draft_.plan.routines;
    std::map<const Parser*, const Network::Node*> calls;
    for (const Network::Node& node : network_.nodes) calls.emplace(node.parser, &node);

    std::vector<std::map<Context, int>> copies(originals.size());
    std::vector<std::pair<int, const Context*>> open;
    const auto routineFor = [&](int original, Context context) {
        auto& known = copies[original];
        const auto [copy, added] =
            known.try_emplace(std::move(context), known.empty() ? original : int(result.plan.routines.size()));
        if (added) open.emplace_back(copy->second, &copy->first);
        if (added && copy->second != original)
            result.plan.routines.emplace_back(originals[original]).name += fmt::format("_copy{}", known.size() - 1);
        return copy->second;
    };
    // A nonterminal's own routine is the one that can be parsed by itself.
    const Sentence end{agrt::endOfFile};
    for (int index = 0; index < std::ssize(originals) && originals[index].nonterminal == index; ++index)
        routineFor(index, questions_[index].contains(end) ? Context{end} : Context{});

    while (!open.empty()) {
        if (result.plan.routines.size() > originals.size() + maxCopies) return std::nullopt;
        const int index = open.back().first;
        const Context& context = *open.back().second;
        open.pop_back();
        Routine routine = result.plan.routines[index];
        const auto adapt = [&](const Parser& original, Parser& copy) {
            if (original.form == Parser::Form::call)
                copy.index = routineFor(original.index, contextOfCall(*calls.at(&original), context));
            if (!isDecision(original) || index == routine.original) return;
            copy.index = int(result.sources.size());
            result.sources.push_back(draft_.sources[original.index]);
            result.plan.decisions.push_back(draft_.plan.decisions[original.index]);
        };
        forEachPair(originals[routine.original].start, routine.start, adapt);
        if (routine.tails) forEachPair(*originals[routine.original].tails, *routine.tails, adapt);
        result.plan.routines[index] = std::move(routine);
    }
    return result;
}

} // namespace ag::grammar
