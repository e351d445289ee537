#include <agrt/recovery/layout_faults.hpp>

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/lex/limits.hpp>

namespace agrt {

std::string describe(Fault fault, std::string_view text) {
    const std::string_view start = text.substr(0, text.find('\n'));
    switch (fault) {
    case Fault::neverClosed:
        return "this " + (start.size() <= maxQuotedBytes ? "'" + std::string(start) + "' " : "") + "is never closed";
    case Fault::cutShort: return "this ends before all that was opened in it is closed";
    case Fault::unalignedLine: return "this line's indentation matches that of no enclosing block";
    case Fault::mixedTabs:
        return "this line mixes tabs and spaces so that its indentation depends on the width of a tab";
    case Fault::modesTooDeep:
        return "this is nested more than " + std::to_string(maxModeDepth) + " deep (maxModeDepth)";
    case Fault::indentedTooDeep:
        return "this is indented by more than " + std::to_string(maxIndentLevels) + " levels (maxIndentLevels)";
    default: return "";
    }
}

bool takeFaults(std::vector<Lexeme>& tokens, const Source& source, Diagnostics& errors) {
    const auto marksLine = [](const Lexeme& token) {
        return token.fault == Fault::unalignedLine || token.fault == Fault::mixedTabs;
    };
    for (const Lexeme& token : tokens) {
        const bool isLimit = token.fault == Fault::modesTooDeep || token.fault == Fault::indentedTooDeep;
        if (isLimit || marksLine(token))
            errors.push_back({{&source, token.span}, isLimit ? "limit" : "syntax", describe(token.fault, "")});
        if (isLimit) return false;
    }
    std::erase_if(tokens, marksLine);
    return true;
}

TokenIndex dedentFor(const LineTokens& lines, std::span<const Lexeme> tokens, TokenIndex indent) {
    TokenIndex token = indent;
    for (std::size_t depth = 0; tokens[token].kind != endOfFile; ++token) {
        depth += tokens[token].kind == lines.indent;
        if (tokens[token].kind == lines.dedent && --depth == 0) break;
    }
    return token;
}

TokenIndex afterStatement(const LineTokens& lines, std::span<const Lexeme> tokens, TokenIndex first) {
    const auto after = [&](TokenIndex token) { return tokens[token].kind == endOfFile ? token : token + 1; };
    while (tokens[first].kind != endOfFile && tokens[first].kind != lines.end) ++first;
    first = after(first);
    return tokens[first].kind == lines.indent ? after(dedentFor(lines, tokens, first)) : first;
}

} // namespace agrt
