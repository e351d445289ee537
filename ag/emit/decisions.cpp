#include "ag/emit/parts.hpp"

#include <agrt/parse/decision.hpp>

#include <algorithm>

namespace ag::emit {

namespace {

std::string encode(plan::Verdict verdict) {
    const auto index = static_cast<unsigned>(verdict.index);
    switch (verdict.kind) {
    case plan::Verdict::Kind::branch: return std::to_string(index);
    case plan::Verdict::Kind::deeper: return fmt::format("{:#x}", agrt::Decision::deeper | index);
    case plan::Verdict::Kind::trial: return fmt::format("{:#x}", agrt::Decision::trial | index);
    case plan::Verdict::Kind::fail: break;
    }
    return "X";
}

void writeMoves(const Unit& unit, Code& out, const std::vector<agrt::FollowMove>& moves, const std::string& name) {
    std::vector<std::string> rows;
    for (const auto [state, token, next] : moves)
        rows.push_back(fmt::format("{{{}, {}, {}}}", state, unit.names.tokens[token],
                                   next == agrt::FollowMove::viable ? "FollowMove::viable" : std::to_string(next)));
    out.table(fmt::format("constexpr FollowMove {}[]", name), rows);
}

void writePrecedences(const Unit& unit, Code& out, const plan::Decision& decision, const std::string& name) {
    std::vector<std::string> rows;
    for (const plan::Decision::Branch& branch : decision.branches) {
        const auto [level, yieldsFrom, chains] = plan::precedenceAt(unit.spec, branch.precedence);
        rows.push_back(level == 0 ? "unranked" : fmt::format("{{{}, {}, {}}}", level, yieldsFrom, chains));
    }
    out.table(fmt::format("constexpr Precedence {}_precedences[]", name), rows);
}

void writeTrials(const Unit& unit, Code& out, const plan::Decision& decision, const std::string& name) {
    std::set<int> followed;
    std::vector<std::string> trials;
    for (const std::vector<int>& trial : decision.trials) {
        std::vector<std::string> candidates;
        for (const int branch : trial) {
            const plan::Decision::Branch& tried = decision.branches[branch];
            const std::string follow = tried.follow.empty() ? "{}" : fmt::format("{}_follow{}", name, branch);
            const std::string further = fmt::format("{}_further{}", name, branch);
            if (!tried.follow.empty() && followed.insert(branch).second) {
                if (!tried.further.empty()) writeMoves(unit, out, tried.further, further);
                std::vector<std::string> tokens;
                for (const int token : std::set(tried.follow.begin(), tried.follow.end()))
                    tokens.push_back(unit.names.tokens[token]);
                out.table(fmt::format("constexpr TokenKind {}[]", follow), tokens);
            }
            candidates.push_back(fmt::format("{{{}, {}, {}{}}}", branch, tried.avoid, follow,
                                             tried.further.empty() ? "" : ", " + further));
        }
        trials.push_back(fmt::format("{}_trial{}", name, trials.size()));
        out.table(fmt::format("constexpr Decision::Candidate {}[]", trials.back()), candidates);
    }
    out.table(fmt::format("constexpr std::span<const Decision::Candidate> {}_trials[]", name), trials);
}

void writeLeaps(const Unit& unit, Code& out) {
    std::set<int> routines;
    for (const auto& [child, leaps] : unit.plan.leaps)
        if (leaps) routines.insert(unit.spec.productions[child.first].occurrences[child.second].nonterminal);
    for (const int routine : routines) {
        std::vector<std::string> steps{"Leap::end"};
        for (int token = 1; token < std::ssize(unit.spec.tokens); ++token)
            steps.push_back(fmt::format("{{{}, {}}}", unit.plan.nesting[token],
                                        std::ranges::binary_search(unit.plan.outerTokens[routine], token) ? 0 : 1));
        out.table(fmt::format("constexpr Leap {}[]", leapName(routine)), steps);
    }
}

} // namespace

std::string leapName(int routine) { return fmt::format("leap{}", routine); }

std::string decisionName(int decision) { return fmt::format("decision{}", decision); }

void writeDecisions(Unit& unit, Code& out) {
    out.line("constexpr std::uint16_t X = Decision::fail;");
    writeLeaps(unit, out);
    for (int i = 0; const plan::Decision& decision : unit.plan.decisions) {
        const std::string name = decisionName(i++);
        std::vector<std::string> verdicts;
        for (const auto& state : decision.states)
            for (const plan::Verdict verdict : state) verdicts.push_back(encode(verdict));
        out.table(fmt::format("constexpr std::uint16_t {}_verdicts[]", name), verdicts);
        std::string rest;
        if (!decision.trials.empty()) {
            writeTrials(unit, out, decision, name);
            rest = fmt::format(", {}_trials, {}", name, decision.trials.size());
        }
        if (std::ranges::any_of(decision.branches, &plan::Decision::Branch::precedence)) {
            writePrecedences(unit, out, decision, name);
            rest += fmt::format("{}, {}_precedences", rest.empty() ? ", nullptr, 0" : "", name);
        }
        const bool canFail = !decision.trials.empty() || std::ranges::count(verdicts, "X") != 0;
        out.line("constexpr Decision {0}{{{0}_verdicts, {1}, {2}, {3}, {{{4}, {5}}}{6}}};", name,
                 unit.spec.tokens.size(), decision.states.size() == 1, canFail, stringLiteral(decision.expected),
                 unit.names.tokens[decision.cheapestToken], rest);
    }
}

} // namespace ag::emit
