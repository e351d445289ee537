#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <vector>

namespace ag::cli {

/// Notices a change to a spec or its imports and, if asked, to its tests. It compares times and sizes, which works on
/// any file system and however an editor saves. Make it before the files are read, so that no save is missed.
class Watch {
public:
    enum class Of : bool { spec, specAndTests };

    Watch(const std::string& spec, Of what);

    /// If there is a change, first waits for the save to end.
    [[nodiscard]] bool changed() const;
    void awaitChange() const;

private:
    using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    [[nodiscard]] Stamps stamps() const;

    Of what_;
    std::vector<std::filesystem::path> specs_, suites_;
    Stamps first_;
};

} // namespace ag::cli
