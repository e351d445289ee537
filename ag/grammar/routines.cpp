#include "ag/grammar/routines.hpp"

#include "ag/grammar/graph.hpp"

#include <set>

namespace ag::grammar {
namespace {

using Form = Parser::Form;
/// Alternatives that have been alike so far.
using Group = std::vector<const Alternative*>;

void addCallees(const Parser& parser, std::vector<int>& callees) {
    if (parser.form == Form::call) callees.push_back(parser.index);
    for (const Parser& part : parser.parts) addCallees(part, callees);
}

void markRecursive(std::vector<Routine>& routines) {
    Graph calls(routines.size());
    for (std::size_t index = 0; index < routines.size(); ++index) {
        addCallees(routines[index].start, calls[index]);
        if (routines[index].tails) addCallees(*routines[index].tails, calls[index]);
    }
    const auto reaches = reachable(calls);
    for (std::size_t index = 0; index < routines.size(); ++index) routines[index].recursive = reaches[index][index];
}

class RoutineBuilder {
public:
    RoutineBuilder(const Spec& spec, const OperandLevels& levels, const std::vector<int>& sharable)
        : spec_(spec), levels_(levels), sharable_(sharable) {}

    Draft run(const std::vector<Outline>& outlines) {
        for (int index = 0; index < std::ssize(spec_.productions); ++index)
            draft_.plan.owners.emplace_back(spec_.productions[index].occurrences.size(), index);
        for (const Outline& outline : outlines) {
            Routine routine{.name = outline.name,
                            .nonterminal = outline.nonterminal,
                            .start = frames(outline.starts, DecisionSource::Kind::alternatives, outline.takesLeft),
                            .takesLeft = outline.takesLeft,
                            .original = int(draft_.plan.routines.size())};
            if (!outline.tails.empty()) routine.tails = frames(outline.tails, DecisionSource::Kind::tails, true);
            routine.roles = spec_.nonterminals[routine.nonterminal].roles;
            draft_.plan.routines.push_back(std::move(routine));
        }
        std::set<int> classes{spec_.classified};
        for (const Token& token : spec_.tokens) classes.insert(token.classAfter);
        classes.erase(absent);
        draft_.plan.classes.assign(classes.begin(), classes.end());
        markRecursive(draft_.plan.routines);
        return std::move(draft_);
    }

private:
    Parser frames(const std::vector<Alternative>& alternatives, DecisionSource::Kind kind, bool afterLeftOperand) {
        Group all;
        for (const Alternative& alternative : alternatives) all.push_back(&alternative);
        std::vector<Parser> parts;
        DecisionSource source{kind};
        std::vector<Decision::Branch> branches;
        for (const Group& group : partition(all, 0, afterLeftOperand ? 2 : 1)) {
            Frame frame;
            for (const Alternative* alternative : group) frame.productions.push_back(alternative->production);
            const Production& first = spec_.productions[frame.productions.front()];
            source.branches.push_back(first.where);
            branches.push_back(
                {first.avoid, isGreedy(group), kind == DecisionSource::Kind::tails ? group.front()->precedence : 0});
            draft_.plan.frames.push_back(std::move(frame));
            const int index = int(draft_.plan.frames.size()) - 1;
            parts.push_back({.form = Form::frame, .index = index, .parts = {factor(group, 0)}});
        }
        if (kind == DecisionSource::Kind::tails) {
            // The loop is greedy, so leaving it must not beat a tail that is only to be avoided among its fellows.
            branches.push_back({std::ranges::any_of(branches, &Decision::Branch::avoid)});
            source.branches.push_back(source.branches.front());
        } else if (parts.size() == 1) {
            return std::move(parts.front());
        }
        Parser parser =
            decided(kind == DecisionSource::Kind::tails ? Form::star : Form::choice, std::move(parts), source);
        draft_.plan.decisions[parser.index].branches = std::move(branches);
        return parser;
    }

    /// The trie of a group's items from `item` on.
    Parser factor(const Group& group, int item) {
        const Alternative& first = *group.front();
        if (group.size() == 1) return ownStretch(first, item);
        Parser sequence;
        auto subgroups = partition(group, item, item + 1);
        for (; subgroups.size() == 1; subgroups = partition(group, item, item + 1)) {
            sequence.parts.push_back(lower(first.items[item], first.production));
            if (isGreedy(group)) makeGreedy(sequence.parts.back());
            for (const Alternative* alternative : group) setOwner(alternative->production, item, first.production);
            ++item;
        }
        std::vector<Parser> parts;
        DecisionSource source;
        for (const Group& subgroup : subgroups) {
            parts.push_back(factor(subgroup, item));
            source.branches.push_back(spec_.productions[subgroup.front()->production].where);
        }
        sequence.parts.push_back(decided(Form::choice, std::move(parts), source));
        for (std::size_t branch = 0; branch < subgroups.size(); ++branch)
            draft_.plan.decisions.back().branches[branch].greedy = isGreedy(subgroups[branch]);
        return sequence;
    }

    static bool isGreedy(const Group& group) { return std::ranges::any_of(group, &Alternative::greedy); }

    void makeGreedy(const Parser& parser) {
        if (isDecision(parser))
            for (Decision::Branch& branch : draft_.plan.decisions[parser.index].branches) branch.greedy = true;
        for (const Parser& part : parser.parts) makeGreedy(part);
    }

