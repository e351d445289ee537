#include "minijava.hpp"
#include "ml.hpp"

#include "tests/support/scratch.hpp"

#include <agrt/cli/command_line.hpp>

#include <gtest/gtest.h>

namespace agrt {
namespace {

class InAFolder : public testing::Test {
protected:
    InAFolder() { std::filesystem::current_path(scratch.folder()); }
    ~InAFolder() override { std::filesystem::current_path(before_); }

    /// Standard error, standard output, and the status in parentheses.
    static std::string run(const Language& language, std::vector<std::string> words) {
        std::vector<char*> argv{nullptr};
        for (std::string& word : words) argv.push_back(word.data());
        testing::internal::CaptureStdout();
        testing::internal::CaptureStderr();
        const int status = runCommandLine(language, static_cast<int>(argv.size()), argv.data());
        const std::string error = testing::internal::GetCapturedStderr();
        return error + testing::internal::GetCapturedStdout() + '(' + std::to_string(status) + ')';
    }
    static std::string ml(std::vector<std::string> words) { return run(ml_checker::language(), std::move(words)); }
    static std::string java(std::vector<std::string> words) {
        return run(minijava_checker::language(), std::move(words));
    }

    support::Scratch scratch;

private:
    std::filesystem::path before_ = std::filesystem::current_path();
};

TEST_F(InAFolder, SymbolsOfSeveralFiles) {
    scratch.write("a", "let same x = x;;");
    scratch.write("b", "let n = m;;");
    EXPECT_EQ(ml({"--symbols", "a", "b"}), R"(b:1:9: error: unknown name 'm' [unknown-name]
    let n = m;;
            ^

a:
at    name  type
1:5   same  'a -> 'a
1:10  x     'a

b:
at   name  type
1:5  n     ?
(1))");
}

TEST_F(InAFolder, SymbolsOfSeveralNamespaces) {
    scratch.write("a", "class A { static int f() { return 1; } }");
    EXPECT_EQ(java({"--symbols", "a"}),
              R"(at    namespace  name  type  owner  access    needsObject  params  result  needsImport
1:7   classes    A     A     -      -         -            -       -       false
1:22  methods    f     -     A      unmarked  false        []      int     -
(0))");
    EXPECT_EQ(java({"--symbols", "--format", "json", "a"}), R"({"diagnostics":[
],"symbols":[
{"attributes":{"needsImport":false,"type":"A"},"endColumn":8,"endLine":1,"file":"a","name":"A","namespace":"classes","startColumn":7,"startLine":1},
{"attributes":{"access":"unmarked","needsObject":false,"owner":"A","params":[],"result":"int"},"endColumn":23,"endLine":1,"file":"a","name":"f","namespace":"methods","startColumn":22,"startLine":1}
],"omittedErrors":0,"unchecked":[]}
(0))");
}

TEST_F(InAFolder, ExportsAndImports) {
    scratch.write("a", "class A { int n; }");
    scratch.write("b", "class B extends A {}");
    scratch.write("c", "class C { A a = new B(); int m = a.n; }");
    EXPECT_EQ(java({"a", "--export", "out/a.agi"}), "(0)");
    EXPECT_EQ(java({"--import", "out/a.agi", "b", "--export", "out/b.agi"}), "(0)");
    EXPECT_EQ(java({"--import", "out/a.agi", "--import", "out/b.agi", "c", "b"}), "(0)");

    const std::string before = scratch.read("out/b.agi");
    EXPECT_TRUE(java({"b", "--export", "out/b.agi"}).ends_with("(1)"));
    EXPECT_EQ(scratch.read("out/b.agi"), before);
}

TEST_F(InAFolder, RefusesWhatMakesNoSense) {
    scratch.write("a", "let a = 1;;");
    const auto refusal = [](const std::string& message) { return "ml-check: error: " + message + "\n(2)"; };
    EXPECT_EQ(ml({"--import", "a", "--format", "json", "a", "a"}),
              refusal("cannot import 'a': it is not a file that --export wrote"));
    EXPECT_EQ(ml({"--import", "gone", "a"}), refusal("cannot read 'gone': No such file or directory"));
    EXPECT_EQ(ml({"--export", "x", "a", "a"}), refusal("--export needs exactly one file to check"));
    EXPECT_EQ(ml({"--export", "./a", "a"}), refusal("--export would overwrite the program"));
    EXPECT_EQ(ml({"--export", ".", "a"}), refusal("cannot write '.': it is a folder"));
    scratch.write("b", "let b = 1;;");
    EXPECT_EQ(
        ml({"--export", "a", "b"}),
        refusal("the output would overwrite 'a', which is not an interface; name another file, or delete this one"));
    EXPECT_EQ(ml({"--export", "saved", "b"}), "(0)");
    EXPECT_EQ(ml({"--export", "saved", "b"}), "(0)");
    EXPECT_EQ(ml({"--export", "saved", "--import", "saved", "b"}), refusal("the output would overwrite 'saved'"));
    EXPECT_EQ(ml({"--symbols", "--format", "sarif", "a"}), refusal("--symbols needs the format text or json"));
    EXPECT_EQ(ml({"--lsp", "a"}), refusal("--lsp takes no files; the editor sends them"));
}

} // namespace
} // namespace agrt
