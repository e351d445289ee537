#include <agrt/cli/command_line.hpp>

#include "digits.hpp"
#include "tests/support/repeat.hpp"
#include "tests/support/scratch.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace agrt {
namespace {

/// Standard output, standard error and then the status in parentheses.
std::string checkDigits(std::vector<std::string> words) {
    words.insert(words.begin(), "any name");
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int status = runCommandLine(digits_checker::language(), static_cast<int>(argv.size()), argv.data());
    const std::string out = testing::internal::GetCapturedStdout();
    return out + testing::internal::GetCapturedStderr() + '(' + std::to_string(status) + ')';
}

std::string zeroAt(const std::string& file, int line) {
    return file + ':' + std::to_string(line) + ":1: error: no zeros [type]\n    0\n    ^\n";
}

TEST(CommandLine, RefusesWrongUsage) {
    EXPECT_EQ(checkDigits({}), "digits-check: error: no file to check; see 'digits-check --help'\n(2)");
    EXPECT_EQ(checkDigits({"-", "-"}), "digits-check: error: standard input can be checked only once\n(2)");
    EXPECT_EQ(checkDigits({"--format", "xml", "x"}),
              "digits-check: error: --format: xml not in {text,json,sarif}; see 'digits-check --help'\n(2)");
}

TEST(CommandLine, TakesFileNamesAsTheyAre) {
    for (const std::string name : {"[a,b]", "-x"})
        EXPECT_EQ(checkDigits({"--", name}),
                  "digits-check: error: cannot read '" + name + "': No such file or directory\n(2)");
}

TEST(CommandLine, HelpAndVersion) {
    EXPECT_EQ(checkDigits({"--version"}), "digits-check (ag) " + std::string(version()) + "\n(0)");
    const std::string help = checkDigits({"--help"});
    // The headings and the gaps are CLI11's, and differ between its versions.
    EXPECT_THAT(help, testing::StartsWith("Checks programs in the language digits"));
    EXPECT_THAT(help, testing::HasSubstr("digits-check [OPTIONS] [FILE...]\n"));
    EXPECT_THAT(help, testing::ContainsRegex("--format FORMAT +text \\(the default\\), json or sarif\n"));
    EXPECT_THAT(help, testing::EndsWith("(0)"));
}

TEST(CommandLine, ReportsManyFilesInTheOrderGiven) {
    support::Scratch scratch;
    std::vector<std::string> files;
    std::string expected;
    for (int index = 200; index > 0; --index) {
        const bool wrong = index % 3 == 0;
        files.push_back(scratch.write(std::to_string(index), wrong ? "1\r\n0" : std::string(5000, '1')));
        if (wrong) expected += zeroAt(files.back(), 2);
    }
    EXPECT_EQ(checkDigits(files), expected + "(1)");
}

TEST(CommandLine, GoesOnAfterAnUnreadableFile) {
    support::Scratch scratch;
    const std::string wrong = scratch.write("wrong", "0");
    EXPECT_EQ(checkDigits({scratch.folder(), wrong}), "digits-check: error: cannot read '" + scratch.folder() +
                                                          "': it is a folder\n" + zeroAt(wrong, 1) + "(2)");
}

TEST(CommandLine, ShowsAHundredErrorsUnlessAskedForAll) {
    support::Scratch scratch;
    std::string zeros;
    std::string hundred;
    for (int line = 1; line <= 100; ++line) {
        zeros += "0\n";
        hundred += zeroAt(scratch.path("f"), line);
    }
    EXPECT_EQ(checkDigits({scratch.write("f", zeros)}), hundred + "(1)");
    const std::string file = scratch.write("f", zeros + "0");
    EXPECT_EQ(checkDigits({file}), hundred + file + ": 1 more error; --max-errors 0 shows all\n(1)");
    EXPECT_EQ(checkDigits({"--max-errors", "0", file}), hundred + zeroAt(file, 101) + "(1)");
    EXPECT_NE(checkDigits({"--format=json", file}).find("\"startLine\":101"), std::string::npos);
}

TEST(CommandLine, PrintsMoreErrorsThanItRendersAtOnce) {
    constexpr int lines = 3000;
    support::Scratch scratch;
    const std::string zeros = support::repeat("0\n", lines);
    const std::vector files{scratch.write("f", zeros), scratch.write("g", zeros)};
    std::string expected;
    for (const std::string& file : files)
        for (int line = 1; line <= lines; ++line) expected += zeroAt(file, line);
    EXPECT_EQ(checkDigits({"--max-errors", "0", files[0], files[1]}), expected + "(1)");
    EXPECT_EQ(checkDigits({"--max-errors", "0", "--together", files[0], files[1]}), expected + "(1)");

    const std::string json = checkDigits({"--format=json", files[0], files[1]});
    const auto diagnostics = nlohmann::json::parse(json.substr(0, json.rfind('(')))["diagnostics"];
    EXPECT_EQ(diagnostics.size(), 2U * lines);
}

TEST(CommandLine, ColoursOnRequest) {
    support::Scratch scratch;
    EXPECT_TRUE(checkDigits({"--color", "always", scratch.write("f", "0")}).starts_with("\033[1m"));
}

} // namespace
} // namespace agrt
