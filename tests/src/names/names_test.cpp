#include "tests/support/bare_check.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

namespace agrt {
namespace {

using support::BareCheck, support::boolType, support::intType;

/// An entry is known by the offset of its declaration.
class Names : public testing::Test {
protected:
    static constexpr int missing = -1;

    Entry declare(std::string_view name, std::uint32_t at, int space = BareCheck::vars) {
        return c.scopes.declare(c.scopes.current(), space, {{at, at + 1}, c.texts.intern(name)}, at);
    }
    void overload(std::uint32_t at, Type key) {
        const Entry entry = declare("f", at, BareCheck::functions);
        recordOf(entry).attributes()[0] = key.bits;
        c.scopes.checkOverload(entry, 0);
    }
    Query query(std::string_view name, std::uint32_t at = 900, int space = BareCheck::vars) {
        return {space, c.texts.intern(name), {at, at + 1}};
    }
    static int placeOf(Option<Entry> entry) {
        return entry.isSome().isTrue() ? static_cast<int>(recordOf(entry.value()).span.begin) : missing;
    }
    int find(std::string_view name, std::uint32_t at = 900) {
        return placeOf(c.find.one(query(name, at), Miss::silent));
    }
    int findIn(Scope scope, std::string_view name) { return placeOf(c.find.oneOf(scope, query(name), Miss::silent)); }

    BareCheck c;
};

TEST_F(Names, AnInnerEntryHidesAnOuterOneUntilItsScopeCloses) {
    declare("x", 1);
    const Scope inner = c.scopes.open(2);
    const Entry hiding = declare("x", 3);
    EXPECT_EQ(find("x"), 3);
    EXPECT_EQ(placeOf(c.find.hiddenBy(hiding)), 1);
    c.scopes.close(inner);
    EXPECT_EQ(find("x"), 1);
    EXPECT_EQ(c.reported(), "");
}

TEST_F(Names, AnEntryIsVisibleFromItsOffsetAndInItsNamespace) {
    declare("x", 1);
    c.scopes.open(2);
    declare("x", 10);
    declare("f", 11, BareCheck::functions);
    EXPECT_EQ(find("x", 9), 1);
    EXPECT_EQ(find("x", 10), 10);
    EXPECT_EQ(find("f"), missing);
}

TEST_F(Names, AScopeThatWasLeftCanBeEnteredAgain) {
    const Scope inner = c.scopes.open(0);
    declare("x", 1);
    c.scopes.leave(inner);
    EXPECT_EQ(find("x"), missing);
    {
        const Within again(c.scopes, inner);
        EXPECT_EQ(find("x"), 1);
    }
    EXPECT_EQ(find("x"), missing);
}

TEST_F(Names, ADuplicateAndAnUnknownNameAreReported) {
    declare("count", 1);
    declare("total", 2);
    declare("total", 3);
    EXPECT_TRUE(c.find.one(query("cuont"), Miss::reported).isError());
    EXPECT_EQ(c.reported(), "3: 'total' is already declared in this scope\n"
                            "900: unknown variable 'cuont'; did you mean 'count'?\n");
}

TEST_F(Names, EntriesThatArePassedOnwardClashWithNothing) {
    declare("x", 1);
    const Scope inner = c.scopes.open(2);
    declare("x", 3);
    c.scopes.closeOnward(inner);
    EXPECT_EQ(find("x"), 3);
    EXPECT_EQ(c.reported(), "");
}

TEST_F(Names, AKeptScopeOfAnySizeIsSearchedBeforeItsBase) {
    const Scope base = c.scopes.open(0, true);
    for (std::uint32_t at = 0; at < 100; ++at) {
        declare("m" + std::to_string(at), at);
        ASSERT_EQ(findIn(base, "m" + std::to_string(at / 2)), at / 2);
    }
    c.scopes.close(base);
    const Scope derived = c.scopes.open(200, true);
    declare("m7", 207);
    c.scopes.close(derived);
    c.scopes.extend(derived, Option<Scope>::some(base));
    EXPECT_EQ(findIn(derived, "m7"), 207);
    EXPECT_EQ(findIn(derived, "m8"), 8);
    EXPECT_EQ(findIn(derived, "other"), missing);
    EXPECT_EQ(find("m8"), missing);
}

TEST_F(Names, OverloadsClashAndHideByTheirKey) {
    overload(1, intType);
    overload(2, boolType);
    c.scopes.open(3);
    overload(4, intType);
    std::set<int> found;
    for (const Entry entry : c.find.overloads(query("f", 900, BareCheck::functions), Miss::silent))
        found.insert(placeOf(Option<Entry>::some(entry)));
    EXPECT_EQ(found, (std::set{2, 4}));
    overload(5, intType);
    EXPECT_EQ(c.reported(), "5: 'f' is already declared in this scope\n");
}

TEST_F(Names, AgreeWithAStackOfMaps) {
    std::mt19937 random(1);
    std::vector<std::map<std::string, int>> model(1);
    for (std::uint32_t at = 0; at < 800; ++at) {
        const std::string name(1, static_cast<char>('a' + random() % 12));
        const auto move = random() % 6;
        if (move == 0) {
            c.scopes.open(at, random() % 2 == 0);
            model.emplace_back();
        } else if (move == 1 && model.size() > 1) {
            c.scopes.close(c.scopes.current());
            model.pop_back();
        } else if (move < 4 && model.back().try_emplace(name, at).second) {
            declare(name, at);
        }
        int expected = missing;
        for (const auto& scope : model)
            if (scope.contains(name)) expected = scope.at(name);
        ASSERT_EQ(find(name), expected) << "at " << at;
    }
}

} // namespace
} // namespace agrt
