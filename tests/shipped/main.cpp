// Runs the tests of each shipped spec on its compiled checker.

#include "shipped_languages.hpp"

#include <ag/testing/googletest.hpp>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    for (const agrt::Language* language : {AG_SHIPPED_LANGUAGES})
        ag::testing::registerSpecTests(*language, AG_SOURCE_DIR "/spec/" + std::string(language->name) + ".ag");
    return RUN_ALL_TESTS();
}
