#include <agrt/diagnostics/spelling.hpp>

#include <algorithm>
#include <cctype>

namespace agrt {
namespace {

/// The search below branches four ways at each edit, and a name further away than this is a poor guess anyway.
constexpr std::size_t maxEdits = 3;
/// Nobody types a longer name, and leaving them out bounds the cost of one comparison.
constexpr std::size_t maxNameLength = 100;

bool sameLetter(char left, char right) {
    return std::tolower(static_cast<unsigned char>(left)) == std::tolower(static_cast<unsigned char>(right));
}

/// An edit adds, drops or changes a letter, or swaps two neighbours. Case is free.
bool withinEdits(std::string_view left, std::string_view right, std::size_t edits) {
    if (std::max(left.size(), right.size()) - std::min(left.size(), right.size()) > edits) return false;
    while (!left.empty() && !right.empty() && sameLetter(left[0], right[0])) {
        left.remove_prefix(1);
        right.remove_prefix(1);
    }
    if (left.empty() || right.empty()) return true;
    if (edits == 0) return false;
    const auto after = [&](std::size_t fromLeft, std::size_t fromRight) {
        return withinEdits(left.substr(fromLeft), right.substr(fromRight), edits - 1);
    };
    const bool swapped =
        left.size() > 1 && right.size() > 1 && sameLetter(left[0], right[1]) && sameLetter(left[1], right[0]);
    return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}

} // namespace

void Spelling::consider(std::string_view known) {
    if (known == misspelt_ || known.empty() || known.size() > maxNameLength) return;
    const std::size_t allowed = std::min({maxEdits, std::max(known.size(), misspelt_.size()) / 3, bestDistance_});
    if (!withinEdits(misspelt_, known, allowed)) return;
    std::size_t distance = allowed;
    while (distance > 0 && withinEdits(misspelt_, known, distance - 1)) --distance;
    // Ties go by the alphabet, so that the order of a hash table never shows.
    if (distance == bestDistance_ && best_ < known) return;
    best_ = known;
    bestDistance_ = distance;
}

std::string Spelling::suggestion() const { return best_.empty() ? "" : "; did you mean '" + best_ + "'?"; }

Diagnostic Spelling::suggestIn(Diagnostic diagnostic) const {
    diagnostic.message += suggestion();
    // The mark may take in two quotes or a short suffix. A name that a rule has computed may not stand there at all.
    constexpr std::size_t maxBytesBeside = 2;
    const auto [source, span] = diagnostic.where;
    if (best_.empty() || source == nullptr || span.size() > misspelt_.size() + maxBytesBeside) return diagnostic;
    const std::string_view marked = source->text(span);
    const auto name = std::ranges::search(marked, misspelt_, sameLetter);
    if (name.empty()) return diagnostic;
    const auto offsetOf = [&](auto at) { return diagnostic.where.span.begin + std::uint32_t(at - marked.begin()); };
    const Location where{source, {offsetOf(name.begin()), offsetOf(name.end())}};
    diagnostic.fixes.push_back({"change it to '" + best_ + "'", {{where, best_}}, true});
    return diagnostic;
}

} // namespace agrt
