#pragma once

#include "ag/toolchain/process.hpp"

#include "tests/support/paths.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

namespace ag {

inline constexpr std::string_view digits = R"(language digits;
token digit "a digit" = /[0-9]/;
skip /\n/;
Program : Digit* ;
Digit : digit { require digit.text != "0" else "no zeros"; } ;
)";

class Agc : public ::testing::Test {
protected:
    Agc() {
        scratch.write("my spec.ag", digits);
        scratch.write("right", "12\n");
        scratch.write("wrong", "10\n");
    }

    /// What a command prints in the scratch folder, and then its status in parentheses.
    [[nodiscard]] std::string run(Words command) const {
        command.insert(command.begin(), {"env", "-C", scratch.folder()});
        const auto [status, output] = runProcess(command);
        return output + '(' + std::to_string(status) + ')';
    }

    [[nodiscard]] std::string agc(Words arguments, const Words& environment = {}) const {
        arguments.insert(arguments.begin(), support::buildPath("bin/agc"));
        arguments.insert(arguments.begin(), environment.begin(), environment.end());
        return run(arguments);
    }

    support::Scratch scratch;
};

} // namespace ag
