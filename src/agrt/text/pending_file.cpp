#include <agrt/text/pending_file.hpp>

#include <agrt/text/file_bytes.hpp>

#include <cstdio>
#include <random>

namespace agrt {

namespace fs = std::filesystem;

PendingFile::PendingFile(fs::path target) : target_(std::move(target)) {
    try {
        destination_ = platform::destinationOf(target_);
        // Renaming would fail too, but only after other files were committed.
        if (fs::is_directory(target_) || !target_.has_filename()) throw UnwritableFile(target_, "it is a folder");
        isStream_ = destination_.descriptor || fs::is_other(target_);
        std::error_code unneeded;
        const fs::path folder =
            isStream_ ? fs::temp_directory_path(unneeded) : fs::absolute(destination_.path).parent_path();
        if (!isStream_) fs::create_directories(folder);
        std::random_device random;
        pending_ = folder / (".ag-" + std::to_string(random()) + '-' + std::to_string(random()) + ".tmp");
    } catch (const std::system_error& error) {
        throw UnwritableFile(target_, error.code().message());
    }
}

PendingFile::~PendingFile() {
    std::error_code missing;
    fs::remove(pending_, missing);
}

void PendingFile::write(std::string_view text) const try {
    using platform::File;
    // What was printed before comes first, if both go to one place.
    if (destination_.descriptor) std::fflush(stdout);
    File file = destination_.descriptor ? File::duplicate(*destination_.descriptor)
                : isStream_             ? File::forWriting(target_)
                                        : File::create(pending_, fs::exists(target_));
    file.write(text);
    file.close();
} catch (const std::system_error& error) {
    throw UnwritableFile(target_, error.code().message());
}

void PendingFile::commit() const try {
    if (!isStream_) return platform::replaceFile(pending_, destination_.path);
    if (std::error_code missing; fs::exists(pending_, missing)) write(FileBytes::read(pending_).view());
} catch (const std::system_error& error) {
    throw UnwritableFile(target_, error.code().message());
}

} // namespace agrt
