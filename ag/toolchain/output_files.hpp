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

/// Replaces no file until all are written. Throws agrt::UnwritableFile.
void writeFiles(const std::vector<OutputFile>& files);

} // namespace ag
