#pragma once

#include "ag/toolchain/cache.hpp"
#include "ag/toolchain/checker.hpp"
#include "ag/toolchain/process.hpp"

namespace ag {

/// $CXX, or else the compiler that built agc, with $CXXFLAGS and the flags that generated code needs.
class Compiler {
public:
    explicit Compiler(Optimise optimise);

    /// Changes with the compiler, its flags, Boost and the runtime's headers.
    [[nodiscard]] const std::string& fingerprint() const { return fingerprint_; }
    /// The header to pass to -include for a precompiled <agrt/generated.hpp>.
    [[nodiscard]] std::filesystem::path precompiledHeader(const Cache& cache) const;
    /// Throws ToolchainFailure with what the compiler said.
    void run(const Words& arguments) const;

private:
    Words command_;
    std::vector<std::filesystem::path> headers_;
    std::string fingerprint_;
};

} // namespace ag
