#include "fuzz/mutator.hpp"

#include <vector>

namespace fuzz {
namespace {

constexpr std::string_view marks = "([{,;:=|?.";

/// From the mark at `begin` through the next comma, semicolon or closer that is not inside brackets.
std::string_view phraseAt(std::string_view text, std::size_t begin) {
    std::size_t end = begin + 1;
    for (int depth = 0; end < text.size(); ++end) {
        const auto isAmong = [&](std::string_view some) { return some.find(text[end]) != std::string_view::npos; };
        if (depth == 0 && isAmong(",;)]}")) break;
        depth += isAmong("([{") ? 1 : isAmong(")]}") ? -1 : 0;
    }
    return text.substr(begin, end + 1 - begin);
}

} // namespace

std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
    return std::string(text).replace(part.data() - text.data(), part.size(), replacement);
}

std::string Mutator::changeByte(std::string text) {
    // Counts and indices are mostly small.
    if (!text.empty()) text[below(text.size())] = static_cast<char>(below(2) == 0 ? below(8) : below(256));
    return text;
}

std::string Mutator::changePiece(std::string_view text, std::string_view donor) {
    const std::string_view ends = below(3) == 0 ? "\n" : " \n.,;(){}[]";
    const std::string_view piece = pieceOf(text, ends);
    const std::size_t way = below(3);
    return replaced(text, way == 0 ? piece.substr(0, 0) : piece, way == 1 ? "" : pieceOf(donor, ends));
}

std::string Mutator::graft(std::string_view text, std::string_view donor) {
    const std::size_t begin = text.find_first_of(marks, below(text.size() + 1));
    if (begin == std::string_view::npos) return std::string(text);
    const std::string_view old = phraseAt(text, begin);
    std::vector<std::string_view> fitting;
    for (std::size_t at = 0; (at = donor.find(old.front(), at)) != std::string_view::npos; ++at)
        if (const std::string_view phrase = phraseAt(donor, at); phrase.back() == old.back()) fitting.push_back(phrase);
    return replaced(text, old, fitting.empty() ? old : oneOf(fitting));
}

std::string_view Mutator::pieceOf(std::string_view text, std::string_view ends) {
    const std::size_t at = below(text.size() + 1);
    const std::size_t begin = text.substr(0, at).find_last_of(ends) + 1;
    return text.substr(begin, std::max(text.find_first_of(ends, at), at + 1) - begin);
}

} // namespace fuzz
