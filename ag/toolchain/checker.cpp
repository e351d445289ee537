#include "ag/toolchain/checker.hpp"

#include "ag/toolchain/compiler.hpp"
#include "ag/toolchain/failure.hpp"
#include "ag/toolchain/generated_files.hpp"
#include "ag/toolchain/installation.hpp"

#include <fmt/format.h>

namespace ag {

namespace fs = std::filesystem;

namespace {

/// Gives the cache entry that holds the generated files and `product`, which the flags make from the source.
fs::path compile(const Compiler& compiler, const Generated& generated, const std::string& product,
                 const std::function<Words(const fs::path& folder)>& flagsIn) {
    const Cache cache = Cache::ofUser();
    const std::string key =
        cacheKey({compiler.fingerprint(), product, generated.stem, generated.header, generated.source, generated.main});
    return cache.entry(key, [&](const fs::path& folder) {
        const std::vector<OutputFile> files = filesOf(generated, folder);
        writeFiles(files);
        Words arguments = flagsIn(folder);
        arguments.insert(arguments.end(),
                         {"-include", compiler.precompiledHeader(cache), files.front().path, "-o", folder / product});
        compiler.run(arguments);
    });
}

} // namespace

void buildChecker(const Generated& generated, const fs::path& program) {
    const PendingFile pending(program);
    const Compiler compiler(Optimise::yes);
    const std::string product = "checker.o";
    const fs::path entry = compile(compiler, generated, product, [](const fs::path&) { return Words{"-c"}; });
    // Loading the shared C++ library would double the time for a small file.
    compiler.run({filesOf(generated, entry).back().path, entry / product, installation::runtimeLibrary(), "-pthread",
                  "-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections", "-o", fs::absolute(pending.path())});
    pending.commit();
}

} // namespace ag
