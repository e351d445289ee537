#include "sums.hpp"

#include <ag/testing/googletest.hpp>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    ag::testing::registerSpecTests(sums_checker::language(), SPEC);
    return RUN_ALL_TESTS();
}
