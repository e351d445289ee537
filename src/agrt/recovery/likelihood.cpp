#include <agrt/recovery/likelihood.hpp>

#include <agrt/lex/lexicon.hpp>

#include <algorithm>
#include <cmath>

namespace agrt {

namespace {

constexpr std::size_t maxRunLength = 3;
/// More tokens than this teach nothing new.
constexpr std::size_t maxSample = 20'000;
/// The chance of a token that the sample gives no reason to expect.
constexpr double novelty = 0.1;
/// An inserted name has no type, so unlike a number or a keyword it cannot cause a type error.
constexpr double nameBonus = 5;
/// A number or a string is thus the last resort, however common it is.
constexpr double valuePenalty = 10;

std::uint64_t keyOf(std::span<const TokenKind> run) {
    std::uint64_t key = 1;
    for (const TokenKind kind : run) key = key << 16U | kind;
    return key;
}

std::vector<TokenKind> kindsOf(std::span<const Lexeme> tokens) {
    std::vector<TokenKind> kinds;
    for (const Lexeme& token : tokens) kinds.push_back(token.kind);
    return kinds;
}

} // namespace

Likelihood::Likelihood(const Language& language, std::span<const Lexeme> tokens)
    : language_(language), isName_(language.tokens.size()) {
    for (const Match& match : language.lexicon->matches)
        if (match.isName) isName_[match.kind] = true;
    const auto kinds = kindsOf(tokens.first(std::min(tokens.size(), maxSample)));
    for (std::size_t first = 0; first < kinds.size(); ++first)
        for (std::size_t length = 0; length <= std::min(maxRunLength, kinds.size() - first); ++length)
            ++counts_[keyOf(std::span(kinds).subspan(first, length))];
}

double Likelihood::cost(const Edit& edit, std::span<const Lexeme> tokens) const {
    const std::size_t before = std::min<std::size_t>(edit.at, maxRunLength - 1);
    const std::size_t after = std::min(tokens.size() - edit.end(), maxRunLength - 1);
    auto kinds = kindsOf(tokens.subspan(edit.at - before, before + edit.removed + after));
    const double original = surprise(kinds);
    kinds.insert(kinds.erase(kinds.begin() + before, kinds.end() - after), edit.inserted.begin(), edit.inserted.end());

    // A token can be left out in one way, but a stray one could have been any.
    const double strays = edit.removed * 3 * std::log(static_cast<double>(language_.tokens.size()));
    const auto names = std::ranges::count_if(edit.inserted, [&](TokenKind kind) { return isName_[kind]; });
    const auto values = std::ranges::count_if(
        edit.inserted, [&](TokenKind kind) { return !isName_[kind] && !language_.tokens[kind].isLiteral; });
    return surprise(kinds) - original + strays - (names > 0 ? nameBonus : 0) + (values > 0 ? valuePenalty : 0);
}

/// The negative logarithm of the probability. The estimate from each run is a prior for that from the next longer.
double Likelihood::surprise(std::span<const TokenKind> kinds) const {
    double sum = 0;
    for (std::size_t end = 1; end <= kinds.size(); ++end) {
        double probability = 1.0 / static_cast<double>(language_.tokens.size());
        for (std::size_t length = 1; length <= std::min(maxRunLength, end); ++length) {
            const auto run = kinds.subspan(end - length, length);
            probability = (count(run) + probability) / (count(run.first(length - 1)) + 1);
        }
        sum -= std::log(probability + novelty / static_cast<double>(language_.tokens.size()));
    }
    return sum;
}

/// One less than were seen, because the mistake itself is in the sample.
double Likelihood::count(std::span<const TokenKind> run) const {
    const auto found = counts_.find(keyOf(run));
    return found == counts_.end() ? 0 : found->second - 1;
}

} // namespace agrt
