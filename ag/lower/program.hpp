// The lowered program: all that a spec means, as plain steps over typed slots. Printing it and interpreting it need no
// knowledge of the spec language.
#pragma once

#include "ag/lower/tables.hpp"
#include "ag/model/id.hpp"
#include "ag/primitives/table.hpp"

#include <agrt/defer/deferred.hpp>
#include <agrt/lex/lexicon.hpp>
#include <agrt/parse/decision.hpp>
#include <agrt/parse/routine.hpp>
#include <agrt/values/language.hpp>

#include <optional>
#include <string>
#include <variant>

namespace ag::lower {

/// A place for one word or, if `words` is set, for a whole node.
struct Slot {
    std::string name; ///< Empty for a temporary, which is set once, before all its uses and in a block around them.
    SlotType type = SlotType::any;
    int words = 0;
    int offset = 0; ///< In words, from the start of the frame, the node or the globals that hold it.
};

struct Constant {
    std::string name; ///< Empty for a string, a sort or a number that speaks for itself.
    SlotType type = SlotType::any;
    std::variant<agrt::Word, const char*, const agrt::SortInfo*> value;
};

struct Member : Slot {};
using MemberId = Id<Member>;

struct Operand {
    enum class Kind {
        nothing,
        constant,
        local,  ///< Of the procedure.
        field,  ///< Of the frame. One that holds a whole node stands for its address.
        self,   ///< The node that the frame makes.
        global, ///< An inh or chain value.
    };

    Kind kind = Kind::nothing;
    int index = absent;
    SlotType type = SlotType::nothing; ///< It may differ from the slot's: a `Scope` is also a `Scope?`.
    MemberId member{};                 ///< If set, this word of the node that the rest names.

    explicit operator bool() const { return kind != Kind::nothing; }
    friend auto operator<=>(const Operand&, const Operand&) = default;
};

/// The Bools for which a branch is taken, with a bit for the word of each.
enum class Test { isError = 1, isFalse = 2, isTrue = 4, isNotFalse = 5, isNotTrue = 3 };

struct Procedure;
using ProcedureId = Id<Procedure>;

struct Step {
    enum class Kind {
        set,    ///< target = argument
        call,   ///< [target =] primitive(arguments)
        invoke, ///< [target =] procedure(arguments)
        branch, ///< If the argument passes the test, `body`, and else `otherwise`.
        loop,   ///< `body` for each target from 0 to before the argument.
    };

    Kind kind = Kind::set;
    Operand target{};
    std::vector<Operand> arguments{};
    Primitive primitive{};
    ProcedureId procedure{};
    Test test = Test::isTrue;
    std::vector<Step> body{};
    std::vector<Step> otherwise{};
};

struct Frame;
using FrameId = Id<Frame>;

struct Procedure {
    std::string name;
    std::string comment{}; ///< What it was made from.
    FrameId frame{};       ///< If set, it runs on one of these.
    std::vector<Slot> locals{};
    int parameterCount = 0; ///< They are the first locals.
    Operand result{};
    std::vector<Step> body{};
    bool isCold = false;
};

/// What some alternatives hold while they are parsed or, if they are deferred, until all their rules have run.
struct Frame {
    std::string name;
    std::vector<Slot> fields{};
    int words = 0;
    bool releasesLists = false; ///< No list that is made while it is parsed outlives it.

    const agrt::FramePlan* plan = nullptr; ///< Set if it is deferred. Its `run` is null.
    std::vector<ProcedureId> steps{};
};

struct Routine;
using RoutineId = Id<Routine>;

struct Parser {
    enum class Form {
        tokens,   ///< One of `tokens`. It goes `into` a field, or to `after`.
        child,    ///< `routine`, between `before` and `after`. Its node goes `into` a field, and to `after`.
        later,    ///< Passes over `routine`, perhaps by `bracketSteps`, and gives `after` a node that can be visited.
        handOver, ///< `routine` goes on from the frame's own node.
        action,   ///< Matches nothing, and runs `after`.
        sequence,
        choice,
        star,       ///< Its decision has a last branch that ends the loop.
        plus,       ///< The first part, then as `star` with one branch: the second part, if any, and the first again.
        frame,      ///< One part. If the frame is deferred, `after` gets the routine's node.
        classified, ///< One part, which has `roles`.
    };

    static constexpr int ownNode = -2; ///< For `into`: the node that the frame makes.

    Form form = Form::sequence;
    std::vector<agrt::TokenKind> tokens{};
    bool isKnown = false; ///< The decision just before has seen that the next token is one of `tokens`.
    RoutineId routine{};
    agrt::Use use{};
    std::span<const agrt::BracketStep> bracketSteps{};
    int into = absent;
    ProcedureId before{};
    ProcedureId after{};
    agrt::SpanEnd spanEnd = agrt::SpanEnd::unchanged;
    const agrt::Decision* decision = nullptr;
    FrameId frame{};
    agrt::Roles roles{};
    std::vector<Parser> parts{};
};

struct Routine {
    std::string name;
    agrt::Routine info; ///< Its `parse` is null.
    Parser start;
    std::optional<Parser> tails{}; ///< A `star` in which an operator must also beat the operand's level.

    /// At some tokens all its work is done by another routine, which callers may go to at once unless they are
    /// observed.
    struct Shortcut {
        RoutineId to;
        std::span<const std::uint8_t> isTaken; ///< By token.
    };
    Shortcut shortcut{};
};

/// One way to check a program.
struct Checker {
    std::span<const std::uint16_t> attributeWords; ///< By syn attribute: where it lies in a node.
    std::span<const agrt::Precedence> precedences; ///< By token.
    std::vector<Constant> constants;
    std::vector<Slot> globals;
    Numbered<Member> members;
    Numbered<Frame> frames;
    Numbered<Procedure> procedures;
    Numbered<Routine> routines;

    // What the runtime calls; see agrt::Check.
    ProcedureId declareBuiltins;
    ProcedureId defaultOf;
    ProcedureId resetInputs;
    ProcedureId show;
    ProcedureId forEditor; ///< Only if the spec tells an editor anything.
};

struct Program {
    Tables tables;
    agrt::Language language{}; ///< Its `makeCheck` is null.
    /// The fast one and, if the language has one, the exact one that takes over at a cycle.
    std::deque<Checker> checkers;
};

template <class Visit>
void forEachStep(const std::vector<Step>& steps, const Visit& visit) {
    for (const Step& step : steps) {
        visit(step);
        forEachStep(step.body, visit);
        forEachStep(step.otherwise, visit);
    }
}

} // namespace ag::lower
