#include "ag/toolchain/compiler.hpp"

#include "ag/toolchain/failure.hpp"
#include "ag/toolchain/installation.hpp"
#include "ag/toolchain/output_files.hpp"

#include <agrt/text/environment.hpp>
#include <agrt/text/file_bytes.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

namespace ag {

namespace fs = std::filesystem;

namespace {

Words wordsOf(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), {}};
}

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// $CXX is one path, which may hold spaces, or several words, as in "ccache g++".
Words compilerProgram() {
    const std::string chosen(agrt::environmentVariable("CXX"));
    if (std::error_code ignored; fs::is_regular_file(chosen, ignored)) return {chosen};
    const Words words = wordsOf(chosen);
    return words.empty() ? Words{installation::compiler()} : words;
}

std::string versionOf(const Words& program) {
    try {
        return runProcess(joined(program, {"--version"})).output;
    } catch (const ToolchainFailure& failure) {
        throw ToolchainFailure(fmt::format("{}; name a C++20 compiler with CXX", failure.what()));
    }
}

std::vector<fs::path> headersOfGeneratedCode() {
    const fs::path runtime = installation::headers() / "agrt";
    if (!fs::is_directory(runtime))
        throw ToolchainFailure(
            fmt::format("the runtime's headers are not in '{}'; move agc only with its install", runtime.string()));
    std::vector<fs::path> headers;
    for (const fs::path& file : fs::recursive_directory_iterator(runtime))
        if (file.extension() == ".hpp") headers.push_back(file);
    std::ranges::sort(headers);
    if (fs::path boost = installation::boostHeaders() / "boost/version.hpp"; fs::exists(boost))
        headers.push_back(std::move(boost));
    return headers;
}

} // namespace

Compiler::Compiler(Optimise optimise) : command_(compilerProgram()), headers_(headersOfGeneratedCode()) {
    std::vector<std::string> facts{versionOf(command_)};
    command_ = joined(command_, {"-std=c++20", optimise == Optimise::yes ? "-O2" : "-O0", "-DNDEBUG", "-pipe", "-fPIC",
                                 "-fno-semantic-interposition", "-fvisibility-inlines-hidden"});
    command_ = joined(command_, wordsOf(agrt::environmentVariable("CXXFLAGS")));
    for (const fs::path& header : headers_) facts.emplace_back(agrt::FileBytes::read(header).view());
    fingerprint_ = cacheKey(joined(facts, command_));
    // The folders are no part of the fingerprint, so that a moved install keeps its compiled checkers.
    command_ = joined(command_, {"-I", installation::headers(), "-I", installation::boostHeaders()});
}

fs::path Compiler::precompiledHeader(const Cache& cache) const {
    // Clang refuses a precompiled header once one of its headers has been moved or touched.
    std::vector<std::string> facts{fingerprint_};
    for (const fs::path& header : headers_)
        facts.push_back(fmt::format("{} {}", header.string(), fs::last_write_time(header).time_since_epoch().count()));
    const auto precompile = [&](const fs::path& folder) {
        writeFiles({{folder / "precompiled.hpp", "#include <agrt/generated.hpp>\n"}});
        run({"-include", installation::headers() / "agrt/generated.hpp", "-x", "c++-header", "/dev/null", "-o",
             folder / "precompiled.hpp.gch"});
    };
    return cache.entry(cacheKey(facts), precompile) / "precompiled.hpp";
}

void Compiler::run(const Words& arguments) const {
    const auto [status, output] = runProcess(joined(command_, arguments));
    if (status != 0)
        throw ToolchainFailure(fmt::format("'{}' failed with status {}:\n{}", command_.front(), status, output));
}

} // namespace ag
