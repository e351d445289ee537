#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace agrt {

/// What an option writes, and how to know a file that it may replace.
struct OutputKind {
    std::string_view description; ///< Such as "an interface".
    /// Judges the first few thousand bytes of a file.
    bool (*recognises)(std::string_view start);
};

/// A slip such as `--export A.java B.java` must not cost a file. So this throws std::runtime_error if the output is one
/// of the inputs, or holds something and is not of the kind. Its extension counts for nothing: pom.xml is no report.
void requireReplaceable(const std::string& output, const OutputKind& kind, const std::vector<std::string>& inputs = {});

} // namespace agrt
