#include "ag/lexer/rules.hpp"

#include "ag/codes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ag::lexer {
namespace {

using agrt::Match;

bool precedes(const Location& a, const Location& b) { return a.source == b.source && a.span.begin < b.span.begin; }

class Collector {
public:
    Collector(const Spec& spec, agrt::Diagnostics& diagnostics) : spec_(spec), diagnostics_(diagnostics) {}

    Rules collect() {
        const std::vector<Mode>& modes = spec_.scanning.modes;
        result_.modes.resize(modes.size());
        // A mode's own rules beat those of its base.
        std::vector<int> order(modes.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{}, [&](int mode) { return lineageOf(mode).size(); });
        for (const int mode : order) addMode(mode);
        for (const int mode : order) addRunOnKeywords(mode);
        const std::vector<std::vector<int>> own = result_.modes;
        for (const int mode : order)
            for (int base = modes[mode].base; base != absent; base = modes[base].base)
                result_.modes[mode].insert(result_.modes[mode].end(), own[base].begin(), own[base].end());
        return std::move(result_);
    }

private:
    [[nodiscard]] std::vector<int> lineageOf(int mode) const {
        std::vector<int> lineage;
        for (; mode != absent; mode = spec_.scanning.modes[mode].base) lineage.push_back(mode);
        return lineage;
    }

    void addMode(int mode) {
        mode_ = mode;
        for (const Skip& skip : spec_.skips) {
            if (skip.mode != mode) continue;
            if (skip.closer.empty())
                skipPatterns_.push_back(&skip);
            else
                addComment(skip);
        }
        for (const Token& token : spec_.tokens)
            if (auto rule = ruleFor(token, Token::Form::literal)) add(*rule, spelling(token));
        for (const Token& token : spec_.tokens) {
            const std::optional<Rule> rule = ruleFor(token, Token::Form::pattern);
            if (!rule) continue;
            addSkips([&](const Skip* skip) { return precedes(skip->where, token.where); });
            addPattern(*rule, token.pattern);
        }
        addSkips([](const Skip*) { return true; });
    }

    /// A keyword and one more letter, which is invalid unless it is something else: `publics` in `publicstatic`.
    void addRunOnKeywords(int mode) {
        mode_ = mode;
        std::vector<Regex> keywords;
        Location where;
        for (const Token& token : spec_.tokens) {
            if (!isKeyword(token) || token.name.size() == 1 || !ruleFor(token, Token::Form::literal)) continue;
            keywords.push_back(spelling(token));
            where = token.where;
        }
        if (keywords.empty()) return;
        const Regex letter = Regex::oneOf(byteRange('a', 'z') | byteRange('A', 'Z'));
        add({"this keyword", {agrt::invalidToken, Match::token}, where, {}, Sequel::restOfWord},
            Regex::sequence({Regex::choice(std::move(keywords)), letter}));
    }

    [[nodiscard]] Regex spelling(const Token& literal) const {
        return spec_.scanning.ignoresCase ? Regex::inAnyCase(literal.name) : Regex::literal(literal.name);
    }

    /// Nothing unless the token has that form and is in the mode.
    [[nodiscard]] std::optional<Rule> ruleFor(const Token& token, Token::Form form) const {
        const auto kind = static_cast<agrt::TokenKind>(&token - spec_.tokens.data());
        const auto& guests = spec_.scanning.modes[mode_].guests;
        const auto guest = std::ranges::find(guests, kind, &Mode::Guest::token);
        if (token.form != form || (guest == guests.end() && token.mode != mode_)) return std::nullopt;
        Rule rule{fmt::format("the {} '{}'", form == Token::Form::literal ? "literal" : "token", token.name),
                  {kind, Match::token, token.isName},
                  token.where,
                  guest != guests.end() ? guest->action : token.action};
        if (!token.laterPieces.empty()) rule.sequel = Sequel::pieces;
        for (const BalancedSkip& skip : spec_.scanning.balancedSkips)
            if (skip.token == kind) std::tie(rule.sequel, rule.words) = std::pair(Sequel::brackets, skip.words);
        return rule;
    }

    void addComment(const Skip& skip) {
        const Delimiters delimiters{skip.pattern, skip.closer};
        const auto known = std::ranges::find(result_.comments, delimiters);
        const Match match{static_cast<agrt::TokenKind>(known - result_.comments.begin()), Match::opener};
        if (known == result_.comments.end()) result_.comments.push_back(delimiters);
        add({fmt::format("the comment opener '{}'", skip.pattern), match, skip.where}, Regex::literal(skip.pattern));
    }

    void addSkips(auto isDue) {
        for (const Skip* skip : skipPatterns_)
            if (isDue(skip))
                addPattern({skip->action.change == agrt::ModeChange::region ? "the region" : "the skip pattern",
                            {0, Match::skip},
                            skip->where,
                            skip->action},
                           skip->pattern);
        std::erase_if(skipPatterns_, isDue);
    }

    void addPattern(Rule rule, std::string_view text) {
        try {
            Pattern pattern = parsePattern(text);
            rule.groups = pattern.groups;
            checkNaming(rule);
            const std::size_t first = result_.rules.size();
            for (Branch& branch : pattern.branches) {
                rule.anchor = branch.anchor;
                rule.closer = branch.closer;
                rule.ahead = std::move(branch.ahead);
                rule.sequel = branch.closer ? Sequel::closer : Sequel::none;
                if (!add(rule, std::move(branch.regex))) return;
                result_.rules.back().first = static_cast<int>(first);
            }
        } catch (const BadPattern& bad) {
            const std::uint32_t base = rule.where.span.begin;
            const Location where{rule.where.source, {base + bad.span.begin, base + bad.span.end}};
            diagnostics_.push_back({where, bad.code, bad.message});
        }
    }

    void checkNaming(const Rule& rule) {
        if (rule.match.form != Match::token) return;
        const TokenNaming& naming = spec_.tokens[rule.match.kind].naming;
        if (!naming.group.empty() && std::ranges::count(rule.groups, naming.group) == 0)
            diagnostics_.push_back({naming.where, SpecCode("unknown-name"),
                                    fmt::format("the pattern has no group (?<{}>...)", naming.group)});
    }

    bool add(const Rule& rule, Regex regex) {
        if (regex.matchesEmpty()) {
            diagnostics_.push_back({rule.where, SpecCode("empty-token"),
                                    rule.title + " can match nothing, but a match needs at least one character"});
            return false;
        }
        const auto index = static_cast<int>(result_.rules.size());
        result_.rules.emplace_back(rule).first = index;
        result_.regexes.push_back(std::move(regex));
        result_.modes[mode_].push_back(index);
        return true;
    }

    const Spec& spec_;
    agrt::Diagnostics& diagnostics_;
    std::vector<const Skip*> skipPatterns_; ///< Those that have no place yet.
    int mode_ = mainMode;                   ///< The one whose rules are being added.
    Rules result_;
};

} // namespace

bool Rule::isReadableSkip() const {
    return match.form == Match::skip && !closer && !std::ranges::all_of(groups, &std::string::empty);
}

Rules collectRules(const Spec& spec, agrt::Diagnostics& diagnostics) { return Collector(spec, diagnostics).collect(); }

} // namespace ag::lexer
