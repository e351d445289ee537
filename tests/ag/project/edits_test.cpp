// A project that is edited must give what a fresh check gives, and check little again.

#include "ag/pipeline.hpp"
#include "tests/support/paths.hpp"

#include <agrt/api/project.hpp>
#include <agrt/diagnostics/render.hpp>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace ag {
namespace {

using Texts = std::map<std::string, std::string>;

interpret::Interpreter languageOf(const agrt::Source& spec) {
    const Analysis analysis = analyse(spec, {support::sourcePath("spec/lib")});
    if (agrt::hasErrors(analysis.diagnostics)) throw std::runtime_error(agrt::render(analysis.diagnostics));
    return interpreterOf(analysis);
}

const agrt::Language& proto() {
    static const auto language = languageOf(agrt::Source::read(support::sourcePath("spec/proto.ag")));
    return language;
}

/// It has every way in which one file can bear on another.
const agrt::Language& meddling() {
    static const auto language = languageOf(agrt::Source("meddling.ag", R"(
        language meddling;
        token id = /[a-z]+/;
        skip /\s+/;
        nominal type box(late content: Int);
        syn members: Scope;
        names vars { type: Type; collect uses: Int; }
        names counts redeclared { number: Int; }

        File : Item* { let s = scope over Item; File.members = s; } ;
        Item
          : 'load' id { let _file = load(id.text, id).members; }
          | 'var' id { declare id; id.type = box(); }
          | 'in' p=id '{' Item1* '}' { scope over Item1 reopens scopeNamed(p.text); }
          | 'put' p=id id { declare id of scopeNamed(p.text); id.type = box(); }
          | 'get' p=id id { let _found = vars[id of scopeNamed(p.text)]; }
          | 'use' id { let _found = vars[id]; }
          | 'list' p=id { warn "{entries(vars of scopeNamed(p.text)).text}"; }
          | 'count' id {
              declare id in counts of scopeNamed("counts");
              id.number = (id.previous.number ?? 0) + 1;
              warn "{id.number}";
            }
          | 'blame' f=id id { for e in vars[id of load(f.text, f).members]? { warn "blamed" at e; } }
          | 'patch' f=id id { declare id of load(f.text, f).members; id.type = box(); }
          | 'fill' f=id id { for e in vars[id of load(f.text, f).members]? { complete e.type.content = 1; } }
          ;)"));
    return language;
}

class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}
    std::size_t below(std::size_t limit) { return random_() % limit; }
    std::string among(std::initializer_list<const char*> words) { return words.begin()[below(words.size())]; }
    std::string file() { return among({"a", "b", "c", "d", "e", "f"}); }

    std::string protoFile() {
        const auto name = [&] { return among({"A", "B", "C", "D", "E", "F", "G", "q"}); };
        std::string text = among({"package p;", "package p;", "package p.q;", "package r;", ""});
        for (std::size_t left = below(4); left != 0; --left) {
            const std::string one = name();
            const std::string other = among({"", "p.", "q."}) + name();
            switch (below(8)) {
            case 0: text += "import public '" + file() + "';"; break;
            case 1:
            case 2: text += "import '" + file() + "';"; break;
            case 3: text += fmt::format("message {} {{ optional {} x = 1; }}", one, other); break;
            case 4: text += fmt::format("extend {} {{ optional int32 {} = 1; }}", other, one); break;
            case 5: text += below(4) == 0 ? "message {" : ""; break;
            default: text += fmt::format("message {} {{ extensions 1; }}", one);
            }
        }
        return text;
    }

    std::string meddlingFile() {
        std::string text;
        for (std::size_t left = below(4); left != 0; --left) {
            const std::string scope = among({"p", "q"});
            const std::string name = among({"x", "y", "z"});
            const std::string other = file();
            const std::array items{"load " + other,
                                   "load " + other,
                                   "var " + name,
                                   "var " + name,
                                   "in " + scope + " { var " + name + " }",
                                   "in " + scope + " { use " + name + " }",
                                   "put " + scope + ' ' + name,
                                   "get " + scope + ' ' + name,
                                   "list " + scope,
                                   "count " + name,
                                   among({"blame ", "blame ", "patch ", "fill "}) + other + ' ' + name};
            text += items[below(items.size())] + '\n';
        }
        return text;
    }

private:
    std::mt19937 random_;
};

void compareWithFreshChecks(const agrt::Language& language, std::string (Dice::*write)(), unsigned seed) {
    Dice dice(seed);
    Texts texts;
    for (const char* name : {"a", "b", "c", "d", "e", "f"}) texts[name] = (dice.*write)();
    agrt::Project project(language, {.loader = agrt::filesInMemory(texts)});
    for (int step = 0; step < 30; ++step) {
        if (const std::string edited = dice.file(); dice.below(2) == 0)
            project.edit(agrt::Source(edited, texts[edited] = (dice.*write)()));
        std::vector<std::string> named(1 + dice.below(3));
        for (std::string& name : named) name = dice.file();
        const agrt::Result kept = project.check(named, dice.below(4) == 0);
        const agrt::Result fresh = agrt::checkFiles(language, named, {.loader = agrt::filesInMemory(texts)});
        const std::string situation = fmt::format("seed {}, step {}: {} of {}", seed, step,
                                                  testing::PrintToString(named), testing::PrintToString(texts));
        ASSERT_EQ(agrt::render(kept.diagnostics()), agrt::render(fresh.diagnostics())) << situation;
        ASSERT_EQ(kept.files(), fresh.files()) << situation;
    }
}

