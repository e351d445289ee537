#include "tests/src/x3/fixture.hpp"

namespace agrt {
namespace {

TEST_F(X3, ClassifiedDeclaresANameUntilItsScopeEnds) {
    // After the mark '+', the name 'a' is declared to be a 'b'.
    static constexpr auto classAfter = [] {
        std::array<TokenKind, alphabet.size()> kinds{};
        kinds[kindOf('+')] = kindOf('b');
        return kinds;
    }();
    c.input.classifier = std::make_unique<Classifier>(Classification{kindOf('a'), classAfter}, c.input.tokens);
    const auto declaration = classified<Roles{.isMark = true}>(t<'+'>) >> classified<Roles{.declares = true}>(t<'a'>);
    const auto parser = classified<Roles{.isScope = true}>(declaration >> t<'b'>) >> t<'a'>;
    EXPECT_EQ(parse(parser, "+aaa"), "|4");
    EXPECT_EQ(parse(parser, "+c"), "!1");
}

} // namespace
} // namespace agrt
