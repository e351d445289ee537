// write_random_spec SEED FILE, for the specs that the build compiles.
#include "tests/rules/random_rules.hpp"

#include <fstream>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    std::ofstream out(argv[2]);
    out << rules_test::RandomSpec(std::stoi(argv[1])).text(std::string("random") + argv[1]) << std::flush;
    return out ? 0 : 1;
}
