#include "tests/ag/cli/agc_fixture.hpp"

namespace ag {
namespace {

/// Has the files that release 0.1 wrote: top.agi was made against middle.agi, and that against base.agi.
class Upgrade : public Agc {
protected:
    Upgrade() {
        std::filesystem::copy(support::sourcePath("tests/src/exchange/format1"), scratch.folder());
        scratch.write("main", "same pair (leaf, node); boxes link node; same target field next of leaf node;"
                              "same field row of leaf [3](int, file, socket); same field owner of leaf object;"
                              "same field hash of leaf int;");
    }

    void editSpec(const std::string& from, const std::string& to) {
        std::string spec = scratch.read("records.ag");
        scratch.write("records.ag", spec.replace(spec.find(from), from.size(), to));
    }

    [[nodiscard]] std::string upgrade(Words files = {"top.agi", "base.agi", "middle.agi"}) const {
        files.insert(files.begin(), {"upgrade", "records.ag"});
        return agc(files);
    }

    [[nodiscard]] std::string checkMain() const {
        return agc(
            {"run", "records.ag", "main", "--import", "top.agi", "--import", "middle.agi", "--import", "base.agi"});
    }

    void exportAll() const {
        EXPECT_EQ(agc({"run", "records.ag", "base.txt", "--export", "base.agi"}), "(0)");
        EXPECT_EQ(agc({"run", "records.ag", "middle.txt", "--import", "base.agi", "--export", "middle.agi"}), "(0)");
        EXPECT_EQ(agc({"run", "records.ag", "top.txt", "--import", "middle.agi", "--export", "top.agi"}), "(0)");
    }

    /// Adds to and reorders all that an interface describes.
    void growSpec() {
        editSpec("{ plain, boxed }", "{ round, boxed, plain }");
        editSpec("type int;", "type real, int; nominal type unique;");
        editSpec("array(size: Int, of: Type)", "array(of: Type, size: Int)");
        editSpec("array(-(toInt(num.text) ?? 0), T1.type)", "array(T1.type, -(toInt(num.text) ?? 0))");
        editSpec("{ type: Type; alias: Entry? = none;", "{ rank: Int = 7; alias: Entry? = none; type: Type;");
        editSpec("a.shape == boxed", "a.shape == boxed && a.rank == 7");
        editSpec("builtin file", "builtin pipe { type = handle; }\nbuiltin file");
        editSpec("record object { hash", "record text {} record object { title: text; hash");
    }
};

TEST_F(Upgrade, ConvertsAChain) {
    EXPECT_EQ(checkMain(), "agc: error: cannot import 'top.agi': it has format 1; convert it with 'agc upgrade SPEC "
                           "top.agi', where SPEC is the spec that made it\n(2)");
    EXPECT_EQ(upgrade(), "(0)");
    EXPECT_EQ(checkMain(), "(0)");
    const std::string converted = scratch.read("top.agi");
    EXPECT_EQ(upgrade(), "(0)");
    EXPECT_EQ(scratch.read("top.agi"), converted);

    scratch.write("main", "same field row of leaf [3](int, socket, file);");
    EXPECT_TRUE(checkMain().ends_with("(1)"));
    EXPECT_EQ(agc({"run", "records.ag", "base.txt", "--export", "base.agi"}), "(0)");
    EXPECT_EQ(checkMain(), "agc: error: cannot import 'top.agi': it was made against another version of 'base.agi';"
                           " export it again\n(2)");
}

TEST_F(Upgrade, ConvertsFilesApart) {
    for (const char* file : {"middle.agi", "top.agi", "base.agi"}) EXPECT_EQ(upgrade({file}), "(0)");
    EXPECT_EQ(checkMain(), "(0)");
}

TEST_F(Upgrade, ConvertedFilesOutlastEditsToTheSpec) {
    EXPECT_EQ(upgrade(), "(0)");
    growSpec();
    EXPECT_EQ(checkMain(), "(0)");
}

TEST_F(Upgrade, ExportedFilesOutlastEditsToTheSpec) {
    exportAll();
    growSpec();
    EXPECT_EQ(checkMain(), "(0)");
}

TEST_F(Upgrade, ChangesNothingIfAFileIsRefused) {
    const std::string base = scratch.read("base.agi");
    scratch.write("top.agi", scratch.read("top.agi").substr(0, 100));
    EXPECT_EQ(upgrade({"base.agi", "top.agi"}),
              "agc: error: cannot upgrade 'top.agi': it is damaged; export it again\n(2)");
    growSpec();
    EXPECT_EQ(upgrade({"base.agi"}), "agc: error: cannot upgrade 'base.agi': it does not fit this spec; give the "
                                     "version of the spec that made it\n(2)");
    EXPECT_EQ(scratch.read("base.agi"), base);
}

TEST_F(Upgrade, RefusesAnotherPrelude) {
    editSpec("hash: int;", "hash: int; size: int;");
    EXPECT_EQ(upgrade({"middle.agi"}),
              "agc: error: cannot upgrade 'middle.agi': its type 'object' is not the one that this spec predeclares; "
              "give the version of the spec that made it, and the interfaces that it imported\n(2)");
}

} // namespace
} // namespace ag
