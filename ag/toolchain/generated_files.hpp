#pragma once

#include "ag/emit/generated.hpp"
#include "ag/toolchain/output_files.hpp"

namespace ag {

/// The source, the header and the main program, in that order.
inline std::vector<OutputFile> filesOf(const Generated& generated, const std::filesystem::path& folder) {
    return {{folder / (generated.stem + ".cpp"), generated.source},
            {folder / (generated.stem + ".hpp"), generated.header},
            {folder / (generated.stem + "_main.cpp"), generated.main}};
}

} // namespace ag
