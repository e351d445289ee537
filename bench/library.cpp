// bench-library LANGUAGE FILE prints the file's tokens, and the CPU seconds of a check without and with the tree.
// With `alone` or `tree` after these it only checks once, so that the peak memory of the two can be compared.

#include "shipped_languages.hpp"

#include <agrt/lex/token_window.hpp>

#include <ctime>
#include <iostream>

namespace {

void checkOnce(const agrt::Language& language, const agrt::Source& source, bool tree) {
    if (!agrt::check(language, source, {.tree = tree}).ok()) throw std::runtime_error("the program has errors");
}

double secondsToCheck(const agrt::Language& language, const agrt::Source& source, bool tree) {
    // A small file is checked until the clock can tell.
    constexpr std::clock_t shortestRun = CLOCKS_PER_SEC / 20;
    const std::clock_t start = std::clock();
    int checks = 0;
    for (; std::clock() - start < shortestRun; ++checks) checkOnce(language, source, tree);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / checks;
}

} // namespace

int main(int argc, char** argv) {
    for (const agrt::Language* language : {AG_SHIPPED_LANGUAGES}) {
        if (argc < 3 || language->name != argv[1]) continue;
        const auto source = agrt::Source::read(argv[2]);
        if (argc > 3) return checkOnce(*language, source, std::string_view(argv[3]) == "tree"), 0;
        agrt::NameTable names;
        std::cout << agrt::scanAll(*language->lexicon, source.text(), names).size() << ' ';
        std::cout << secondsToCheck(*language, source, false) << ' ' << secondsToCheck(*language, source, true) << '\n';
        return 0;
    }
    std::cerr << "usage: bench-library LANGUAGE FILE [alone|tree]\n";
    return 2;
}