TEST(Edits, GiveWhatAFreshCheckGivesInProtocolBuffers) {
    for (unsigned seed = 0; seed < 10 && !HasFailure(); ++seed) compareWithFreshChecks(proto(), &Dice::protoFile, seed);
}

TEST(Edits, GiveWhatAFreshCheckGivesWhereFilesMeddle) {
    for (unsigned seed = 0; seed < 60 && !HasFailure(); ++seed)
        compareWithFreshChecks(meddling(), &Dice::meddlingFile, seed);
}

TEST(Edits, ReachOnlyTheFilesThatTheyCanAffect) {
    const Texts texts{{"base", "package p; message Base {}"},
                      {"left", "package p; import 'base'; message Left { optional Base b = 1; }"},
                      {"right", "package p; import 'base'; message Right { optional Base b = 1; }"},
                      {"top", "package p.q; import 'left';"}};
    int count = 0;
    agrt::Project project(proto(), {.loader = agrt::filesInMemory(texts), .progress = [&](auto, auto) { ++count; }});
    const auto checksAfter = [&](const std::string& name, const std::string& text) {
        project.edit(agrt::Source(name, text));
        count = 0;
        return project.check({"right", "top"}).ok() ? count : -1;
    };
    EXPECT_EQ(checksAfter("top", texts.at("top")), 4);
    EXPECT_EQ(checksAfter("base", texts.at("base")), 0);
    EXPECT_EQ(checksAfter("right", "package p; message Other {}"), 1);
    EXPECT_EQ(checksAfter("left", "package p; import 'base'; message Right {}"), 2);
    EXPECT_EQ(checksAfter("base", "package p;"), 3);
    EXPECT_EQ(checksAfter("right", texts.at("right")), -1);
    EXPECT_EQ(checksAfter("right", "package p;"), 3);
    EXPECT_EQ(checksAfter("right", "package p; message New {}"), 1);
}

TEST(Edits, ReachAFileThatFoundANameInAnEnclosingNamedScope) {
    const Texts texts{{"a", "in p { var x }"}, {"b", "in p { use x }"}};
    agrt::Project project(meddling(), {.loader = agrt::filesInMemory(texts)});
    ASSERT_TRUE(project.check({"a", "b"}).ok());
    project.edit(agrt::Source("a", "in p { var y }"));
    EXPECT_FALSE(project.check({"a", "b"}).ok());
}

TEST(Edits, LeaveNoOldDeclarationsInATree) {
    agrt::Project project(proto(), {});
    for (const char* text : {"package p;", "package p; ;"}) {
        project.edit(agrt::Source("a", text));
        const agrt::Result result = project.check({"a"}, true);
        const auto symbols = result.tree().symbolsAt(result.offsetOf("a"));
        ASSERT_FALSE(symbols.empty());
        for (const agrt::Symbol& symbol : symbols) EXPECT_EQ(symbol.declarations().size(), 1U);
    }
}

TEST(Edits, UnbindTheTypeVariablesOfLoadedFiles) {
    const auto language = languageOf(agrt::Source("weak.ag", R"(
        language weak;
        token id = /[a-z]+/;
        type named(name: Text);
        syn type: Type;
        File : '?' { File.type = fresh(); }
             | id { File.type = load("a", id).type; require unify(File.type, named(id.text)); } ;)"));
    agrt::Project project(language, {.loader = agrt::filesInMemory({{"a", "?"}})});
    for (const char* text : {"one", "other"}) {
        project.edit(agrt::Source("b", text));
        EXPECT_TRUE(project.check({"b"}).ok()) << text;
    }
}

TEST(Edits, DoNotPileUp) {
    // A position tells how much text the project holds before it, and all else that it holds grows with that.
    const std::string text = "package p; message M {} /*" + std::string(200'000, ' ') + "*/";
    agrt::Project project(proto(), {});
    for (int edit = 0; edit < 60; ++edit) {
        project.edit(agrt::Source("a", text + std::string(edit, ' ')));
        const agrt::Result result = project.check({"a"});
        ASSERT_TRUE(result.ok());
        ASSERT_LT(result.offsetOf("a"), 9'000'000U);
    }
}

TEST(Threads, GiveWhatOneGives) {
    Dice dice(1);
    Texts texts;
    std::vector<std::string> names;
    for (int i = 0; i < 200; ++i)
        texts[names.emplace_back(i < 6 ? std::string(1, char('a' + i)) : std::to_string(i))] = dice.protoFile();
    const auto output = [&](unsigned jobs) {
        const agrt::Result result =
            agrt::checkFiles(proto(), names, {.loader = agrt::filesInMemory(texts), .jobs = jobs});
        return agrt::render(result.diagnostics());
    };
    EXPECT_NE(output(1), "");
    EXPECT_EQ(output(3), output(1));
}

} // namespace
} // namespace ag
