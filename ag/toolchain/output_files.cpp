#include "ag/toolchain/output_files.hpp"

#include <deque>

namespace ag {

void writeFiles(const std::vector<OutputFile>& files) {
    std::deque<PendingFile> pending;
    for (const OutputFile& file : files) pending.emplace_back(file.path).write(file.text);
    for (const PendingFile& file : pending) file.commit();
}

} // namespace ag
