#include "ag/lower/unproved_grammar.hpp"

#include "ag/lower/parts.hpp"

namespace ag::lower {

namespace {

class PartTable {
public:
    using Part = agrt::UnprovedGrammar::Part;

    PartTable(Tables& tables, const Spec& spec, const grammar::Plan& plan)
        : tables_(tables), spec_(spec), plan_(plan) {}

    std::uint32_t add(const grammar::Routine& routine) {
        const std::uint32_t start = add(routine.start);
        if (!routine.tails) return start;
        return sequenceOf({start, decision(Part::Form::operators, *routine.tails, addAll(routine.tails->parts))});
    }

    std::span<const Part> keep() { return tables_.keepAll(std::move(parts_)); }

private:
    /// The first part, which matches no tokens.
    static constexpr std::uint32_t nothing = 0;

    std::uint32_t add(const grammar::Parser& parser) {
        using enum grammar::Parser::Form;
        std::vector<std::uint32_t> parts = addAll(parser.parts);
        switch (parser.form) {
        case tokens: return keepPart({.form = Part::Form::tokens, .tokens = lowerTokens(tables_, parser.tokens)});
        case call:
            return keepPart(
                {.form = Part::Form::call, .routine = static_cast<std::uint32_t>(parser.index), .level = parser.level});
        case choice: return decision(Part::Form::choice, parser, parts);
        case star: return decision(Part::Form::loop, parser, parts);
        case plus:
            return sequenceOf(
                {parts.front(), decision(Part::Form::loop, parser, {sequenceOf({parts.rbegin(), parts.rend()})})});
        default: return sequenceOf(std::move(parts));
        }
    }

    std::vector<std::uint32_t> addAll(const std::vector<grammar::Parser>& parsers) {
        std::vector<std::uint32_t> parts;
        std::ranges::transform(parsers, std::back_inserter(parts), [&](const auto& parser) { return add(parser); });
        return parts;
    }

    std::uint32_t sequenceOf(std::vector<std::uint32_t> parts) {
        std::erase(parts, nothing);
        if (parts.size() < 2) return parts.empty() ? nothing : parts.front();
        return keepPart({.form = Part::Form::sequence, .parts = tables_.keepAll(std::move(parts))});
    }

    std::uint32_t decision(Part::Form form, const grammar::Parser& parser, const std::vector<std::uint32_t>& parts) {
        const grammar::Decision& planned = plan_.decisions[parser.index];
        std::vector<agrt::UnprovedGrammar::Branch> branches;
        for (int index = 0; index < std::ssize(planned.branches); ++index) {
            const grammar::Decision::Branch& branch = planned.branches[index];
            branches.push_back(
                {index < std::ssize(parts) ? parts[index] : nothing, lowerTokens(tables_, branch.starts),
                 lowerCandidate(tables_, planned, index), grammar::precedenceAt(spec_, branch.precedence),
                 tables_.keepRows(branch.unprovedAgainst, [](int each) { return static_cast<std::uint16_t>(each); })});
        }
        return keepPart({.form = form, .branches = tables_.keepAll(std::move(branches))});
    }

    std::uint32_t keepPart(const Part& part) {
        parts_.push_back(part);
        return static_cast<std::uint32_t>(parts_.size() - 1);
    }

    Tables& tables_;
    const Spec& spec_;
    const grammar::Plan& plan_;
    std::vector<Part> parts_{{.form = Part::Form::sequence}};
};

} // namespace

const agrt::UnprovedGrammar* lowerUnprovedGrammar(Tables& tables, const Spec& spec, const grammar::Plan& plan) {
    std::vector<int> starts;
    for (const grammar::Decision& decision : plan.decisions)
        for (const grammar::Decision::Branch& branch : decision.branches)
            for (const int other : branch.unprovedAgainst)
                std::ranges::set_intersection(branch.starts, decision.branches[other].starts,
                                              std::back_inserter(starts));
    if (starts.empty()) return nullptr;
    PartTable table(tables, spec, plan);
    const auto routines = tables.keepRows(plan.routines, [&](const auto& routine) { return table.add(routine); });
    const auto precedenceOf = [&](const Token& token) { return grammar::precedenceAt(spec, token.precedence); };
    return tables.keep(agrt::UnprovedGrammar{table.keep(), routines, tables.keepRows(spec.tokens, precedenceOf),
                                             lowerTokens(tables, starts)});
}

} // namespace ag::lower