    Parser ownStretch(const Alternative& alternative, int item) {
        Parser sequence;
        for (; item < std::ssize(alternative.items); ++item) {
            sequence.parts.push_back({.form = Form::item, .index = item, .production = alternative.production});
            sequence.parts.push_back(lower(alternative.items[item], alternative.production));
        }
        sequence.parts.push_back({.form = Form::finish, .production = alternative.production});
        if (alternative.greedy) makeGreedy(sequence);
        return sequence;
    }

    void setOwner(int production, int item, int owner) {
        const auto& occurrences = spec_.productions[production].occurrences;
        for (std::size_t index = 0; index < occurrences.size(); ++index)
            if (occurrences[index].item == item) draft_.plan.owners[production][index] = owner;
    }

    /// Puts together the alternatives that can share the items from `begin` to before `end`.
    [[nodiscard]] std::vector<Group> partition(const Group& group, int begin, int end) const {
        std::vector<Group> subgroups;
        for (const Alternative* alternative : group) {
            const auto home = std::ranges::find_if(
                subgroups, [&](const Group& other) { return share(*other.front(), *alternative, begin, end); });
            (home == subgroups.end() ? subgroups.emplace_back() : *home).push_back(alternative);
        }
        return subgroups;
    }

    [[nodiscard]] bool share(const Alternative& one, const Alternative& other, int begin, int end) const {
        if (one.precedence != other.precedence) return false;
        for (const Alternative* each : {&one, &other})
            if (each->repeated || spec_.productions[each->production].avoid || sharable_[each->production] < end ||
                std::ssize(each->items) < end)
                return false;
        for (int item = begin; item < end; ++item)
            if (!alike(one.items[item], one.production, other.items[item], other.production)) return false;
        return true;
    }

    [[nodiscard]] bool alike(const Symbol& one, int production, const Symbol& other, int otherProduction) const {
        return one.form == other.form && one.tokens == other.tokens && one.nonterminal == other.nonterminal &&
               one.occurrence == other.occurrence && level(one, production) == level(other, otherProduction) &&
               std::ranges::equal(one.parts, other.parts, [&](const Symbol& part, const Symbol& otherPart) {
                   return alike(part, production, otherPart, otherProduction);
               });
    }

    [[nodiscard]] int level(const Symbol& symbol, int production) const {
        return symbol.occurrence == absent ? 0 : levels_[production][symbol.occurrence];
    }

    Parser lower(const Symbol& symbol, int production) {
        using enum Symbol::Form;
        if (symbol.form == tokens || symbol.form == nonterminal) {
            return {.form = symbol.form == tokens          ? Form::tokens
                            : symbol.nonterminal == absent ? Form::left
                                                           : Form::call,
                    .index = symbol.nonterminal,
                    .tokens = symbol.tokens,
                    .level = level(symbol, production),
                    .production = production,
                    .occurrence = symbol.occurrence};
        }
        // One decision serves both `(A | B)*` and the choice in it.
        const bool merges = (symbol.form == optional || symbol.form == star) && symbol.parts.front().form == choice;
        std::vector<Parser> parts;
        DecisionSource source{symbol.form == choice ? DecisionSource::Kind::alternatives
                                                    : DecisionSource::Kind::repetition};
        for (const Symbol& part : merges ? symbol.parts.front().parts : symbol.parts) {
            parts.push_back(lower(part, production));
            source.branches.push_back(part.where);
        }
        if (symbol.form == sequence) return {.parts = std::move(parts)};
        if (symbol.form == separated) source.branches.pop_back();
        if (symbol.form != choice) source.branches.push_back(symbol.where);
        if (symbol.form == optional) {
            parts.emplace_back();
            source.kind = DecisionSource::Kind::option;
        }
        const Form form = symbol.form == choice || symbol.form == optional ? Form::choice
                          : symbol.form == star                            ? Form::star
                                                                           : Form::plus;
        Parser parser = decided(form, std::move(parts), source);
        if (merges || symbol.form == choice) markAvoided(parser, merges ? symbol.parts.front() : symbol);
        return parser;
    }

    /// A nonterminal with no other alternatives than avoided ones is itself avoided in a group.
    void markAvoided(const Parser& parser, const Symbol& group) {
        auto& branches = draft_.plan.decisions[parser.index].branches;
        for (std::size_t i = 0; i < group.parts.size(); ++i) {
            const int nonterminal = group.parts[i].nonterminal;
            branches[i].avoid = nonterminal != absent && std::ranges::all_of(spec_.productions, [&](const auto& each) {
                                    return each.nonterminal != nonterminal || each.avoid;
                                });
        }
        // Leaving a repetition is no better for that.
        if (branches.size() > group.parts.size())
            branches.back().avoid = std::ranges::any_of(branches, &Decision::Branch::avoid);
    }

    Parser decided(Form form, std::vector<Parser> parts, const DecisionSource& source) {
        draft_.plan.decisions.emplace_back().branches.resize(source.branches.size());
        draft_.sources.push_back({source.kind, source.branches, int(draft_.sources.size())});
        return {.form = form, .index = int(draft_.sources.size()) - 1, .parts = std::move(parts)};
    }

    const Spec& spec_;
    const OperandLevels& levels_;
    const std::vector<int>& sharable_;
    Draft draft_;
};

} // namespace

Draft buildRoutines(const Spec& spec, const std::vector<Outline>& outlines, const OperandLevels& levels,
                    const std::vector<int>& sharable) {
    return RoutineBuilder(spec, levels, sharable).run(outlines);
}

} // namespace ag::grammar
