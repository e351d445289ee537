#pragma once

#include "ag/interpret/code.hpp"

#include <agrt/check/check.hpp>

namespace ag::interpret {

struct Machine;

/// A deferred frame's plan, with the steps that it runs.
struct Plan : agrt::FramePlan {
    std::vector<const Compiled*> steps;
};

/// A lower::Parser with its ids looked up.
struct Parser {
    bool (*match)(const Parser&, struct Parse&) = nullptr;
    const lower::Parser* lowered = nullptr;
    const Compiled* before = nullptr;
    const Compiled* after = nullptr;
    int into = absent; ///< A word of the frame.
    const agrt::Routine* routine = nullptr;
    const lower::Frame* frame = nullptr;
    const Plan* plan = nullptr;
    std::vector<Parser> parts{};
};

/// All that the checks by one checker share. It never changes.
struct Machine {
    explicit Machine(const lower::Checker& lowered);

    const lower::Checker& lowered;
    Code code;
    std::vector<Plan> plans; ///< By frame.
    std::vector<agrt::Routine> routines;
    std::vector<std::pair<Parser, std::optional<Parser>>> parsers; ///< By routine: its start and its tails.
};

/// The state of one check.
class Checker final : public agrt::Check {
public:
    explicit Checker(const agrt::Setting& setting);

    void declareBuiltins() override;
    agrt::Word defaultOf(int space, int attribute) override;
    void resetInputs() override;
    agrt::Text show(agrt::Type type) override;
    agrt::Word forEditor(int space, int aspect, agrt::Entry entry) override;

    const Machine& machine;
    Stores stores{}; ///< Without a frame.

private:
    std::vector<agrt::Word> globals_;
};

Parser prepare(const Machine& machine, const lower::Parser& parser, const lower::Frame* frame);
/// For agrt::Routine::parse.
const agrt::Lexeme* parseRoutine(agrt::Situation& situation, const agrt::Lexeme* first, agrt::NodeRef node,
                                 const agrt::Routine& routine);

} // namespace ag::interpret
