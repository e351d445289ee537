#include "awkward_views.hpp"

#include <gmock/gmock.h>

#include <cerrno>
#include <climits>

namespace {

namespace views = awkward_views;
using testing::ElementsAre;

agrt::Result checked(const std::string& text) {
    return agrt::check(awkward_checker::language(), agrt::Source("main.m", text),
                       {.tree = true, .loader = agrt::filesInMemory({{"other.m", "pub let far = [1];"}})});
}

template <class View>
View item(const agrt::Result& result, std::size_t index) {
    return views::root(result).Item().at(index).as<View>().value();
}

TEST(Views, VisitCallsTheHandlerOfTheAlternative) {
    const auto result = checked("import other; let a = 1; labels x, y; { } sorts a 1;");
    ASSERT_TRUE(result.ok());
    std::vector<std::string> seen;
    for (const views::Item each : views::root(result).Item())
        seen.push_back(each.visit([](views::Item_if import) { return "import " + import.EOF_().text(); },
                                  [](const views::Item_let& let) { return "let " + std::string(let.visit_().text()); },
                                  [](views::Item_attributes labels) { return labels.EOF_().at(1).text(); },
                                  [](auto other) { return std::string(other.text()); }));
    EXPECT_THAT(seen, ElementsAre("import other", "let 1", "y", "{ }", "sorts a 1;"));
}

TEST(Views, AHandlerOfTheNonterminalHandlesNoAlternative) {
    const auto general = [](views::E) {};
    static_assert(!agrt::views::handles<decltype(general), views::E_hole>);
    const auto result = checked("let a = ?;");
    const auto hole = item<views::Item_let>(result, 0).visit_().as<views::E_hole>().value();
    EXPECT_EQ(views::E(hole), hole);
    EXPECT_FALSE(views::E(hole).is<views::E_field>());
    EXPECT_FALSE(hole.is<views::Item>());
}

TEST(Views, OneHandlerKeepsItsState) {
    const auto result = checked("let a = 1;");
    auto counter = [count = 0](auto) mutable { return ++count; };
    views::root(result).visit(counter);
    EXPECT_EQ(views::root(result).visit<double>(counter), 2.0);
}

TEST(Views, AnOptionalOccurrenceMayBeAbsent) {
    const auto result = checked("pub let a = 1; let b = 2;");
    EXPECT_EQ(item<views::Item_let>(result, 0).Item_let_().value().span(), (agrt::Span{0, 3}));
    EXPECT_FALSE(item<views::Item_let>(result, 1).Item_let_());
}

TEST(Views, AttributesHaveCppTypes) {
    const auto result = checked("let a = 1; sorts a 7;");
    const views::std_ sorts = item<views::Item_sorts_std_semi>(result, 1).std_();
    const auto declared = item<views::Item_let>(result, 0).EOF_().entry<views::names::types>();
    EXPECT_EQ(sorts.span_(), "a");
    EXPECT_EQ(sorts.span_2().text(), "a");
    EXPECT_EQ(sorts.number() + 1, 8);
    EXPECT_EQ(sorts.kind(), views::enums::nameOf_::NULL_);
    EXPECT_EQ(nameOf(sorts.kind()), "NULL");
    EXPECT_TRUE(sorts.size().int_ == 3 && sorts.size().Fields_);
    EXPECT_THAT(std::get<1>(sorts.pair()), ElementsAre(1, 2));
    EXPECT_THAT(sorts.meant(), ElementsAre(declared));
    EXPECT_EQ(sorts.word(), sorts.span_2());
    EXPECT_EQ(sorts.word().entry(), declared);
    EXPECT_EQ(views::root(result).sizes().at("b").int_, 2);
    EXPECT_THAT(views::root(result).members().entries<views::names::types>(), ElementsAre(declared));
    EXPECT_THAT(views::root(result).members().entries<views::names::Entry_>(), ElementsAre());
}

TEST(Views, AnIntegerIsExactAtAnySize) {
    const auto result = checked("let a = 1; sorts a -100000000000000000000; sorts a -99999999999999999999;"
                                "sorts a -9223372036854775808; sorts a 9223372036854775807;"
                                "sorts a 18446744073709551615; sorts a 100000000000000000000;");
    std::vector<agrt::Integer> numbers;
    for (std::size_t i = 1; i <= 6; ++i) numbers.push_back(item<views::Item_sorts_std_semi>(result, i).std_().number());
    for (std::size_t i = 0; i < numbers.size(); ++i)
        for (std::size_t j = 0; j < numbers.size(); ++j) EXPECT_EQ(numbers[i] <=> numbers[j], i <=> j);
    EXPECT_EQ(std::int64_t{numbers[2]}, INT64_MIN);
    EXPECT_EQ(std::int64_t{numbers[3]}, INT64_MAX);
    EXPECT_EQ(numbers[4], UINT64_MAX);
    EXPECT_LT(numbers[0], 0U);
    EXPECT_EQ(numbers[5].text(), "100000000000000000000");
    EXPECT_THROW((void)std::int64_t{numbers[4]}, std::out_of_range);
}

TEST(Views, InputsAndChainsAreOnEveryNode) {
    const auto result = checked("let a = 1; { let b = 2; }");
    const views::Item inner = item<views::Item_lbrace_Item_rbrace>(result, 1).Item1().front();
    EXPECT_EQ(inner.inputs().depth(), 1);
    EXPECT_THAT(inner.inputs().seen(), ElementsAre("a"));
    EXPECT_THAT(inner.chainsOut().seen(), ElementsAre("a", "b"));
}

TEST(Views, TypesAreTakenApartByConstructor) {
    const auto result = checked("let a = [1]; let b = [2]; let c = ?; let d = missing;");
    const auto typeOf = [&](std::size_t index) { return item<views::Item_let>(result, index).visit_().type(); };
    const auto array = typeOf(0).as<views::types::array>().value();
    EXPECT_TRUE(array.array_().is<views::types::int_>());
    EXPECT_EQ(array.text_().value(), 4);
    EXPECT_EQ(typeOf(0), typeOf(1));
    EXPECT_NE(typeOf(0), typeOf(2));
    const auto isVariable = [](views::types::Type type) {
        return type.visit([](views::types::Variable) { return true; }, [](auto) { return false; });
    };
    EXPECT_TRUE(isVariable(typeOf(2)));
    EXPECT_FALSE(isVariable(typeOf(0)));
    EXPECT_TRUE(typeOf(3).isError());
    EXPECT_THROW(isVariable(typeOf(3)), std::logic_error);
}

TEST(Views, ANameLeadsToItsDeclarationInAnotherFile) {
    const auto result = checked("import other; let a = other.far;");
    const auto name = item<views::Item_let>(result, 1).visit_().as<views::E_field>()->EOF_();
    const auto declaration = name.declaration()->as<views::Item_let>().value();
    EXPECT_EQ(result.locate(declaration.span()).source->name(), "other.m");
    EXPECT_EQ(declaration.visit_().text(), "[1]");
    EXPECT_EQ(declaration.enclosing<views::Type>(), views::roots(result).at(1));
    EXPECT_TRUE(name.entry().default_());
    EXPECT_THROW((void)name.entry().kind(), std::logic_error);
    EXPECT_THROW((void)name.entry<views::names::Entry_>(), std::logic_error);
}

TEST(Views, TheRootMustBeOfTheViewThatIsAskedFor) {
    const auto result =
        agrt::check(awkward_checker::language(), agrt::Source("e", "[1]"), {.start = "E", .tree = true});
    EXPECT_TRUE(views::root<views::E>(result).is<views::E_E>());
    EXPECT_THROW(views::root(result), std::logic_error);
}

TEST(Views, MacrosMeanWhatTheyDidBefore) { EXPECT_EQ(INT_MAX, std::numeric_limits<int>::max()); }

} // namespace
