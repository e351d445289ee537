#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace ag {
namespace detail {

/// More than any enum of the generator has.
inline constexpr std::size_t maxEnumerators = 64;

/// C++20 cannot list an enum's names, but GCC and Clang spell out a template argument here: "... Value = ag::X::y]".
template <auto Value>
constexpr auto enumeratorName() {
    std::string_view signature = __PRETTY_FUNCTION__;
    signature.remove_suffix(1);
    return signature.substr(signature.rfind(':') + 1);
}

} // namespace detail

/// For a scoped enum that counts from 0.
template <class Enum>
std::string_view enumName(Enum value) {
    static constexpr auto names = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array{detail::enumeratorName<static_cast<Enum>(Index)>()...};
    }
    (std::make_index_sequence<detail::maxEnumerators>{});
    return names.at(static_cast<std::size_t>(value));
}

} // namespace ag
