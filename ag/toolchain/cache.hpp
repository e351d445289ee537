#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace ag {

/// A name that depends on all of the parts, and on where one ends and the next begins.
std::string cacheKey(const std::vector<std::string>& parts);

/// Folders of compiled files, each named by a key. An entry appears and disappears by one rename, so runs need no
/// locks, and a run that is interrupted leaves only a nameless folder that goes like any other unused entry.
class Cache {
public:
    /// A precompiled header takes over 100 MB, and each compiler and level of optimisation has its own.
    static constexpr std::uintmax_t defaultMaxBytes = std::uintmax_t{1} << 30U;
    /// Another run may still be reading an entry that it used this recently, so such an entry stays.
    static constexpr std::chrono::minutes inUseFor{5};

    explicit Cache(std::filesystem::path folder, std::uintmax_t maxBytes = defaultMaxBytes);
    /// In $AG_CACHE_DIR, $XDG_CACHE_HOME/ag or ~/.cache/ag.
    static Cache ofUser();

    using Fill = std::function<void(const std::filesystem::path& emptyFolder)>;
    /// The folder of an entry, which is filled first if it is not there.
    std::filesystem::path entry(const std::string& key, const Fill& fill) const;

private:
    void evictLeastRecentlyUsed() const;

    std::filesystem::path folder_;
    std::uintmax_t maxBytes_;
};

} // namespace ag
