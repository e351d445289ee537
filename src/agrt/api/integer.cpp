#include <agrt/api/integer.hpp>

#include <agrt/values/value.hpp>

#include <charconv>
#include <stdexcept>

namespace agrt {

Integer::Integer(const Value& value) {
    if (value.isError() || Int{value.word()}.isSmall())
        small_ = value.integer();
    else
        *this = Integer(value.text());
}

Integer::Integer(std::string digits) {
    if (std::from_chars(digits.data(), digits.data() + digits.size(), small_).ec != std::errc{})
        large_ = std::move(digits);
}

Integer::operator std::int64_t() const {
    if (!fits()) throw std::out_of_range("the number " + large_ + " does not fit in 64 bits");
    return small_;
}

std::strong_ordering Integer::compare(const Integer& other) const {
    const auto side = [](const Integer& each) { return each.fits() ? 0 : each.large_.starts_with('-') ? -1 : 1; };
    if (side(*this) != side(other)) return side(*this) <=> side(other);
    if (fits()) return small_ <=> other.small_;
    const std::string& first = side(*this) > 0 ? large_ : other.large_;
    const std::string& second = side(*this) > 0 ? other.large_ : large_;
    return first.size() != second.size() ? first.size() <=> second.size() : first <=> second;
}

} // namespace agrt
