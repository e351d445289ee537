#pragma once

#include <agrt/host/value.hpp>

#include <compare>
#include <concepts>
#include <ostream>
#include <utility>

namespace agrt {

/// An `Int` of any size. It compares exactly, and is otherwise used as a std::int64_t.
class Integer {
public:
    explicit Integer(const Value& value);

    /// Whether it is within 64 signed bits.
    [[nodiscard]] bool fits() const { return large_.empty(); }
    /// In decimal.
    [[nodiscard]] std::string text() const { return fits() ? std::to_string(small_) : large_; }
    /// Throws std::out_of_range unless it fits.
    operator std::int64_t() const; // NOLINT(google-explicit-constructor)

    friend bool operator==(const Integer&, const Integer&) = default;
    friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) { return a.compare(b); }

    template <std::integral Other>
    friend std::strong_ordering operator<=>(const Integer& a, Other b) {
        if (a.fits() && std::in_range<std::int64_t>(+b)) return a.small_ <=> static_cast<std::int64_t>(b);
        return a.compare(Integer(std::to_string(b)));
    }
    template <std::integral Other>
    friend bool operator==(const Integer& a, Other b) {
        return std::is_eq(a <=> b);
    }
    friend std::ostream& operator<<(std::ostream& out, const Integer& integer) { return out << integer.text(); }

private:
    explicit Integer(std::string digits);
    [[nodiscard]] std::strong_ordering compare(const Integer& other) const;

    std::int64_t small_ = 0;
    std::string large_; ///< Its digits, if it does not fit.
};

} // namespace agrt
