#pragma once

#include <string>
#include <string_view>

namespace support {

inline std::string repeat(std::string_view text, std::size_t count) {
    std::string repeated;
    while (count-- > 0) repeated += text;
    return repeated;
}

} // namespace support
