#pragma once

#include <string>
#include <string_view>

namespace agrt {

/// Finds the known name that a misspelt one most likely means.
class Spelling {
public:
    explicit Spelling(std::string_view misspelt) : misspelt_(misspelt) {}

    void consider(std::string_view known);
    /// "; did you mean 'x'?" to end a message, or nothing if no name came close.
    [[nodiscard]] std::string suggestion() const;

private:
    std::string_view misspelt_;
    std::string best_;
    std::size_t bestDistance_ = std::string::npos;
};

} // namespace agrt
