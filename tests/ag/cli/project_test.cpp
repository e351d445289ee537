#include "tests/ag/cli/agc_fixture.hpp"

#include "tests/support/lsp_client.hpp"

#include <fmt/format.h>

namespace ag {
namespace {

namespace fs = std::filesystem;

class Project : public Agc {
protected:
    /// Only the first line of each diagnostic, and the status.
    [[nodiscard]] std::string check(const std::string& spec, Words arguments) const {
        arguments.insert(arguments.begin(), {"run", support::sourcePath(spec)});
        std::istringstream all(agc(arguments));
        std::string lines;
        for (std::string line; std::getline(all, line);)
            if (!line.starts_with(' ')) lines += (lines.empty() ? "" : "\n") + line;
        return lines;
    }

    const std::string modules = "tests/cases/files-modules.ag";
    const std::string cycles = "tests/cases/files-cycles.ag";
};

TEST_F(Project, FoldersAreSearchedInOrder) {
    scratch.write("p.m", "import a.m as a; same a.x 1;");
    scratch.write("one/a.m", "pub let x = 1;");
    scratch.write("two/a.m", "\xEF\xBB\xBFpub\r\nlet x = y;");
    EXPECT_EQ(check(modules, {"-I", "one", "-I", "two", "p.m"}), "(0)");
    EXPECT_EQ(check(modules, {"-Itwo", "-Ione", "p.m"}), "two/a.m:2:9: error: unknown name 'y' [unknown-name]\n(1)");
    EXPECT_EQ(check(modules, {"p.m"}), "p.m:1:8: error: cannot find the file 'a.m' [import]\n(1)");
    EXPECT_EQ(check(modules, {"-I", "p.m", "p.m"}), "agc: error: cannot read 'p.m': it is not a folder\n(2)");
    EXPECT_EQ(check(modules, {"gone.m"}), "agc: error: cannot read 'gone.m': No such file or directory\n(2)");
}

TEST_F(Project, AllSpellingsAreOneFile) {
    scratch.write("lib/a.m", "pub let r = new r; let x = y;");
    fs::create_symlink("lib/a.m", scratch.path("link.m"));
    fs::create_symlink("lib", scratch.path("also"));
    scratch.write("p.m", "import lib/a.m as a; import link.m as b; import also/a.m as c; import a.m as d;"
                         "same a.r b.r; same a.r c.r; same a.r d.r;");
    EXPECT_EQ(check(modules, {"-I.", "-Ilib", "p.m", "./lib/../lib/a.m", "link.m"}),
              "./lib/../lib/a.m:1:28: error: unknown name 'y' [unknown-name]\n(1)");
}

TEST_F(Project, NothingOutsideTheFoldersIsRead) {
    scratch.write("outside.m", "not a program");
    scratch.write("in/p.m", "import ../outside.m as a;\nimport link.m as b;\nimport up/outside.m as c;");
    fs::create_symlink("../outside.m", scratch.path("in/link.m"));
    fs::create_symlink("..", scratch.path("in/up"));
    EXPECT_EQ(check(modules, {"-Iin", "in/p.m"}),
              R"(in/p.m:1:8: error: '../outside.m' leaves the folders in which files are sought [import]
in/p.m:2:8: error: 'link.m' is a link that leaves the folders in which files are sought [import]
in/p.m:3:8: error: 'up/outside.m' is a link that leaves the folders in which files are sought [import]
(1))");
}

TEST_F(Project, ADepfileListsWhatWasLoaded) {
    scratch.write("p q.m", "import a.m as a;");
    scratch.write("a.m", "let x = 1;");
    EXPECT_EQ(check(modules, {"p q.m", "--depfile", "p.d", "--depfile-target", "p.ok"}), "(0)");
    EXPECT_EQ(scratch.read("p.d"), "p.ok: \\\n  a.m \\\n  p\\ q.m\na.m:\np\\ q.m:\n");
    EXPECT_EQ(check(modules, {"p q.m", "--depfile", "a.m"}).substr(0, 10), "agc: error");
    EXPECT_EQ(scratch.read("a.m"), "let x = 1;");
}

TEST_F(Project, TheOutputIsTheSameForAnyNumberOfJobs) {
    Words arguments{"-j1"};
    for (int i = 0; i < 60; ++i) {
        const auto name = [](int n) { return fmt::format("{}{}.m", char('a' + n / 26), char('a' + n % 26)); };
        scratch.write(name(i),
                      (i + 7 < 60 ? "import " + name(i + 7) + " as next;" : "") + (i % 25 == 0   ? "let x = ;"
                                                                                   : i % 10 == 1 ? "let x = y;"
                                                                                                 : "let x = 1;"));
        arguments.push_back(name(i));
    }
    const std::string alone = check(modules, arguments);
    EXPECT_EQ(std::ranges::count(alone, '\n'), 9);
    arguments.front() = "-j4";
    EXPECT_EQ(check(modules, arguments), alone);
}

TEST_F(Project, ALongChainAndALargeCycle) {
    constexpr int count = 1000;
    const auto name = [](int n) {
        return fmt::format("f{}{}{}", char('a' + n / 100), char('a' + n / 10 % 10), char('a' + n % 10));
    };
    for (int i = 0; i < count; ++i) {
        const std::string next = name((i + 1) % count);
        const bool isLast = i + 1 == count;
        scratch.write(name(i) + ".m",
                      isLast ? "pub let x = 1;" : "import " + next + ".m as n; pub let x = n.x; same x 1;");
        scratch.write(name(i),
                      fmt::format("import {0}; let one = 1; let x = {0}::{1}; same x 1;", next, isLast ? "one" : "x"));
    }
    EXPECT_EQ(check(modules, {"faaa.m"}), "(0)");
    EXPECT_EQ(check(cycles, {"faaa"}), "(0)");
}

TEST_F(Project, ClassesInSeparateFilesUseEachOther) {
    scratch.write("A.java", "import java.util.*; class A extends B { int f() { return new B().g(this); } }");
    scratch.write("B.java", "import java.util.*; class B { Set s; int g(A a) { return a.f(); } }");
    scratch.write("C.java", "class C { Set s; }");
    EXPECT_EQ(check("spec/minijava.ag", {"--together", "A.java", "B.java"}), "(0)");
    EXPECT_EQ(check("spec/minijava.ag", {"--together", "C.java", "B.java", "A.java"}),
              "C.java:1:11: error: 'Set' needs 'import java.util.*;' [unknown-name]\n(1)");
    EXPECT_EQ(check("spec/minijava.ag", {"B.java", "A.java"}).substr(0, 9), "B.java:1:");
}

TEST_F(Project, FilesThatAreTogetherExportAsOne) {
    scratch.write("A.java", "class A { B b; }");
    scratch.write("B.java", "class B { A a; }");
    scratch.write("C.java", "class C { A f(A a) { return a.b.a; } }");
    EXPECT_EQ(check("spec/minijava.ag", {"--together", "A.java", "B.java", "--export", "ab.agi"}), "(0)");
    EXPECT_EQ(check("spec/minijava.ag", {"C.java", "--import", "ab.agi"}), "(0)");
}

TEST_F(Project, APreambleComesFromAFile) {
    scratch.write("x.ag", "language x; token id = /[a-z]+/; skip /\\s+/; names vars { n: Int = 0; }"
                          "P : D* ; D : 'var' id { declare id; } | 'use' id { require id.n == 0; } ;"
                          "preamble \"lib/base.x\"; test \"t\" `use a`;");
    EXPECT_NE(agc({"test", "x.ag"}).find("cannot read 'lib/base.x'"), std::string::npos);
    scratch.write("lib/base.x", "var a");
    EXPECT_EQ(agc({"test", "x.ag"}), "tests: 1 passed, 0 failed\n(0)");
    scratch.write("lib/base.x", "var a\nuse b");
    EXPECT_EQ(agc({"test", "x.ag"}).substr(0, 15), "lib/base.x:2:5:");
}

TEST_F(Project, AnExplanationCrossesFiles) {
    scratch.write("p.m", "import a.m as a; let y = a.x;");
    scratch.write("lib/a.m", "\npub let x = new r;");
    const std::string text = agc({"explain", support::sourcePath(modules), "p.m:1:22", "-I", "lib", "--steps", "30"});
    EXPECT_NE(text.find("for `new r` at lib/a.m:2:13"), std::string::npos) << text;
}

TEST_F(Project, AnExplanationFollowsALoad) {
    scratch.write("x.ag", "language x; token id = /[a-z]+/; skip /\\s+/; type int; syn type: Type;"
                          "P : 'one' { P.type = int; } | 'use' id { P.type = load(id.text, id).type; } ;");
    scratch.write("p", "use a");
    scratch.write("a", "\none");
    const std::string text = agc({"explain", "x.ag", "p:1:1"});
    EXPECT_NE(text.find("for `one` at a:2:1"), std::string::npos) << text;
}

TEST_F(Project, ANamedScopeIsNotExported) {
    scratch.write("p.x", "package p { type A; }");
    EXPECT_EQ(
        check("tests/cases/names-packages.ag", {"p.x", "--export", "p.agi"}),
        "p.x:1:18: error: cannot export 'A': an interface does not carry the scopes of 'scopeNamed' [export]\n(1)");
    EXPECT_FALSE(fs::exists(scratch.path("p.agi")));
}

/// Plays a session to `agc run --lsp`.
class Editor : public Project {
protected:
    void send(support::Json message) { agrt::lsp::writeMessage(messages_, message.dump()); }
    std::string uri(const std::string& name) { return "file://" + scratch.path(name); }

