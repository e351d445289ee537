#include <agrt/text/file_bytes.hpp>
#include <agrt/text/source.hpp>
#include <agrt/text/utf8.hpp>

#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <thread>

namespace agrt {
namespace {

using namespace std::string_literals;

std::string placeOf(const Source& source, std::uint32_t offset) {
    const auto [line, column] = source.position(offset);
    return std::to_string(line) + ':' + std::to_string(column);
}

std::string causeOfRefusing(const std::string& path) {
    try {
        return "read " + Source::read(path).name();
    } catch (const UnreadableFile& error) {
        return std::string(error.what()).substr(("cannot read '" + path + "': ").size());
    }
}

TEST(Source, DropsTheBomAndTurnsCrlfAndCrIntoLf) {
    EXPECT_EQ(Source("x", "\xEF\xBB\xBFx\r\ny\rz\r\r\n").text(), "x\ny\nz\n\n");
    EXPECT_EQ(placeOf(Source("x", "\ra\r\nb\n\rc\r"), 6), "5:1");
}

TEST(Source, CountsColumnsInCharacters) {
    const Source source("x", "a\né→b\n");
    EXPECT_EQ(placeOf(source, 0), "1:1");
    EXPECT_EQ(placeOf(source, 1), "1:2");
    EXPECT_EQ(placeOf(source, 7), "2:3");
    EXPECT_EQ(placeOf(source, 9), "3:1");
    EXPECT_EQ(source.text(source.line(2)), "é→b");
    EXPECT_EQ(source.text(source.line(3)), "");
    EXPECT_EQ(source.text(source.line(4)), "");
    EXPECT_EQ(placeOf(Source("x", ""), 0), "1:1");
}

TEST(Source, FindsEveryColumnOfALongLine) {
    constexpr std::uint32_t length = 1000;
    std::string text = "x\n";
    for (std::uint32_t index = 0; index < length; ++index) text += "→";
    const Source source("x", text);
    for (std::uint32_t index = 0; index <= length; ++index) ASSERT_EQ(source.position(2 + 3 * index).column, index + 1);
}

TEST(Source, FindsEveryColumnWhereOnlySomePartsAreAscii) {
    std::string text;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> columns;
    for (std::uint32_t index = 1, column = 1; index < 5000; ++index) {
        columns.emplace_back(text.size(), column);
        text += index % 700 == 0 ? "\n" : index % 1100 == 0 ? "→" : "x";
        column = text.back() == '\n' ? 1 : column + 1;
    }
    const Source source("x", text);
    for (const auto& [offset, column] : columns) ASSERT_EQ(source.position(offset).column, column) << offset;
}

TEST(Source, FindsTheEndsOfLinesOfEveryLength) {
    constexpr std::uint32_t lines = 600;
    std::string text;
    for (std::uint32_t length = 0; length < lines; ++length) text += std::string(length, 'x') + '\n';
    const Source source("lines", text);
    for (std::uint32_t line = 1; line <= lines + 1; ++line) {
        const Span span = source.line(line);
        ASSERT_EQ(source.position(span.begin).line, line);
        ASSERT_EQ(source.position(span.begin).column, 1U);
        ASSERT_EQ(source.position(span.end).line, line);
        ASSERT_EQ(source.position(span.end).column, span.size() + 1);
    }
}

TEST(Source, ReadsSmallAndLargeFiles) {
    support::Scratch scratch;
    const std::string large(3U << 20U, 'x');
    EXPECT_EQ(Source::read(scratch.write("empty", "")).text(), "");
    EXPECT_EQ(Source::read(scratch.write("é x", "a\r\n")).text(), "a\n");
    EXPECT_TRUE(Source::read(scratch.write("large", "\xEF\xBB\xBF" + large)).text() == large);
    EXPECT_TRUE(Source::read(scratch.write("crlf", large + "\r\n")).text() == large + "\n");
}

TEST(Source, OutlivesItsFile) {
    support::Scratch scratch;
    const std::string large(3U << 20U, 'x');
    const Source source = Source::read(scratch.write("large", large));
    scratch.write("large", "");
    EXPECT_TRUE(source.text() == large);
}

TEST(Source, AMappedFileThatShrinksIsAnErrorAndNoCrash) {
    constexpr std::size_t size = 1U << 20U;
    for (const std::size_t left : {std::size_t{0}, size - 1}) {
        support::Scratch scratch;
        const std::string path = scratch.write("large", std::string(size, 'x'));
        const Source source = Source::ofFile(path, FileBytes::map(path));
        source.requireUnchanged();
        std::filesystem::resize_file(path, left);
        EXPECT_EQ(source.text().back(), '\0');
        EXPECT_EQ(support::refusalOf<UnreadableFile>([&] { source.requireUnchanged(); }),
                  "cannot read '" + path + "': it changed while it was being checked");
    }
}

TEST(Source, ReadsAPipe) {
    support::Scratch scratch;
    const std::string text(200'000, 'x');
    ASSERT_EQ(::mkfifo(scratch.path("pipe").c_str(), S_IRWXU), 0);
    const std::jthread writer([&] { scratch.write("pipe", text); });
    EXPECT_TRUE(Source::read(scratch.path("pipe")).text() == text);
}

TEST(Source, NamesTheCauseOfRefusingAFile) {
    support::Scratch scratch;
    EXPECT_EQ(causeOfRefusing(scratch.path("missing")), "No such file or directory");
    EXPECT_EQ(causeOfRefusing(scratch.folder()), "it is a folder");
    for (const std::string& bytes : {"\xFF\xFEx\0"s, "\xFE\xFF\0x"s, "x\0y\0"s, "\0x\0y"s})
        EXPECT_EQ(causeOfRefusing(scratch.write("wide", bytes)), "it is UTF-16; save it as UTF-8");
    std::filesystem::resize_file(scratch.write("huge", ""), std::uintmax_t{4} << 30U);
    EXPECT_EQ(causeOfRefusing(scratch.path("huge")), "it has 4 GiB or more, and a file must be smaller");
}

TEST(Utf8, DecodesOnlyWellFormedSequences) {
    EXPECT_EQ(firstCharacter("é").code, U'é');
    EXPECT_EQ(firstCharacter("→x").size, 3U);
    EXPECT_EQ(firstCharacter("😀").code, U'😀');
    for (const char* bytes :
         {"\x80", "\xC0\x80", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x86", "\xC3x"})
        EXPECT_FALSE(firstCharacter(bytes).valid) << bytes;
}

} // namespace
} // namespace agrt
