#include "tests/ag/lexer/reference_scanner.hpp"
#include "tests/ag/lexer/tiny_lexer.hpp"

#include <agrt/lex/state_trace.hpp>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <random>

namespace ag::test {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t blockSize = agrt::StateTrace::blockSize;

/// A text that ends where readable memory does.
class FencedText {
public:
    explicit FencedText(std::string_view text) {
        const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
        const std::size_t readable = (text.size() / page + 1) * page;
        const std::size_t size = readable + page;
        memory_ = {static_cast<char*>(::mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)), size};
        ::mprotect(memory_.data(), readable, PROT_READ | PROT_WRITE);
        char* const begin = memory_.data() + readable - text.size();
        text_ = {begin, text.copy(begin, text.size())};
    }
    FencedText(const FencedText&) = delete;
    ~FencedText() { ::munmap(memory_.data(), memory_.size()); }

    [[nodiscard]] std::string_view text() const { return text_; }

private:
    std::span<char> memory_;
    std::string_view text_;
};

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    std::string pick(const Words& words) { return words[below(words.size())]; }

    std::string pattern(int depth) {
        if (depth == 0)
            return pick({"a", "b", "c", " ", "é", "[ab]", "[^a\\n]", "[^é\\n]", ".", "\\*", "[\\x80-\\xff]"});
        const std::string first = pattern(depth - 1);
        const std::string second = pattern(static_cast<int>(below(depth)));
        if (below(2) == 0) return first + second;
        return "(" + first + pick({"|" + second, ""}) + ")" + pick({"", "?", "*", "+", "{2}", "{1,3}", "{2,}"});
    }

    /// Each text favours a few of the pieces, so that texts differ in kind and not only in detail.
    std::string text(const Words& pieces, std::size_t size) {
        Words weighted = pieces;
        for (int i = 0; i < 3; ++i) weighted.resize(weighted.size() + below(4 * pieces.size()), pick(pieces));
        std::string result;
        while (result.size() < size) result += pick(weighted);
        return result.substr(0, size);
    }

private:
    std::mt19937 engine_;
};

std::string describe(const agrt::Lexeme& token) {
    return fmt::format("kind {} at {}..{} named {}", token.kind, token.span.begin, token.span.end, token.name);
}

void expectAgreement(const TinyLexer& lexer, const std::string& text) {
    agrt::Diagnostics ignored;
    const lexer::Rules rules = lexer::collectRules(lexer.spec, ignored);
    const std::vector<agrt::Lexeme> expected = ReferenceScanner(rules, text).scan();
    agrt::NameTable names;
    const std::vector<agrt::Lexeme> actual = lexer.scan(FencedText(text).text(), names);
    for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_EQ(describe(actual.at(i)), describe(expected[i]));
}

TEST(Scanner, AgreesWithTheReferenceOnRandomPatterns) {
    const Words pieces{"a", "b", "c", "ab", " ", "\n", "*", "é", "€", "\xc3", "\xa9"};
    int accepted = 0;
    for (unsigned seed = 0; accepted < 30; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const TinyLexer lexer({"id=/" + dice.pattern(3) + "/", "t=/" + dice.pattern(2) + "/",
                               "skip=/" + dice.pattern(2) + "/", dice.pick({"ab", "abc", "*", "\n"})});
        if (!lexer.diagnostics.empty()) continue;
        ++accepted;
        expectAgreement(lexer, dice.text(pieces, dice.below(40)));
        expectAgreement(lexer, dice.text(pieces, blockSize + dice.below(200)));
    }
}

TEST(Scanner, AgreesWithTheReferenceOnAProgrammingLanguage) {
    const TinyLexer lexer({"id=/[a-zé]\\w*/", "int=/\\d+/", "real=/\\d+\\.\\d+/", R"(string=/"([^"\\]|\\.)*"/)", "if",
                           "..", "(", "*", "/", "skip=/\\s+/", "skip=/#.*/", R"(skip=/\/\*([^*]|\*+[^*\/])*\*+\//)",
                           "nested=(*,*)"});
    const std::string prose(700, 'w');
    const Words pieces{"if",
                       "x",
                       "é",
                       "1",
                       "1..2",
                       "2.5",
                       " ",
                       "\n",
                       "\"",
                       "\\",
                       "$",
                       "\xe9",
                       "(",
                       "*/",
                       "(**)",
                       "*)",
                       "(*(*(*(*(*" + prose + "*)*)*)*)*)",
                       "(*" + prose + "*)",
                       "/*" + prose + "*/",
                       "#" + prose + "\n",
                       "a_name_that_is_longer_than_one_chunk "};
    for (unsigned seed = 0; seed < 25; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        expectAgreement(lexer, dice.text(pieces, 4 * blockSize - 1 + dice.below(3)));
    }
}

TEST(Scanner, AgreesWithTheReferenceWhenNoMatchHasASecondByte) {
    expectAgreement(TinyLexer({"a"}), Dice(1).text({"a", "b"}, 2 * blockSize + 1));
}

TEST(Scanner, AgreesWithTheReferenceOnDelimitersThatOverlap) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const std::string opener = dice.text({"a", "b", "c"}, 1 + dice.below(seed % 20 == 0 ? 40 : 3));
        const std::string closer = dice.text({"a", "b", "c"}, 1 + dice.below(3));
        const TinyLexer lexer({"nested=" + opener + "," + closer, "t=/[a-c]|\\w\\w!/"});
        expectAgreement(lexer, dice.text({opener, closer, "a", "b", "c"}, dice.below(200)));
    }
}

} // namespace
} // namespace ag::test
