#include <agrt/text/pending_file.hpp>

#include <unistd.h>

#include <cerrno>
#include <fstream>

namespace agrt {

namespace fs = std::filesystem;

PendingFile::PendingFile(fs::path target)
    : target_(std::move(target)), pending_(target_.parent_path() / ('.' + target_.filename().string() + '.' +
                                                                    std::to_string(::gettid()) + ".tmp")) {
    std::error_code error;
    // Renaming would replace a device or a pipe, and would fail on a folder after other files were committed.
    if (const auto status = fs::status(target_, error); fs::exists(status) && !fs::is_regular_file(status))
        refuse("it is not a regular file");
    fs::create_directories(fs::absolute(target_).parent_path(), error);
    require(error);
}

PendingFile::~PendingFile() { ::unlink(pending_.c_str()); }

void PendingFile::write(std::string_view text) const {
    std::ofstream stream(pending_, std::ios::binary);
    stream << text;
    stream.close();
    if (!stream) require({errno, std::generic_category()});
}

void PendingFile::commit() const {
    std::error_code error;
    fs::rename(pending_, target_, error);
    require(error);
}

void PendingFile::require(std::error_code error) const {
    if (error) refuse(error.message());
}

void PendingFile::refuse(const std::string& cause) const {
    throw UnwritableFile("cannot write '" + target_.string() + "': " + cause);
}

} // namespace agrt
