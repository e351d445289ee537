#include "ag/lexer/stream.hpp"

#include "ag/lexer/limits.hpp"

#include <agrt/text/utf8.hpp>

#include <limits>
#include <map>

namespace ag::lexer {
namespace {

using agrt::LexState;
using agrt::Match;

// States follow the usual nested comments. Past these bounds the scanner is stuck, and counts for itself.
constexpr int followedComments = 8;
constexpr int followedDepth = 4;
constexpr std::size_t followedDelimiterBytes = 32;
static_assert(maxLexerStates + followedComments * followedDepth * (followedDelimiterBytes + 1) + 256 <
              std::numeric_limits<std::int16_t>::max());

/// Ordered as agrt::Lexicon numbers its states.
struct State {
    enum class Run { inside, comment, skipEntry, entry, stuck };
    Run run = Run::stuck;
    int index = 0;         ///< Of a DFA state or a comment.
    int depth = 0;         ///< 0 just after the last closer.
    std::string pending{}; ///< The last bytes of the comment, if they may yet become a delimiter.

    friend auto operator<=>(const State&, const State&) = default;
};
using Run = State::Run;

class Joiner {
public:
    Joiner(const Dfa& dfa, std::span<const Match> matches, Automaton& result)
        : dfa_(dfa), matches_(matches), result_(result) {}

    std::vector<LexState> build() {
        const std::vector<unsigned char> samples = classifyBytes();
        findPathsToTokens(samples);
        explore(samples);
        for (auto& [state, row] : rows_) {
            row.number = static_cast<LexState>(result_.matches.size());
            result_.matches.push_back(matchAt(state));
            result_.firstInComment += state.run < Run::comment;
            result_.firstEntry += state.run < Run::skipEntry;
            result_.skipEntries += state.run == Run::skipEntry;
        }
        storeColumns(samples.size());
        std::vector<LexState> starts;
        for (std::size_t mode = 0; mode < dfa_.starts.size(); ++mode) starts.push_back(rows_.at(startOf(mode)).number);
        return starts;
    }

private:
    struct Row {
        std::vector<const Row*> targets; ///< One for each class.
        LexState number = 0;
    };

    [[nodiscard]] State startOf(std::size_t mode) const {
        return mode == 0 ? State{} : State{Run::inside, dfa_.starts[mode]};
    }

    /// Gives the bytes of delimiters classes of their own, and returns a byte of each class.
    std::vector<unsigned char> classifyBytes() {
        std::array<int, 256> keys = dfa_.byteClasses;
        for (const Delimiters& comment : result_.comments)
            for (const unsigned char byte : comment.opener + comment.closer) keys[byte] = 256 + byte;
        std::map<int, std::uint8_t> classes;
        std::vector<unsigned char> samples;
        for (int byte = 0; byte < 256; ++byte) {
            const auto [entry, isNew] = classes.try_emplace(keys[byte], samples.size());
            if (isNew) samples.push_back(byte);
            result_.byteClasses.push_back(entry->second);
        }
        return samples;
    }

    void findPathsToTokens(std::span<const unsigned char> samples) {
        std::vector<std::vector<int>> sources(matches_.size());
        std::vector<int> pending;
        for (int state = 0; state < std::ssize(matches_); ++state) {
            if (matches_[state].form == Match::token || matches_[state].form == Match::special)
                pending.push_back(state);
            for (const unsigned char byte : samples)
                if (const int next = dfa_.next(state, byte); next != Dfa::dead) sources[next].push_back(state);
        }
        leadsToToken_.resize(matches_.size());
        while (!pending.empty()) {
            const int state = pending.back();
            pending.pop_back();
            if (leadsToToken_[state]) continue;
            leadsToToken_[state] = true;
            pending.insert(pending.end(), sources[state].begin(), sources[state].end());
        }
    }

