#include <agrt/messages/findings.hpp>

#include <gtest/gtest.h>

namespace agrt {
namespace {

class FindingsTest : public testing::Test {
protected:
    bool add(std::uint32_t at, const std::string& message, Severity severity = Severity::error) {
        return findings.add({{&source, {at, at + 1}}, "type", message, {}, severity});
    }

    std::string unpacked(std::size_t maxErrors) {
        Findings shown = findings;
        shown.sort();
        const std::size_t omittedErrors = shown.limitErrors(maxErrors);
        std::string text;
        shown.forEach([&](const Diagnostic& each) {
            text += std::to_string(each.where.span.begin) + ":" + each.code + ":" + each.message + " ";
            for (const Note& note : each.notes) text += "(" + note.message + ") ";
            for (const Fix& fix : each.fixes) text += "[" + fix.title + "] ";
        });
        return text + "+" + std::to_string(omittedErrors);
    }

    Source source{"a", std::string(100, 'x')};
    Findings findings;
};

TEST_F(FindingsTest, TheFirstErrorsAreThoseOfTheSourceAndWarningsAreNeverLeftOut) {
    add(5, "late");
    add(9, "mild", Severity::warning);
    add(1, "early");
    EXPECT_EQ(unpacked(1), "1:type:early 9:type:mild +1");
    EXPECT_EQ(unpacked(0), "1:type:early 5:type:late 9:type:mild +0");
}

TEST_F(FindingsTest, ARepeatIsNeitherShownNorCounted) {
    EXPECT_TRUE(add(50, "twice"));
    EXPECT_FALSE(add(50, "twice"));
    for (std::uint32_t at = 0; at < 20; ++at) add(at, "other");
    add(50, "twice");
    EXPECT_EQ(unpacked(1), "0:type:other +20");
}

TEST_F(FindingsTest, EqualMessagesKeepTheirOwnCodesNotesAndSeverities) {
    add(0, "same", Severity::warning);
    EXPECT_FALSE(findings.hasErrors());
    add(1, "same");
    EXPECT_TRUE(findings.hasErrors());
    findings.add({{&source, {2, 3}}, "arity", "same"});
    findings.add({{&source, {3, 4}}, "arity", "same", {{{&source, {}}, "see"}}});
    findings.add({{&source, {4, 5}}, "arity", "same"});
    EXPECT_EQ(unpacked(0), "0:type:same 1:type:same 2:arity:same 3:arity:same (see) 4:arity:same +0");
}

TEST_F(FindingsTest, AFixStaysWithItsOwnDiagnostic) {
    findings.add({{&source, {0, 1}}, "type", "same", {}, Severity::error, {{"mend"}}});
    add(1, "same");
    EXPECT_EQ(unpacked(0), "0:type:same [mend] 1:type:same +0");
}

} // namespace
} // namespace agrt
