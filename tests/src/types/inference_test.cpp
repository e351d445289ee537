#include "tests/support/bare_check.hpp"

#include <gtest/gtest.h>

namespace agrt {
namespace {

using support::boolType, support::intType;

class InferenceTest : public testing::Test {
protected:
    bool unifies(Type a, Type b) { return c.inference.unify(a, b).isTrue(); }
    bool isOpen(Type type) { return isVariable(c.types.resolve(type)); }
    /// Whether two uses of the type can be different things.
    bool isPolymorphic(Type type) {
        return unifies(c.inference.instantiate(type, 90), c.pair(intType, intType)) &&
               unifies(c.inference.instantiate(type, 91), c.pair(boolType, boolType));
    }

    support::BareCheck c;
    Type a = c.inference.fresh(10);
    Type b = c.inference.fresh(20);
};

TEST_F(InferenceTest, UnifyBindsOnBothSidesAndEqualBindsNothing) {
    EXPECT_TRUE(c.inference.equal(c.pair(a, boolType), c.pair(intType, b)).isFalse());
    EXPECT_TRUE(isOpen(a));
    EXPECT_TRUE(unifies(c.pair(a, boolType), c.pair(intType, b)));
    EXPECT_TRUE(c.inference.equal(c.pair(a, b), c.pair(intType, boolType)).isTrue());
}

TEST_F(InferenceTest, AFailedOrTentativeUnifyLeavesNoBinding) {
    EXPECT_FALSE(unifies(c.pair(a, a), c.pair(intType, boolType)));
    EXPECT_TRUE(isOpen(a));
    EXPECT_TRUE(c.inference.unify(a, intType, true).isTrue());
    EXPECT_TRUE(isOpen(a));
}

TEST_F(InferenceTest, NoTypeHoldsItself) {
    ASSERT_TRUE(unifies(b, c.pair(a, intType)));
    EXPECT_TRUE(c.inference.unify(a, c.pair(intType, b)).isFalse());
}

TEST_F(InferenceTest, TheErrorValueSwallowsATypeAndGivesNoVerdict) {
    EXPECT_TRUE(c.pair({}, intType).isError());
    EXPECT_TRUE(c.inference.equal({}, c.pair(a, intType)).isError());
    EXPECT_TRUE(c.inference.unify({}, intType).isError());
}

TEST_F(InferenceTest, GeneralizeQuantifiesTheVariablesOfThePhrase) {
    const Type scheme = c.inference.generalize(c.pair(b, b), Span{15, 30});
    EXPECT_TRUE(isPolymorphic(scheme));
    EXPECT_FALSE(unifies(c.inference.instantiate(scheme, 92), c.pair(intType, boolType)));
    EXPECT_FALSE(isPolymorphic(c.inference.generalize(c.pair(a, a), Span{15, 30})));
}

TEST_F(InferenceTest, AVariableThatAnOuterOneHoldsIsNotQuantified) {
    ASSERT_TRUE(unifies(a, c.pair(b, intType)));
    EXPECT_FALSE(isPolymorphic(c.inference.generalize(c.pair(b, b), Span{15, 30})));
}

TEST_F(InferenceTest, SharedPartsAreComparedOnce) {
    Type left = a, right = b;
    for (int doubling = 0; doubling < 100; ++doubling) {
        left = c.pair(left, left);
        right = c.pair(right, right);
    }
    EXPECT_TRUE(unifies(left, right));
    EXPECT_TRUE(c.inference.equal(a, b).isTrue());
}

} // namespace
} // namespace agrt
