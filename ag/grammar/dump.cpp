#include "ag/grammar/dump.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ag::grammar {
namespace {

class PlanWriter {
public:
    PlanWriter(const Spec& spec, const Plan& plan) : spec_(spec), plan_(plan) {}

    std::string run() {
        for (const Routine& routine : plan_.routines) {
            decisions_.clear();
            text_ += fmt::format("{} : {}", routine.name, show(routine.start));
            text_ += routine.tails ? fmt::format(" {}\n", show(*routine.tails)) : "\n";
            for (int decision : decisions_) writeDecision(decision);
        }
        return std::move(text_);
    }

private:
    std::string show(const Parser& parser) {
        if (isDecision(parser)) decisions_.push_back(parser.index);
        std::vector<std::string> parts;
        for (const Parser& part : parser.parts)
            if (std::string shown = show(part); !shown.empty() || isDecision(parser)) parts.push_back(std::move(shown));
        for (int token : parser.tokens) parts.push_back(nameOf(token));
        using enum Parser::Form;
        switch (parser.form) {
        case tokens: return fmt::to_string(fmt::join(parts, "/"));
        case call: return plan_.routines[parser.index].name + showLevel(parser.level);
        case left: return "<left operand>";
        case choice: return fmt::format("#{}({})", parser.index, fmt::join(parts, " | "));
        case star: return fmt::format("#{}({})*", parser.index, fmt::join(parts, " | "));
        case plus: return fmt::format("#{}({})+", parser.index, fmt::join(parts, " % "));
        default: return fmt::to_string(fmt::join(parts, " "));
        }
    }

    static std::string showLevel(int level) {
        if (level == previousTokenLevel) return "<level of the operator>";
        return level == 0 ? "" : fmt::format("<level {}>", level);
    }

    void writeDecision(int index) {
        const Decision& decision = plan_.decisions[index];
        for (std::size_t state = 0; state < decision.states.size(); ++state) {
            Row row;
            for (int token = 0; const Verdict verdict : decision.states[state])
                row[show(decision, verdict)].push_back(nameOf(token++));
            // The largest group goes without its tokens.
            const auto usual = std::ranges::max_element(row, {}, [](const auto& each) { return each.second.size(); });
            const std::string otherwise = row.extract(usual).key();
            writeRow(fmt::format("#{}{}", index, state == 0 ? "" : fmt::format(" state {}", state)), row, otherwise);
        }
        for (std::size_t branch = 0; branch < decision.branches.size(); ++branch) {
            std::map<int, Row> rows;
            for (const auto [state, token, next] : decision.branches[branch].further)
                rows[state][next == agrt::FollowMove::viable ? "viable" : fmt::format("state {}", next)].push_back(
                    nameOf(token));
            for (const auto& [state, row] : rows)
                writeRow(fmt::format("#{} past branch {}, state {}", index, branch, state), row, "lost");
            for (const int other : decision.branches[branch].unprovedAgainst)
                text_ += fmt::format("  #{} unproved: branch {} over branch {}\n", index, branch, other);
        }
    }

    /// Tokens by what they lead to.
    using Row = std::map<std::string, std::vector<std::string>>;

    void writeRow(const std::string& title, const Row& row, const std::string& otherwise) {
        text_ += fmt::format("  {}:", title);
        for (const auto& [outcome, tokens] : row) text_ += fmt::format(" {} -> {};", fmt::join(tokens, " "), outcome);
        text_ += fmt::format(" else {}\n", otherwise);
    }

    static std::string show(const Decision& decision, Verdict verdict) {
        switch (verdict.kind) {
        case Verdict::Kind::branch: return fmt::format("branch {}", verdict.index);
        case Verdict::Kind::deeper: return fmt::format("state {}", verdict.index);
        case Verdict::Kind::trial: return fmt::format("try {}", fmt::join(decision.trials[verdict.index], ", "));
        default: return "fail";
        }
    }

    [[nodiscard]] std::string nameOf(int index) const {
        const Token& token = spec_.tokens[index];
        if (index == agrt::endOfFile) return "<end>";
        if (index == agrt::invalidToken) return "<invalid>";
        return token.form == Token::Form::literal ? "'" + token.name + "'" : token.name;
    }

    const Spec& spec_;
    const Plan& plan_;
    std::string text_;
    std::vector<int> decisions_; ///< Of the routine that is being written.
};

} // namespace

std::string dump(const Spec& spec, const Plan& plan) { return PlanWriter(spec, plan).run(); }

} // namespace ag::grammar
