// The loader for `-I` folders.

#include <agrt/host/loader.hpp>
#include <agrt/text/file_bytes.hpp>

#include <filesystem>
#include <mutex>
#include <unordered_map>

namespace agrt {

namespace {

namespace fs = std::filesystem;

std::string withSlash(std::string folder) { return folder.ends_with('/') ? folder : folder + '/'; }

class FilesInFolders final : public Loader {
public:
    explicit FilesInFolders(const std::vector<std::string>& folders) {
        for (const std::string& folder : folders) {
            std::error_code error;
            if (!fs::is_directory(folder, error)) refuseFile(folder, error ? error.message() : "it is not a folder");
            const std::string shown = plainPath(withSlash(folder));
            folders_.push_back({shown == "." ? "" : withSlash(shown), withSlash(fs::canonical(folder))});
        }
    }

    std::optional<FoundFile> find(const std::string& path) override {
        for (const Folder& folder : folders_) {
            const std::string name = folder.shown + path;
            const auto [real, type] = resolve(name);
            if (type != fs::file_type::regular) continue;
            if (const auto inside = pathInside(real)) return FoundFile{real, *inside, name == "-" ? "./-" : name};
            throw UnreadableFile("'" + path + "' is a link that leaves the folders in which files are sought");
        }
        return std::nullopt;
    }

    Source read(const FoundFile& file) override {
        return Source::read(file.identity == "-" ? file.identity : file.name);
    }

    FoundFile identify(const std::string& name) override {
        if (name == "-") return {name, "<stdin>", "<stdin>"};
        const std::string real = resolve(name).first;
        return {real, pathInside(real).value_or(plainPath(name)), name};
    }

    std::string versionOf(const FoundFile& file) override {
        std::error_code ignored;
        return std::to_string(fs::last_write_time(file.name, ignored).time_since_epoch().count()) + ' ' +
               std::to_string(fs::file_size(file.name, ignored));
    }

private:
    struct Folder {
        std::string shown; ///< Empty, or with a last slash.
        std::string real;
    };

    /// Follows all links. Doing so for each part of each path would take longer than reading the files.
    std::pair<std::string, fs::file_type> resolve(const std::string& name) {
        std::error_code error;
        const fs::file_type type = fs::symlink_status(name, error).type();
        if (type == fs::file_type::symlink) {
            const fs::path real = fs::canonical(name, error);
            return {error ? name : real.string(), fs::status(name, error).type()};
        }
        const std::size_t start = name.rfind('/') + 1;
        return {realFolder(name.substr(0, start)) + name.substr(start), type};
    }

    std::string realFolder(const std::string& name) {
        const std::lock_guard lock(mutex_);
        if (const auto known = realFolders_.find(name); known != realFolders_.end()) return known->second;
        std::error_code error;
        const fs::path real = fs::canonical(name + '.', error);
        return error ? name : realFolders_[name] = withSlash(real);
    }

    [[nodiscard]] std::optional<std::string> pathInside(const std::string& real) const {
        for (const Folder& folder : folders_)
            if (real.starts_with(folder.real)) return real.substr(folder.real.size());
        return std::nullopt;
    }

    std::vector<Folder> folders_;
    std::mutex mutex_;
    std::unordered_map<std::string, std::string> realFolders_;
};

} // namespace

std::shared_ptr<Loader> filesInFolders(const std::vector<std::string>& folders) {
    return std::make_shared<FilesInFolders>(folders);
}

} // namespace agrt
