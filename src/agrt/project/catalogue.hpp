#pragma once

#include <agrt/host/loader.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <deque>
#include <set>
#include <span>

namespace agrt {

/// A file that the host has named or a rule has asked for.
struct KnownFile : FoundFile {
    std::size_t number = 0;               ///< Counts from 0.
    std::optional<Source> text{};         ///< If it is not to be read through the loader.
    bool isGiven = false;                 ///< The host gave that text.
    std::optional<std::string> version{}; ///< When it was last checked.
};

/// Makes one file of all its spellings.
class Catalogue {
public:
    explicit Catalogue(std::shared_ptr<Loader> loader);

    KnownFile& named(const std::string& name);
    /// The same for many, on two threads unless `jobs` is 1.
    std::vector<KnownFile*> named(const std::vector<std::string>& names, unsigned jobs);
    /// Throws UnreadableFile, with a message for the place that asked.
    KnownFile& find(std::string_view path, KnownFile& asker);
    /// The files that did not find a path that is there now.
    std::vector<KnownFile*> takeSatisfied();
    /// Files may have come or gone.
    void forgetPaths() { byPath_.clear(); }

    KnownFile& operator[](std::size_t number) { return files_[number]; }
    [[nodiscard]] Loader& loader() const { return *loader_; }
    [[nodiscard]] std::size_t size() const { return files_.size(); }

private:
    KnownFile& add(FoundFile found);
    KnownFile* seek(const std::string& plain);

    std::shared_ptr<Loader> loader_;
    std::deque<KnownFile> files_;
    boost::unordered_flat_map<std::string_view, KnownFile*> byIdentity_;
    boost::unordered_flat_map<std::string, KnownFile*> byPath_;
    boost::unordered_flat_map<std::string_view, KnownFile*> byOwnPath_;
    std::map<std::string, std::set<KnownFile*>> missed_; ///< Who asked for each path.
};

} // namespace agrt
