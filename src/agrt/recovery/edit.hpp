#pragma once

#include <agrt/values/token.hpp>

#include <vector>

namespace agrt {

/// Replaces `removed` tokens, from the one at `at` on.
struct Edit {
    TokenIndex at = 0;
    TokenIndex removed = 0;
    std::vector<TokenKind> inserted{};

    [[nodiscard]] TokenIndex end() const { return at + removed; }
    friend bool operator==(const Edit&, const Edit&) = default;
};

} // namespace agrt
