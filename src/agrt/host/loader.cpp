#include <agrt/host/loader.hpp>

#include <agrt/text/file_bytes.hpp>

#include <filesystem>

namespace agrt {

namespace {

class FilesInMemory final : public Loader {
public:
    explicit FilesInMemory(const std::map<std::string, std::string>& texts) {
        for (const auto& [path, text] : texts) sources_.try_emplace(plainPath(path), plainPath(path), text);
    }

    std::optional<FoundFile> find(const std::string& path) override {
        return sources_.contains(path) ? std::optional(identify(path)) : std::nullopt;
    }

    Source read(const FoundFile& file) override {
        const auto found = sources_.find(file.identity);
        if (found == sources_.end()) refuseFile(file.name, "there is no such file");
        return found->second;
    }

private:
    std::map<std::string, Source> sources_;
};

} // namespace

FoundFile Loader::identify(const std::string& name) { return {plainPath(name), plainPath(name), name}; }

std::shared_ptr<Loader> filesInMemory(const std::map<std::string, std::string>& texts) {
    return std::make_shared<FilesInMemory>(texts);
}

std::string plainPath(std::string_view path) {
    const bool isPlain = !path.starts_with('.') && path.find("/.") == path.npos && path.find("//") == path.npos;
    return isPlain ? std::string(path) : std::filesystem::path(path).lexically_normal().string();
}

} // namespace agrt
