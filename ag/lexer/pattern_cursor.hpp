#pragma once

#include "ag/codes.hpp"

#include <agrt/text/span.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace ag::lexer {

/// The span counts from the start of the pattern.
struct BadPattern {
    agrt::Span span;
    std::string message;
    SpecCode code = "pattern";
};

/// A position in the text of a pattern.
class PatternCursor {
public:
    explicit PatternCursor(std::string_view pattern) : pattern_(pattern) {}

    [[nodiscard]] std::uint32_t position() const { return position_; }
    [[nodiscard]] std::string_view rest() const { return pattern_.substr(position_); }
    [[nodiscard]] std::string_view since(std::uint32_t begin) const {
        return pattern_.substr(begin, position_ - begin);
    }
    [[nodiscard]] bool atEnd() const { return rest().empty(); }
    [[nodiscard]] bool seesOneOf(std::string_view bytes) const {
        return !atEnd() && bytes.find(rest().front()) != std::string_view::npos;
    }

    void advance(std::size_t count) { position_ += count; }
    bool take(std::string_view text) {
        const bool found = rest().starts_with(text);
        if (found) advance(text.size());
        return found;
    }
    std::string_view takeWhile(std::string_view bytes, std::size_t atMost = std::string_view::npos) {
        const std::string_view run = rest().substr(0, std::min(atMost, rest().find_first_not_of(bytes)));
        advance(run.size());
        return run;
    }

    /// Blames the text from `begin` to here.
    [[noreturn]] void fail(std::uint32_t begin, std::string message, SpecCode code = "pattern") const {
        throw BadPattern{{begin, position_}, std::move(message), code};
    }

private:
    std::string_view pattern_;
    std::uint32_t position_ = 0;
};

} // namespace ag::lexer
