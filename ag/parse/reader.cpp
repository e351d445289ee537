#include "ag/parse/reader.hpp"

#include "ag/codes.hpp"
#include "ag/parse/limits.hpp"
#include "ag/parse/recovery.hpp"

#include <fmt/format.h>

#include <utility>

namespace ag::parse {
namespace {

std::string describe(const Lexeme& lexeme) {
    constexpr std::size_t maxQuoteLength = 40;
    if (lexeme.kind == Lexeme::Kind::end) return "the end of the file";
    if (lexeme.is("\"")) return "a string";
    if (lexeme.kind == Lexeme::Kind::program) return "a program";
    if (lexeme.kind == Lexeme::Kind::literal)
        return lexeme.text.size() > maxQuoteLength ? "a literal" : fmt::format("the literal {}", lexeme.text);
    if (const auto byte = static_cast<unsigned char>(lexeme.text.front()); byte < ' ' || byte == 0x7F)
        return fmt::format("the control character U+{:04X}", byte);
    return fmt::format("'{}{}'", lexeme.text.substr(0, maxQuoteLength),
                       lexeme.text.size() > maxQuoteLength ? "..." : "");
}

std::string listChoices(const std::vector<std::string>& choices) {
    std::string list;
    for (const auto& choice : choices) {
        if (!list.empty()) list += &choice == &choices.back() ? " or " : ", ";
        list += choice;
    }
    return list;
}

} // namespace

Reader::Reader(const agrt::Source& source, agrt::Diagnostics& diagnostics)
    : source_(source), text_(source.text()), diagnostics_(diagnostics), next_(scan(text_, 0)) {}

Lexeme Reader::peek(int ahead) const {
    auto lexeme = next_;
    while (ahead-- > 0) lexeme = scan(text_, lexeme.span.end);
    return lexeme;
}

void Reader::moveTo(std::uint32_t offset) {
    offset_ = offset;
    next_ = scan(text_, offset);
    expected_.clear();
}

void Reader::moveToText(std::uint32_t offset) {
    offset_ = offset;
    next_ = {Lexeme::Kind::punctuation, {offset, offset + 1}, text_.substr(offset, 1)};
    expected_.clear();
}

syntax::Word Reader::take(Span span) {
    moveTo(span.end);
    return {std::string(source_.text(span)), at(span)};
}

void Reader::expect(std::string what) {
    if (std::find(expected_.begin(), expected_.end(), what) == expected_.end()) expected_.push_back(std::move(what));
}

void Reader::fail(Span span, std::string message, SpecCode code) { fail({at(span), code, std::move(message)}); }

void Reader::fail(agrt::Diagnostic diagnostic) {
    if (!failure_) failure_ = std::move(diagnostic);
}

void Reader::report(Span span, std::string message) { report({at(span), "syntax", std::move(message)}); }

void Reader::report(agrt::Diagnostic diagnostic) {
    if (++errors_ <= maxSpecSyntaxErrors) {
        diagnostics_.push_back(std::move(diagnostic));
    } else if (errors_ == maxSpecSyntaxErrors + 1) {
        diagnostics_.push_back({diagnostic.where, SpecCode("limit"),
                                fmt::format("stopping at the limit of {} syntax errors", maxSpecSyntaxErrors)});
    }
}

agrt::Diagnostic Reader::unexpected() const {
    const auto begin = next_.span.begin;
    if (next_.kind == Lexeme::Kind::openComment) return {at({begin, begin + 2}), "syntax", "this comment never ends"};
    if (next_.kind == Lexeme::Kind::openProgram) return {at({begin, begin + 1}), "syntax", "this program never ends"};
    if (next_.kind == Lexeme::Kind::openLiteral)
        return {at(next_.span), "syntax", "this literal does not end on its line"};
    return {at(next_.span), "syntax", fmt::format("expected {}, found {}", listChoices(expected_), describe(next_))};
}

void Reader::recover(Unit unit, std::uint32_t begin) {
    auto diagnostic = failure_ ? *std::exchange(failure_, std::nullopt) : unexpected();
    if (diagnostic.where.span.begin != explained_) report(std::move(diagnostic));
    const auto resumption = errors_ > maxSpecSyntaxErrors ? Resumption{static_cast<std::uint32_t>(text_.size()), false}
                                                          : findResumption(text_, unit, begin, offset_);
    moveTo(std::max(resumption.offset, offset_));
    if (!resumption.terminated) explained_ = next_.span.begin;
}

bool Reader::enter() {
    height_ = std::max(height_, ++depth_);
    if (depth_ <= maxSpecNesting) return true;
    fail(next_.span, fmt::format("this nests deeper than the limit of {} levels", maxSpecNesting), "limit");
    return false;
}

int Reader::beginChain() { return std::exchange(height_, depth_); }

bool Reader::lengthenChain(Span link) {
    if (++height_ <= maxOperatorChain) return true;
    fail(link, fmt::format("this chain of operators is longer than the limit of {}", maxOperatorChain), "limit");
    height_ = depth_;
    return false;
}

} // namespace ag::parse
