// bench-library LANGUAGE FILE prints the file's tokens, and the CPU seconds of a check without and with the tree.
// Its status is 1 if the file has errors.
// With `tree` after these it prints what the tree costs: its share of the time, and its memory for each byte of text.

#include "shipped_languages.hpp"

#include <agrt/lex/token_window.hpp>

#include <sys/resource.h>

#include <ctime>
#include <iostream>

namespace {

void checkOnce(const agrt::Language& language, const agrt::Source& source, bool tree) {
    agrt::check(language, source, {.tree = tree});
}

double secondsToCheck(const agrt::Language& language, const agrt::Source& source, bool tree) {
    // A small file is checked until the clock can tell.
    constexpr std::clock_t shortestRun = CLOCKS_PER_SEC / 20;
    const std::clock_t start = std::clock();
    int checks = 0;
    for (; std::clock() - start < shortestRun; ++checks) checkOnce(language, source, tree);
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / checks;
}

double peakBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

void printCostOfTree(const agrt::Language& language, const agrt::Source& source) {
    checkOnce(language, source, false);
    const double before = peakBytes();
    checkOnce(language, source, true);
    const double bytes = peakBytes() - before;
    constexpr int runs = 11;
    double alone = secondsToCheck(language, source, false);
    double withTree = secondsToCheck(language, source, true);
    for (int run = 1; run < runs; ++run) {
        alone = std::min(alone, secondsToCheck(language, source, false));
        withTree = std::min(withTree, secondsToCheck(language, source, true));
    }
    std::cout << withTree / alone << " times the time, and " << bytes / static_cast<double>(source.text().size())
              << " bytes for each byte\n";
}

} // namespace

int main(int argc, char** argv) {
    for (const agrt::Language* language : {AG_SHIPPED_LANGUAGES}) {
        if (argc < 3 || language->name != argv[1]) continue;
        const auto source = agrt::Source::read(argv[2]);
        if (argc > 3 && std::string_view(argv[3]) == "tree") return printCostOfTree(*language, source), 0;
        agrt::NameTable names;
        std::cout << agrt::scanAll(*language->lexicon, source.text(), names).size() << ' ';
        std::cout << secondsToCheck(*language, source, false) << ' ' << secondsToCheck(*language, source, true) << '\n';
        return agrt::check(*language, source).ok() ? 0 : 1;
    }
    std::cerr << "usage: bench-library LANGUAGE FILE [tree]\n";
    return 2;
}
