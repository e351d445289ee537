#pragma once

#include <agrt/diagnostics/diagnostic.hpp>

#include <functional>
#include <map>
#include <optional>

namespace agrt {

/// A fix can call for another, or have to wait for one that it overlaps. Rules could keep that up for ever.
inline constexpr int maxFixRounds = 16;

/// Files with fixes applied to them in memory, so that what is written is the last state alone.
class FixedFiles {
public:
    /// What a check has found, and what keeps the sources of that alive.
    struct Checked {
        Diagnostics diagnostics;
        std::vector<std::string> files; ///< Those that may be changed.
        std::shared_ptr<const void> owner;
    };
    using Checker = std::function<Checked(const FixedFiles&)>;

    /// Checks and applies fixes in turn, until none is left. Throws UnreadableFile.
    static FixedFiles by(const Checker& check);

    /// Nothing if the file has no fix so far.
    [[nodiscard]] std::optional<Source> find(const std::string& name) const;
    /// Replaces the files, and gives lines that say what was done. If one cannot be written, or has been saved since it
    /// was checked, this throws UnwritableFile and none is changed.
    [[nodiscard]] std::string write() const;

private:
    struct File {
        std::string original;
        std::string bytes;
        std::size_t fixes = 0;
    };

    void apply(const std::vector<const Fix*>& fixes);
    File& open(const Source& source);

    std::map<std::string, File> files_;
    std::string obstacle_; ///< Why fixes are left.
};

/// Throws std::runtime_error for standard input, a pipe or a device.
void requireFixable(const std::string& path);

} // namespace agrt
