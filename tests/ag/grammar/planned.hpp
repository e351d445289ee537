#pragma once

#include "ag/grammar/plan.hpp"

namespace ag::grammar {

/// The plan of a small grammar, in which the tokens `id` and `num` are declared already.
class Planned {
public:
    explicit Planned(const std::string& grammar, int sharable = 9);

    static bool hasNoUselessPart(const std::string& grammar);

    /// A line for each: the marked text and the message.
    [[nodiscard]] std::string diagnostics() const;
    /// A line for each routine. `{}` is a frame, `.2` an item marker, `#3` a finish, and `E^1` a call at level 1.
    [[nodiscard]] std::string routines() const;
    /// Takes the names of tokens, with blanks between them.
    [[nodiscard]] bool accepts(const std::string& sentence) const;
    /// A random sentence that the plan rejects, or a damaged one on which it differs from a general parser; or nothing.
    /// With `maySearch`, what the checker's search for a parse finds does not count as rejected.
    [[nodiscard]] std::string disagreement(int sentenceCount, bool maySearch = false) const;
    [[nodiscard]] std::string dump() const;
    /// What the decision at the top of a routine does with a sentence: "branch 1 after 2" tokens, or a trial.
    [[nodiscard]] std::string verdict(int routine, const std::string& sentence) const;
    [[nodiscard]] bool needsOneTokenOnly() const;
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] const Decision& topDecision(int routine) const {
        return plan_.decisions[plan_.routines[routine].start.index];
    }
    [[nodiscard]] std::vector<int> tokens(const std::string& sentence) const;

private:
    [[nodiscard]] std::string show(const Parser& parser) const;

    agrt::Source source_;
    agrt::Diagnostics diagnostics_;
    Spec spec_;
    Plan plan_;
};

} // namespace ag::grammar