    void write(const std::string& name, const std::string& text) {
        send(
            {{"method", "textDocument/didOpen"}, {"params", {{"textDocument", {{"uri", uri(name)}, {"text", text}}}}}});
    }

    void ask(const std::string& method, const std::string& name, int character) {
        send({{"id", 2},
              {"method", "textDocument/" + method},
              {"params",
               {{"textDocument", {{"uri", uri(name)}}},
                {"position", {{"line", 0}, {"character", character}}},
                {"context", {{"includeDeclaration", true}}}}}});
    }

    /// Runs a command once the server has answered all that came before.
    void then(const std::string& command) {
        send({{"id", 100 + parts_}, {"method", "pause"}});
        scratch.write("part" + std::to_string(parts_), std::exchange(messages_, {}).str());
        script_ += fmt::format(
            "cat part{0}; for i in $(seq 3000); do grep -q '\"id\":{1}' log && break; sleep 0.02; done; {2}\n", parts_,
            100 + parts_, command);
        ++parts_;
    }

    /// A line for each publication and each answer.
    std::string play() {
        then("");
        scratch.write("script", ": >log; {\n" + script_ + "} | \"$1\" run \"$2\" --lsp >>log");
        EXPECT_EQ(run({"sh", "script", support::buildPath("bin/agc"), support::sourcePath(modules)}), "(1)");
        std::istringstream log(scratch.read("log"));
        const auto file = [](const support::Json& place) {
            return fs::path(place["uri"].get<std::string>()).filename().string();
        };
        std::string text;
        while (const auto content = agrt::lsp::readMessage(log)) {
            const auto message = support::Json::parse(*content);
            if (message.contains("params")) {
                text += file(message["params"]) + ':';
                for (const auto& each : message["params"]["diagnostics"])
                    text += ' ' + each["message"].get<std::string>();
                text += '\n';
            } else if (message["id"] == 2) {
                text += "=";
                for (const auto& each : message.at("result"))
                    text += ' ' + (each.contains("label") ? each["label"].get<std::string>()
                                                          : file(each) + ':' + support::LspClient::shortRange(each));
                text += '\n';
            }
        }
        return text;
    }

