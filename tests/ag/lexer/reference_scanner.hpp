#pragma once

#include "ag/lexer/rules.hpp"

#include <agrt/text/utf8.hpp>

#include <map>
#include <set>

namespace ag::test {

/// Scans by trying each rule's expression at each position, with no automaton.
class ReferenceScanner {
public:
    ReferenceScanner(const lexer::Rules& rules, std::string_view text) : rules_(rules), text_(text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            const auto lead = static_cast<unsigned char>(text[i]);
            int missing = lead < 0xC0 || lead >= 0xF8 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
            for (; missing > 0 && continuesAt(i + 1); --missing) insideCharacter_.insert(++i);
        }
    }

    std::vector<agrt::Lexeme> scan() {
        for (std::uint32_t position = 0; position < text_.size();) position = matchAt(position);
        add(agrt::endOfFile, text_.size(), text_.size());
        return tokens_;
    }

private:
    using Form = lexer::Regex::Form;
    using Ends = std::set<std::uint32_t>;

    [[nodiscard]] bool continuesAt(std::size_t i) const {
        return i < text_.size() && agrt::continuesCharacter(text_[i]);
    }

    Ends after(const lexer::Regex& regex, Ends from) {
        Ends ends;
        if (from.empty()) return ends;
        switch (regex.form) {
        case Form::byte:
            for (const std::uint32_t i : from)
                if (i < text_.size() && regex.bytes[static_cast<unsigned char>(text_[i])]) ends.insert(i + 1);
            if (!ends.empty()) farthest_ = std::max(farthest_, *ends.rbegin());
            return ends;
        case Form::characterEnd: std::erase_if(from, [&](std::uint32_t i) { return continuesAt(i); }); return from;
        case Form::shortest: throw std::logic_error("the reference has no shortest match");
        case Form::group:
        case Form::sequence:
            for (const lexer::Regex& part : regex.parts) from = after(part, std::move(from));
            return from;
        case Form::choice:
            for (const lexer::Regex& part : regex.parts) ends.merge(after(part, from));
            return ends;
        case Form::repeat: break;
        }
        for (int count = 0; !from.empty(); ++count) {
            if (count >= regex.min) std::erase_if(from, [&](std::uint32_t i) { return !ends.insert(i).second; });
            if (count == regex.max) break;
            from = after(regex.parts.front(), std::move(from));
        }
        return ends;
    }

    std::uint32_t matchAt(std::uint32_t begin) {
        agrt::Match best;
        std::uint32_t end = begin;
        farthest_ = begin + 1;
        for (std::size_t rule = 0; rule < rules_.rules.size(); ++rule) {
            for (const std::uint32_t candidate : after(rules_.regexes[rule], {begin})) {
                if (candidate <= end || insideCharacter_.contains(candidate)) continue;
                best = rules_.rules[rule].match;
                end = candidate;
            }
        }
        if (best.form == agrt::Match::opener) return skipComment(rules_.comments[best.kind], begin, end);
        // Only a keyword that runs on is an invalid token by a rule.
        while (best.kind == agrt::invalidToken && end < text_.size() &&
               (std::isalnum(static_cast<unsigned char>(text_[end])) || text_[end] == '_'))
            ++end;
        if (best.form == agrt::Match::none) {
            best = {agrt::invalidToken, agrt::Match::token};
            for (end = farthest_; insideCharacter_.contains(end);) ++end;
        }
        if (best.form == agrt::Match::token) add(best.kind, begin, end);
        if (best.isName)
            tokens_.back().name = names_.emplace(text_.substr(begin, end - begin), names_.size() + 1).first->second;
        return end;
    }

    std::uint32_t skipComment(const lexer::Delimiters& comment, std::uint32_t begin, std::uint32_t openerEnd) {
        std::uint32_t position = openerEnd;
        int depth = 1;
        while (depth > 0 && position < text_.size()) {
            const bool closes = text_.substr(position).starts_with(comment.closer);
            const bool opens = !closes && text_.substr(position).starts_with(comment.opener);
            depth += opens - closes;
            position += closes ? comment.closer.size() : opens ? comment.opener.size() : 1;
        }
        if (depth > 0) add(agrt::invalidToken, begin, openerEnd);
        return position;
    }

    void add(agrt::TokenKind kind, std::uint32_t begin, std::uint32_t end) {
        tokens_.push_back({{begin, end}, 0, kind});
    }

    const lexer::Rules& rules_;
    std::string_view text_;
    std::set<std::size_t> insideCharacter_;
    std::uint32_t farthest_ = 0;
    std::map<std::string_view, agrt::NameId> names_;
    std::vector<agrt::Lexeme> tokens_;
};

} // namespace ag::test
