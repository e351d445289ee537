#pragma once

#include <random>
#include <string>
#include <string_view>

namespace fuzz {

/// Small random changes to a text in any language. The same seed gives the same changes.
class Mutator {
public:
    explicit Mutator(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t limit) { return random_() % limit; }
    /// The items are not empty.
    const auto& oneOf(const auto& items) { return items[below(items.size())]; }

    std::string changeByte(std::string text);
    /// Drops a word or a line, or puts one of the donor's before it or in its place.
    std::string changePiece(std::string_view text, std::string_view donor);
    /// Replaces what stands between two marks with what stands between the same two in the donor, as in `(a, b)` or
    /// `= c;`. The result mostly still parses.
    std::string graft(std::string_view text, std::string_view donor);

private:
    std::string_view pieceOf(std::string_view text, std::string_view ends);

    std::minstd_rand random_;
};

/// The part lies in the text.
std::string replaced(std::string_view text, std::string_view part, std::string_view replacement);

} // namespace fuzz
