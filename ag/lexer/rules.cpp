#include "ag/lexer/rules.hpp"

#include "ag/lexer/parse_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ag::lexer {
namespace {

using agrt::Match;

bool precedes(const Location& a, const Location& b) { return a.source == b.source && a.span.begin < b.span.begin; }

class Collector {
public:
    Collector(const Spec& spec, agrt::Diagnostics& diagnostics) : spec_(spec), diagnostics_(diagnostics) {}

    Rules collect() {
        for (const Skip& skip : spec_.skips) {
            if (skip.closer.empty())
                skipPatterns_.push_back(&skip);
            else
                addComment(skip);
        }
        for (const Token& token : spec_.tokens)
            if (token.form == Token::Form::literal) add(ruleFor(token, "literal"), Regex::literal(token.name));
        for (const Token& token : spec_.tokens) {
            if (token.form != Token::Form::pattern) continue;
            addSkips([&](const Skip* skip) { return precedes(skip->where, token.where); });
            addPattern(ruleFor(token, "token"), token.pattern);
        }
        addSkips([](const Skip*) { return true; });
        return std::move(result_);
    }

private:
    [[nodiscard]] Rule ruleFor(const Token& token, std::string_view noun) const {
        const auto kind = static_cast<agrt::TokenKind>(&token - spec_.tokens.data());
        return {fmt::format("the {} '{}'", noun, token.name), {kind, Match::token, token.isName}, token.where};
    }

    void addComment(const Skip& skip) {
        const Delimiters delimiters{skip.pattern, skip.closer};
        if (std::ranges::count(result_.comments, delimiters) != 0) return;
        const Match match{static_cast<agrt::TokenKind>(result_.comments.size()), Match::opener};
        result_.comments.push_back(delimiters);
        add({fmt::format("the comment opener '{}'", skip.pattern), match, skip.where}, Regex::literal(skip.pattern));
    }

    void addSkips(auto isDue) {
        for (const Skip* skip : skipPatterns_)
            if (isDue(skip)) addPattern({"the skip pattern", {0, Match::skip}, skip->where}, skip->pattern);
        std::erase_if(skipPatterns_, isDue);
    }

    void addPattern(const Rule& rule, std::string_view pattern) {
        try {
            add(rule, parsePattern(pattern));
        } catch (const BadPattern& bad) {
            const std::uint32_t base = rule.where.span.begin;
            const Location where{rule.where.source, {base + bad.span.begin, base + bad.span.end}};
            diagnostics_.push_back({where, bad.code, bad.message});
        }
    }

    void add(const Rule& rule, Regex regex) {
        if (regex.matchesEmpty()) {
            diagnostics_.push_back({rule.where, "empty-token",
                                    rule.title + " can match nothing, but a match needs at least one character"});
            return;
        }
        result_.rules.push_back(rule);
        result_.regexes.push_back(std::move(regex));
    }

    const Spec& spec_;
    agrt::Diagnostics& diagnostics_;
    std::vector<const Skip*> skipPatterns_; ///< Those that have no place yet.
    Rules result_;
};

} // namespace

Rules collectRules(const Spec& spec, agrt::Diagnostics& diagnostics) { return Collector(spec, diagnostics).collect(); }

} // namespace ag::lexer
