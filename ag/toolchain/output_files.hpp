#pragma once

#include <agrt/text/pending_file.hpp>

#include <string>
#include <vector>

namespace ag {

using agrt::PendingFile;

struct OutputFile {
    std::filesystem::path path;
    std::string text;
};

/// Throws agrt::UnwritableFile if two of the paths lead to one file. Pipes, devices and empty paths do not count.
void requireDistinct(const std::vector<std::filesystem::path>& outputs);

/// Replaces no file until all are written. Throws agrt::UnwritableFile.
void writeFiles(const std::vector<OutputFile>& files);

} // namespace ag
