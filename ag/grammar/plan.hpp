#pragma once

// The grammar as a deterministic parser: left recursion turned into loops, prefixes shared, every choice settled.

#include "ag/model/spec.hpp"

#include <agrt/diagnostics/diagnostic.hpp>
#include <agrt/parse/decision.hpp>

#include <map>

namespace ag::grammar {

/// What the next token leads to in one state of a look-ahead automaton.
struct Verdict {
    enum class Kind {
        fail,   ///< No branch fits. Only in the first state, and only if no branch can be empty.
        branch, ///< Take that branch.
        deeper, ///< Look at one more token, in that state.
        trial,  ///< Try the branches in that list of Decision::trials.
    };
    Kind kind = Kind::fail;
    int index = 0;
    friend bool operator==(const Verdict&, const Verdict&) = default;
};

struct Decision {
    struct Branch {
        bool avoid = false;
        bool greedy = false;       ///< It need not give back what another branch needs.
        int precedence = 0;        ///< Of a tail with a `prec`. The others have that of their first token.
        std::vector<int> starts{}; ///< The tokens that can come next where it is right.
        std::vector<int> follow{}; ///< The tokens that make a match viable in a trial.
        std::vector<agrt::FollowMove> further{}; ///< Reads on past the match, where one token is not enough.
        std::vector<int> unprovedAgainst{};      ///< The branches that may be right where this one is preferred.
    };
    std::vector<std::vector<Verdict>> states; ///< By state, then token. The first state is the start.
    std::vector<std::vector<int>> trials;     ///< In the order to try them. A sole survivor is taken untried.
    std::vector<Branch> branches;
    std::string expected;  ///< For a failure: the description of the nonterminal that it starts, if any.
    int cheapestToken = 0; ///< Starts the shortest way through, for error recovery.
};

/// The level of an operand that takes the precedence of the token just before it.
inline constexpr int previousTokenLevel = -1;

struct Parser {
    enum class Form {
        tokens,   ///< One of `tokens`.
        call,     ///< The routine `index`, as an operand at `level`.
        left,     ///< Matches nothing: the left operand, which is already parsed, becomes the occurrence.
        sequence, ///< Perhaps empty.
        choice,   ///< Decision `index` picks one of the parts.
        star,     ///< Decision `index` has a branch for each part and a last one that ends the loop.
        plus,     ///< The first part, then as `star` with one branch: the second part, if any, and the first again.
        frame,    ///< One part, which holds the alternatives of Plan::frames[index].
        item,     ///< Matches nothing: item `index` of `production` starts here. Only in a production's own stretch.
        finish,   ///< Matches nothing: `production` is complete.
    };
    Form form = Form::sequence;
    int index = absent;
    std::vector<int> tokens{};
    int level = 0;
    int production = absent; ///< With `occurrence`, what is matched. In a shared prefix, the first that shares it.
    int occurrence = absent;
    std::vector<Parser> parts{};
};

/// Its `index` is that of a decision.
inline bool isDecision(const Parser& parser) {
    return parser.form == Parser::Form::choice || parser.form == Parser::Form::star ||
           parser.form == Parser::Form::plus;
}

/// One X3 rule. Routine n parses nonterminal n; the rest are the halves of nonterminals inlined into left recursion,
/// and copies for callers after which other things can follow. Copies share their frames, but not their decisions.
struct Routine {
    std::string name;
    int nonterminal = 0;
    Parser start;
    /// A `star` of left-recursive alternatives. A token with a precedence must also beat the operand's level.
    std::optional<Parser> tails{};
    bool takesLeft = false; ///< Its caller hands over the left operand, for its `left` parsers or its own first call.
    bool recursive = false; ///< It can reach itself.
    int original = 0;       ///< The routine that it is a copy of, or else its own index.
    agrt::Roles roles{};
    int head = absent; ///< The nonterminal that holds the loop of its left recursion, if it has one.
};

/// The productions that share a prefix, and so the storage of its occurrences.
struct Frame {
    std::vector<int> productions;
};

struct Plan {
    std::vector<Routine> routines;
    std::vector<Decision> decisions;
    std::vector<Frame> frames;
    std::vector<int> classes; ///< The tokens that a classified name can be.
    /// By production and occurrence: the production that the parsers name for it, which differs in a shared prefix.
    /// Shared occurrences have the same number in every production that shares them.
    std::vector<std::vector<int>> owners;

    // The end of a deferred child can often be found by counting brackets, without parsing it.
    std::vector<int> nesting;                  ///< By token: 1 if it opens a bracket, -1 if it closes one.
    std::vector<std::vector<int>> outerTokens; ///< By routine: those that it can match outside all brackets.
    /// By production and occurrence: none of its outer tokens can follow it, so the first other one ends it.
    std::map<std::pair<int, int>, bool> endsByCounting;
};

/// The level counts from 1; 0 is none.
agrt::Precedence precedenceAt(const Spec& spec, int level);
/// A later piece of a split token has the level of the whole.
int levelOfToken(const Spec& spec, int token);

/// Tables grow with the square of a grammar's size, in alternatives and symbols.
inline constexpr int maxGrammarSize = 8000;

/// In place of a count of sharable items: the production is deferred, and has a frame to itself.
inline constexpr int deferredProduction = -1;

/// `sharable` gives, by production, how many leading items may be shared with other alternatives. The plan is of no use
/// if this adds errors.
Plan planParser(const Spec& spec, const std::vector<int>& sharable, agrt::Diagnostics& diagnostics);

} // namespace ag::grammar
