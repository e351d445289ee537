// Checks a Nova program with the files that it imports, and then runs its `main`.
#include "evaluator.hpp"

#include <agrt/diagnostics/render.hpp>

#include <filesystem>
#include <iostream>

namespace {

std::optional<nova::Entry> mainOf(const agrt::Result& result) {
    for (const nova_views::File file : nova_views::roots(result))
        for (const nova::Entry& entry : file.members().entries())
            if (result.locate(file.span()).source->name() == result.source().name() && entry.text() == "main" &&
                entry.kind() == nova_views::enums::Kind::function && entry.params().empty())
                return entry;
    return std::nullopt;
}

int checkAndRun(const std::filesystem::path& path) {
    agrt::CheckOptions options{.tree = true};
    options.loader = agrt::filesInFolders({(path.parent_path() / ".").string()});
    const agrt::Result result = agrt::checkFiles(nova_checker::language(), {path.string()}, options);
    std::cerr << agrt::render(result.diagnostics());
    if (!result.ok()) return 1;
    const std::optional<nova::Entry> main = mainOf(result);
    if (!main) throw std::runtime_error("'" + path.string() + "' has no 'fun main()'");
    try {
        nova::run(*main);
        return 0;
    } catch (const nova::Failure& failure) {
        std::cerr << agrt::render({result.locate(failure.where), "run", failure.message});
        return 1;
    }
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("name one file to run");
    return checkAndRun(argv[1]);
} catch (const std::exception& error) {
    std::cerr << "nova: error: " << error.what() << '\n';
    return 2;
}
