#include "ag/lexer/dump.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace ag::lexer {
namespace {

/// As it would stand between the brackets of a pattern.
std::string spellByte(unsigned byte) {
    if (byte == '\n') return "\\n";
    if (byte == '\t') return "\\t";
    if (byte < ' ' || byte > '~') return fmt::format("\\x{:02x}", byte);
    const auto character = static_cast<char>(byte);
    return std::string(std::string_view("\\]-^").find(character) != std::string_view::npos ? "\\" : "") + character;
}

class Dumper {
public:
    Dumper(const Spec& spec, const Automaton& automaton) : spec_(spec), view_(automaton), lexicon_(view_.lexicon()) {}

    [[nodiscard]] std::string states() const {
        std::string text = "start\n" + moves(lexicon_.stuck(), true);
        for (agrt::LexState state = 0; state < lexicon_.stuck(); ++state) {
            const bool startsMode = std::ranges::any_of(
                lexicon_.rules, [&](const agrt::LexRule& rule) { return entersMode(rule) && rule.mode == state; });
            const bool inComment = state >= lexicon_.firstInComment && state < lexicon_.firstEntry;
            const std::string what = startsMode  ? "starts a mode"
                                     : inComment ? "in a nested comment"
                                                 : describe(lexicon_.matches[state]);
            text += fmt::format("{}{}{}\n{}", state, what.empty() ? "" : ": ", what, moves(state, startsMode));
        }
        return text;
    }

private:
    static bool entersMode(const agrt::LexRule& rule) {
        return rule.change != agrt::ModeChange::none && rule.change != agrt::ModeChange::pop;
    }

    [[nodiscard]] std::string describe(agrt::Match match) const {
        switch (match.form) {
        case agrt::Match::none: return "";
        case agrt::Match::skip: return "skip";
        case agrt::Match::opener: return "opens a nested comment";
        case agrt::Match::token: {
            const Token& token = spec_.tokens[match.kind];
            return token.form == Token::Form::literal ? '\'' + token.name + '\'' : token.name;
        }
        case agrt::Match::special: break;
        }
        std::string choices;
        for (const std::uint16_t* rule = &lexicon_.choices[match.kind]; *rule != agrt::noRule; ++rule)
            choices += (choices.empty() ? "" : ", or else ") + describe(lexicon_.rules[*rule]);
        return choices;
    }

    [[nodiscard]] std::string describe(const agrt::LexRule& rule) const {
        const bool runsOn = rule.sequel == agrt::LexRule::Sequel::restOfWord;
        std::string text = runsOn ? "a keyword that runs on" : describe(rule.match);
        if (rule.anchor != agrt::Anchor::anywhere) text += " if anchored";
        if (rule.ahead.pattern != agrt::noStep) text += " by look-ahead";
        if (rule.change == agrt::ModeChange::pop) text += " and leaves its mode";
        if (entersMode(rule))
            text += " and enters " + (rule.mode == lexicon_.stuck() ? "start" : std::to_string(rule.mode));
        return text;
    }

    /// A move to a state from `firstEntry` on begins the next match, so only a start state shows those.
    [[nodiscard]] std::string moves(agrt::LexState state, bool isStart) const {
        constexpr unsigned bytes = 256;
        const auto target = [&](unsigned byte) { return lexicon_.column(static_cast<unsigned char>(byte))[state]; };
        std::map<agrt::LexState, std::string> ranges;
        for (unsigned first = 0, end = 0; first < bytes; first = end) {
            while (end < bytes && target(end) == target(first)) ++end;
            if (target(first) >= (isStart ? lexicon_.stuck() : lexicon_.firstEntry)) continue;
            ranges[target(first)] +=
                spellByte(first) + (end - first > 2 ? "-" : "") + (end - first > 1 ? spellByte(end - 1) : "");
        }
        std::string text;
        for (const auto& [next, range] : ranges) text += fmt::format("  [{}] -> {}\n", range, next);
        return text;
    }

    const Spec& spec_;
    LexiconView view_;
    const agrt::Lexicon& lexicon_;
};

} // namespace

std::string dump(const Spec& spec, const Automaton& automaton) { return Dumper(spec, automaton).states(); }

} // namespace ag::lexer