    void explore(std::span<const unsigned char> samples) {
        std::vector<decltype(rows_)::iterator> pending;
        for (std::size_t mode = 0; mode < dfa_.starts.size(); ++mode)
            if (const auto [start, isNew] = rows_.try_emplace(startOf(mode)); isNew) pending.push_back(start);
        while (!pending.empty()) {
            auto& [state, row] = *pending.back();
            pending.pop_back();
            for (const unsigned char byte : samples) {
                const auto [target, isNew] = rows_.try_emplace(step(state, byte));
                if (isNew) pending.push_back(target);
                row.targets.push_back(&target->second);
            }
        }
    }

    /// Classes that minimizing has made alike share a column.
    void storeColumns(std::size_t classCount) {
        std::map<std::vector<LexState>, std::uint8_t> columns;
        std::vector<std::uint8_t> columnOfClass;
        for (std::size_t byteClass = 0; byteClass < classCount; ++byteClass) {
            std::vector<LexState> column;
            for (const auto& [state, row] : rows_) column.push_back(row.targets[byteClass]->number);
            const auto [entry, isNew] = columns.try_emplace(column, columns.size());
            if (isNew) result_.transitions.insert(result_.transitions.end(), column.begin(), column.end());
            columnOfClass.push_back(entry->second);
        }
        for (std::uint8_t& byteClass : result_.byteClasses) byteClass = columnOfClass[byteClass];
    }

    [[nodiscard]] Match matchAt(const State& state) const {
        if (state.run == Run::comment) return {0, state.depth == 0 ? Match::skip : Match::none};
        return state.run == Run::stuck ? Match{} : matches_[state.index];
    }

    [[nodiscard]] State step(const State& state, unsigned char byte) const {
        if (state.run == Run::stuck) return enter(byte);
        if (state.run == Run::comment) return state.depth == 0 ? enter(byte) : stepInComment(state, byte);
        if (const int next = dfa_.next(state.index, byte); next != Dfa::dead) return {Run::inside, next};
        const Match match = matchAt(state);
        if (match.form == Match::special) return {};
        // Only the scanner can tell whether a continuation byte is a stray, or the match would split a character.
        if (match.form == Match::none || agrt::continuesCharacter(static_cast<char>(byte))) return {};
        return match.form == Match::opener ? stepInComment({Run::comment, match.kind, 1}, byte) : enter(byte);
    }

    [[nodiscard]] State enter(unsigned char byte) const {
        const int next = dfa_.next(dfa_.starts.front(), byte);
        return next == Dfa::dead ? State{} : State{leadsToToken_[next] ? Run::entry : Run::skipEntry, next};
    }

    [[nodiscard]] State stepInComment(State state, unsigned char byte) const {
        const auto& [opener, closer] = result_.comments[state.index];
        if (state.index >= followedComments || opener.size() + closer.size() > followedDelimiterBytes) return {};
        std::string& pending = state.pending;
        pending += static_cast<char>(byte);
        const auto mayBecome = [&](const std::string& whole) { return whole != pending && whole.starts_with(pending); };
        while (state.depth > 0 && !mayBecome(closer)) {
            const bool closes = pending.starts_with(closer);
            if (!closes && mayBecome(opener)) break;
            const bool opens = !closes && pending.starts_with(opener);
            state.depth += opens - closes;
            pending.erase(0, closes ? closer.size() : opens ? opener.size() : 1);
        }
        const bool overran = state.depth == 0 && !pending.empty();
        return overran || state.depth > followedDepth ? State{} : state;
    }

    const Dfa& dfa_;
    std::span<const Match> matches_;
    std::vector<bool> leadsToToken_; ///< For each DFA state.
    std::map<State, Row> rows_;
    Automaton& result_;
};

} // namespace

std::vector<LexState> joinMatches(const Dfa& dfa, std::span<const Match> matches, Automaton& automaton) {
    return Joiner(dfa, matches, automaton).build();
}

} // namespace ag::lexer