    Editor() { send({{"id", 1}, {"method", "initialize"}}); }

private:
    std::ostringstream messages_;
    std::string script_;
    int parts_ = 0;
};

TEST_F(Editor, NamesCrossFiles) {
    scratch.write("a.m", "pub let x = 1; pub let w = x;");
    scratch.write("other.m", "open a.m; let z = x;");
    scratch.write("unrelated.m", "let x = 1;");
    write("p.m", "import a.m as a; let y = a.x;");
    ask("definition", "p.m", 27);
    ask("completion", "p.m", 27);
    ask("references", "p.m", 27);
    EXPECT_EQ(play(), "p.m:\n= a.m:0:8-9\n= w x\n= p.m:0:27-28 a.m:0:8-9 a.m:0:27-28 other.m:0:18-19\n");
}

TEST_F(Editor, AnUnsavedEditReachesTheImportersAndNoOthers) {
    scratch.write("a.m", "pub let x = 1;");
    write("p.m", "import a.m as a; let y = a.x;");
    write("q.m", "let y = 1;");
    then("");
    write("a.m", "let x = 1;");
    then("");
    send({{"method", "textDocument/didClose"}, {"params", {{"textDocument", {{"uri", uri("a.m")}}}}}});
    EXPECT_EQ(play(), "p.m:\nq.m:\na.m:\np.m: 'x' is private\na.m:\np.m:\n");
}

TEST_F(Editor, ChangesOnDiskAreSeen) {
    write("p.m", "import a.m as a; let y = a.x;");
    then("echo 'let x = 1;' >new; mv new a.m");
    then("echo 'pub let x = 1;' >new; mv new a.m");
    then("rm a.m");
    EXPECT_EQ(play(), "p.m: cannot find the file 'a.m'\np.m: 'x' is private\np.m:\np.m: cannot find the file 'a.m'\n");
}

} // namespace
} // namespace ag
