#include <agrt/eval/builtins.hpp>

#include <charconv>

namespace agrt::builtin {

namespace {

/// `compute` gives the result, and whether it overflowed.
template <class Compute>
Int arithmetic(Site site, Int a, Int b, const Compute& compute) {
    if (a.isError() || b.isError()) return {};
    std::int64_t result = 0;
    if (!compute(a.value(), b.value(), &result) && result <= Int::largest && result >= -Int::largest)
        return Int::of(result);
    site.evaluator.reporter.ruleFailed(site.here, "a number is too large for 64 bits");
    return {};
}

bool canDivide(Site site, Int a, Int b) {
    if (a.isError() || b.isError()) return false;
    if (b.value() == 0) site.evaluator.reporter.ruleFailed(site.here, "a number is divided by zero");
    return b.value() != 0;
}

} // namespace

Int add(Site site, Int a, Int b) {
    return arithmetic(site, a, b, [](auto x, auto y, auto* result) { return __builtin_add_overflow(x, y, result); });
}

Int subtract(Site site, Int a, Int b) {
    return arithmetic(site, a, b, [](auto x, auto y, auto* result) { return __builtin_sub_overflow(x, y, result); });
}

Int multiply(Site site, Int a, Int b) {
    return arithmetic(site, a, b, [](auto x, auto y, auto* result) { return __builtin_mul_overflow(x, y, result); });
}

Int divide(Site site, Int a, Int b) { return canDivide(site, a, b) ? Int::of(a.value() / b.value()) : Int{}; }
Int remainder(Site site, Int a, Int b) { return canDivide(site, a, b) ? Int::of(a.value() % b.value()) : Int{}; }
Int negate(Site site, Int a) { return subtract(site, Int::of(0), a); }

Int sum(Site site, List<Int> list) {
    Int total = list.isError() ? Int{} : Int::of(0);
    for (const Int each : list) total = add(site, total, each);
    return total;
}

Option<Int> toInt(Site site, Text text) {
    if (text.isError()) return {};
    const std::string_view digits = site.evaluator.view(text);
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool fits = failure == std::errc() && value <= Int::largest && value >= -Int::largest;
    return fits && end == digits.data() + digits.size() ? Option<Int>::some(Int::of(value)) : Option<Int>::none();
}

Text quote(Site site, Text source) {
    if (source.isError() && !site.evaluator.reporter.isMuted()) return {};
    const std::string_view text = site.evaluator.view(source);
    const bool repeatable = !text.empty() && text.size() <= longestQuote && text.find('\n') == std::string_view::npos;
    return site.evaluator.text(repeatable ? "'" + std::string(text) + "'" : "this");
}

Text article(Site site, Text noun) {
    const std::string text(site.evaluator.view(noun));
    const bool vowel = text.find_first_of("aeioAEIO") == 0;
    return noun.isError() ? noun : site.evaluator.text((vowel ? "an " : "a ") + text);
}

Bool probe(Site site, Int number) {
    std::vector<std::uint64_t>* const hits = site.evaluator.options.probes;
    if (hits != nullptr) {
        const auto index = static_cast<std::size_t>(number.value());
        hits->resize(std::max(hits->size(), index + 1));
        ++(*hits)[index];
    }
    return Bool::of(true);
}

Bool mutant(Site site, Int number) { return Bool::of(site.evaluator.options.mutant == number.value()); }

} // namespace agrt::builtin
