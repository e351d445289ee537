#pragma once

#include <agrt/text/source.hpp>

#include <map>
#include <optional>

namespace agrt {

struct FoundFile {
    std::string identity; ///< Equal for all spellings of one file.
    std::string path;     ///< What `ownPath()` gives.
    std::string name;     ///< What diagnostics call it.
};

/// Where the files that rules load come from. Several threads may call it at once.
class Loader {
public:
    virtual ~Loader() = default;

    /// The path is relative, and has no `.`, `..` or empty part. Throws UnreadableFile to refuse it for a reason.
    virtual std::optional<FoundFile> find(const std::string& path) = 0;
    /// Gives a source with the file's name. Throws UnreadableFile.
    virtual Source read(const FoundFile& file) = 0;
    /// For a file that the host names itself. It need not exist.
    virtual FoundFile identify(const std::string& name);
    /// Differs once the file has changed.
    virtual std::string versionOf(const FoundFile&) { return {}; }
};

/// Seeks files in the folders, in order, and finds none outside them. Throws UnreadableFile if one is no folder.
std::shared_ptr<Loader> filesInFolders(const std::vector<std::string>& folders);
/// Texts by their paths.
std::shared_ptr<Loader> filesInMemory(const std::map<std::string, std::string>& texts);

/// Without `.`, empty parts, and each `..` that follows a name.
std::string plainPath(std::string_view path);

} // namespace agrt
