#pragma once

#include <agrt/diagnostics/diagnostic.hpp>

#include <string>
#include <string_view>

namespace agrt {

/// Finds the known name that a misspelt one most likely means.
class Spelling {
public:
    explicit Spelling(std::string_view misspelt) : misspelt_(misspelt) {}

    void consider(std::string_view known);
    /// Takes a name that is known to be meant, however it is spelt.
    void insistOn(std::string_view meant) { best_ = meant; }
    /// Empty if no name came close.
    [[nodiscard]] const std::string& best() const { return best_; }
    /// "; did you mean 'x'?" to end a message, or nothing if no name came close.
    [[nodiscard]] std::string suggestion() const;
    /// Ends the message with that, and adds the fix if the diagnostic marks the misspelt name.
    [[nodiscard]] Diagnostic suggestIn(Diagnostic diagnostic) const;

private:
    std::string_view misspelt_;
    std::string best_;
    std::size_t bestDistance_ = std::string::npos;
};

} // namespace agrt
