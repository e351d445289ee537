#include "ag/toolchain/compiler.hpp"

#include "ag/toolchain/failure.hpp"
#include "ag/toolchain/generated_files.hpp"
#include "ag/toolchain/installation.hpp"

#include <agrt/text/environment.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <iterator>
#include <sstream>

namespace ag {

namespace fs = std::filesystem;

namespace {

class TemporaryFolder {
public:
    TemporaryFolder() : path_(absolute(fs::temp_directory_path()) / "agc-XXXXXX") {
        if (::mkdtemp(path_.data()) == nullptr)
            throw agrt::UnwritableFile(path_, std::generic_category().message(errno));
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] fs::path path() const { return path_; }

private:
    std::string path_;
};

Words wordsOf(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), {}};
}

Words joined(std::initializer_list<Words> parts) {
    Words words;
    for (const Words& part : parts) words.insert(words.end(), part.begin(), part.end());
    return words;
}

/// $CXX is one path, which may hold spaces, or several words, as in "ccache g++".
Words compilerProgram() {
    const std::string chosen(agrt::environmentVariable("CXX"));
    if (std::error_code ignored; fs::is_regular_file(chosen, ignored)) return {chosen};
    const Words words = wordsOf(chosen);
    return words.empty() ? Words{installation::compiler()} : words;
}

/// The user's flags come last, so that they override ours, and so that a library comes after the code that needs it.
Finished runCompiler(const Words& arguments) try {
    return runProcess(joined({compilerProgram(), arguments, wordsOf(agrt::environmentVariable("CXXFLAGS"))}));
} catch (const CannotStart& failure) {
    throw ToolchainFailure(fmt::format("{}; name a C++20 compiler with CXX", failure.what()));
}

/// Loading the shared C++ library would double the time for a small file, but not every system has the static one.
Words staticCppLibrary() {
    const bool found = runCompiler({"-print-file-name=libstdc++.a"}).output.starts_with('/');
    return found ? Words{"-static-libstdc++", "-static-libgcc"} : Words{};
}

void compile(const Generated& generated, const fs::path& folder, const Words& libraries, const fs::path& program) {
    if (const fs::path runtime = installation::headers() / "agrt"; !fs::is_directory(runtime))
        throw ToolchainFailure(
            fmt::format("the runtime's headers are not in '{}'; move agc only with its install", runtime.string()));
    const std::vector<OutputFile> files = filesOf(generated, folder);
    writeFiles(files);
    const auto [status, output] =
        runCompiler(joined({{"-std=c++20", "-O2", "-DNDEBUG", "-pipe", "-pthread", "-I", installation::headers(), "-I",
                             installation::boostHeaders(), files.front().path, files.back().path},
                            libraries,
                            {"-Wl,--gc-sections", "-o", absolute(program)}}));
    if (status != 0)
        throw ToolchainFailure(
            fmt::format("'{}' failed with status {}:\n{}", compilerProgram().front(), status, output));
}

} // namespace

void buildChecker(const Generated& generated, const fs::path& program) {
    const OrderlyStop orderly;
    const PendingFile pending(program);
    const TemporaryFolder folder;
    compile(generated, folder.path(), joined({{installation::runtimeLibrary()}, staticCppLibrary()}), pending.path());
    pending.commit();
}

int buildAndRun(const Generated& generated, const Words& arguments) {
    const OrderlyStop orderly;
    const TemporaryFolder folder;
    Words libraries{installation::generatorLibrary(), installation::runtimeLibrary()};
    for (const fs::path& library : installation::otherLibraries())
        libraries.insert(libraries.end(), {library, "-Xlinker", "-rpath=" + library.parent_path().string()});
    const fs::path program = folder.path() / "checker";
    compile(generated, folder.path(), libraries, program);
    return runSharingOutput(joined({{program}, arguments}));
}

} // namespace ag
