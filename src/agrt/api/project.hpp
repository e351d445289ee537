#pragma once

#include <agrt/api/check.hpp>

namespace agrt {

class Session;

/// Checks files again and again, as an editor does. A file is checked anew only if it, or one that it loads, has
/// changed. A project and its results are for one thread at a time.
class Project {
public:
    /// Throws std::invalid_argument for options that do not fit the spec.
    Project(const Language& language, const CheckOptions& options);
    ~Project();

    /// What results call the file, which may be another spelling.
    std::string nameOf(const std::string& name);
    /// Its text stands in for that of the loader, until `revert`.
    void edit(const Source& source);
    void revert(const std::string& name);
    /// The text that stands in, if any.
    std::optional<Source> editOf(const std::string& name);
    /// Asks the loader about so many files, going on where it last stopped. Gives those that changed, came or went.
    std::vector<std::string> noticeChanges(std::size_t mostFiles);
    /// Throws UnreadableFile.
    Source textOf(const std::string& name);

    /// The diagnostics of the files, and of all that they load. The tree has the named files and any that were checked
    /// with them, and `choicesAt` is in the first. Throws as checkFiles does.
    Result check(const std::vector<std::string>& names, bool tree = false, std::optional<std::uint32_t> choicesAt = {});

private:
    std::unique_ptr<Session> session_;
    std::size_t nextWatched_ = 0;
};

} // namespace agrt
