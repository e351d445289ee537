// A Decision as a chain of tests on the token's kind. The processor often guesses a decision wrong, and it finds that
// out sooner from a constant than from a table and the jump after it.
#pragma once

#include <agrt/parse/deciding.hpp>

#include <array>
#include <bit>

namespace agrt {

/// The kinds of token that lead to one verdict.
struct TokenTest {
    static constexpr unsigned maxKinds = 128;

    unsigned verdict = 0;
    std::uint64_t low = 0;  ///< A bit for each of the first 64 kinds,
    std::uint64_t high = 0; ///< and for each of the others.
};

/// The tests for one state of a Decision.
struct TokenTests {
    /// More would be slower than the table.
    static constexpr std::size_t most = 20;

    std::array<TokenTest, most> items{};
    std::size_t count = 0;
    bool leavesFailure = false; ///< A token that passes no test is an error.
    bool leavesToTable = false; ///< Or only the table can tell.

    /// They are in the order of their first kinds. That puts names and numbers, the most frequent, before keywords.
    constexpr TokenTests(const Decision& table, unsigned state) {
        leavesToTable = table.tokenKinds > TokenTest::maxKinds;
        for (unsigned i = 0; i < table.tokenKinds && table.tokenKinds <= TokenTest::maxKinds; ++i) {
            const unsigned kind = (i + firstSpecToken) % table.tokenKinds;
            const unsigned verdict = table.verdicts[state * table.tokenKinds + kind];
            if (verdict == Decision::fail)
                leavesFailure = true;
            else if ((verdict & Decision::trial) != 0 || ((verdict & Decision::deeper) != 0 && state != 0))
                leavesToTable = true;
            else
                add(verdict, kind);
        }
    }

private:
    constexpr void add(unsigned verdict, unsigned kind) {
        std::size_t index = 0;
        while (index < count && items[index].verdict != verdict) ++index;
        if (index == most) return void(leavesToTable = true);
        count = std::max(count, index + 1);
        items[index].verdict = verdict;
        (kind < 64 ? items[index].low : items[index].high) |= std::uint64_t{1} << kind % 64;
    }
};

template <const Decision& Table, unsigned State>
inline constexpr TokenTests testsIn(Table, State);

template <std::uint64_t Low, std::uint64_t High, bool HasFewKinds>
bool isAmong(unsigned kind) {
    if constexpr (std::popcount(Low) + std::popcount(High) == 1)
        return kind == (Low != 0 ? std::countr_zero(Low) : 64U + std::countr_zero(High));
    else
        return ((HasFewKinds || kind < 64 ? Low : High) >> kind % 64 & 1U) != 0;
}

/// Sets the branch, or gives false if the tests do not settle it. They read two tokens at most. The tokens may move.
template <const Decision& Table, unsigned State = 0, std::size_t Index = 0>
bool decideByTests(unsigned& branch, Input& input, const Lexeme*& first, [[maybe_unused]] unsigned kind) {
    constexpr const TokenTests& tests = testsIn<Table, State>;
    if constexpr (Index == tests.count) {
        return false;
    } else {
        constexpr TokenTest test = tests.items[Index];
        if constexpr (Index + 1 < tests.count || tests.leavesFailure || tests.leavesToTable)
            if (!isAmong<test.low, test.high, Table.tokenKinds <= 64>(kind))
                return decideByTests<Table, State, Index + 1>(branch, input, first, kind);
        if constexpr ((test.verdict & Decision::deeper) != 0) {
            const unsigned second = input.peek(first, 1);
            return decideByTests<Table, test.verdict & Decision::indexMask>(branch, input, first, second);
        }
        branch = test.verdict;
        return true;
    }
}

} // namespace agrt
