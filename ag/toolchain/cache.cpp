#include "ag/toolchain/cache.hpp"

#include "ag/toolchain/failure.hpp"

#include <agrt/text/environment.hpp>

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

namespace ag {

namespace fs = std::filesystem;

namespace {

/// Eviction touches nothing else, in case the user names a folder that holds other things.
constexpr std::string_view entrySuffix = ".ag-cache";

/// A new entry that no key names. It is removed unless it has been renamed.
class NamelessEntry {
public:
    explicit NamelessEntry(const fs::path& cache) {
        std::error_code error;
        fs::create_directories(cache, error);
        std::string name = (cache / "tmp-XXXXXX").string();
        if (!error && ::mkdtemp(name.data()) == nullptr) error = {errno, std::generic_category()};
        path_ = name + std::string(entrySuffix);
        if (!error) fs::rename(name, path_, error);
        if (error)
            throw ToolchainFailure(fmt::format("cannot write to the cache '{}': {}; name another with AG_CACHE_DIR",
                                               cache.string(), error.message()));
    }
    NamelessEntry(const NamelessEntry&) = delete;
    NamelessEntry& operator=(const NamelessEntry&) = delete;
    ~NamelessEntry() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

struct StoredEntry {
    fs::path folder;
    fs::file_time_type lastUsed;
    std::uintmax_t bytes = 0;
};

/// Other runs rename and remove entries meanwhile, so errors are expected and count as nothing.
StoredEntry measure(const fs::path& folder) {
    std::error_code error;
    StoredEntry entry{folder, fs::last_write_time(folder, error)};
    for (fs::directory_iterator file(folder, error), end; !error && file != end; file.increment(error)) {
        const std::uintmax_t bytes = file->file_size(error);
        if (!error) entry.bytes += bytes;
    }
    return entry;
}

} // namespace

std::string cacheKey(const std::vector<std::string>& parts) {
    std::string joined;
    for (const std::string& part : parts) joined += fmt::format("{}:{}", part.size(), part);
    const XXH128_hash_t hash = XXH3_128bits(joined.data(), joined.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

Cache::Cache(fs::path folder, std::uintmax_t maxBytes) : folder_(std::move(folder)), maxBytes_(maxBytes) {}

Cache Cache::ofUser() {
    for (const auto& [variable, below] :
         {std::pair{"AG_CACHE_DIR", ""}, std::pair{"XDG_CACHE_HOME", "ag"}, std::pair{"HOME", ".cache/ag"}})
        if (const auto base = agrt::environmentVariable(variable); !base.empty())
            return Cache(fs::absolute(base) / below);
    throw ToolchainFailure("there is no folder for the cache; name one with AG_CACHE_DIR");
}

fs::path Cache::entry(const std::string& key, const Fill& fill) const {
    fs::path folder = folder_ / (key + std::string(entrySuffix));
    std::error_code error;
    fs::last_write_time(folder, fs::file_time_type::clock::now(), error);
    if (fs::exists(folder, error) && !fs::is_empty(folder, error)) return folder;
    const NamelessEntry fresh(folder_);
    fill(fresh.path());
    fs::rename(fresh.path(), folder, error); // Fails if another run made the same entry first, which is as good.
    evictLeastRecentlyUsed();
    return folder;
}

void Cache::evictLeastRecentlyUsed() const {
    std::vector<StoredEntry> entries;
    for (const fs::path& folder : fs::directory_iterator(folder_))
        if (folder.extension() == entrySuffix) entries.push_back(measure(folder));
    std::ranges::sort(entries, std::greater(), &StoredEntry::lastUsed);
    const auto idleBefore = fs::file_time_type::clock::now() - inUseFor;
    std::uintmax_t bytes = 0;
    for (const StoredEntry& entry : entries) {
        bytes += entry.bytes;
        if (bytes <= maxBytes_ || entry.lastUsed > idleBefore) continue;
        std::error_code ignored;
        fs::rename(entry.folder, NamelessEntry(folder_).path(), ignored);
    }
}

} // namespace ag
