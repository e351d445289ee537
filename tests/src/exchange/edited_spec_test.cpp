#include "tests/src/exchange/tool.hpp"

namespace agrt {
namespace {

std::string because(const std::string& difference) {
    return "cannot import 'a': it is from another version of the spec: " + difference + "; export it again";
}

/// Why a file is refused once the type `array` is described in another way.
std::string refusalWithArray(const TypeInfo& array) {
    std::vector<TypeInfo> types(modules.language.types.begin(), modules.language.types.end());
    *std::ranges::find(types, "array", &TypeInfo::name) = array;
    Language edited = modules.language;
    edited.types = types;
    return Tool{edited}.refusal({modules.exported("a", "type a = [1]int;")});
}

TEST(EditedSpec, MustKeepTypes) {
    const SortInfo integer{SortInfo::Kind::integer};
    const FieldInfo size{"size", &integer};
    const FieldInfo of{"of", &typeSort};
    EXPECT_EQ(refusalWithArray({"vector", false, {{size, of}}}), because("the spec has no type 'array'"));
    EXPECT_EQ(refusalWithArray({"array", true, {{size, of}}}), because("the type 'array' is now nominal"));
    EXPECT_EQ(refusalWithArray({"array", false, {&of, 1}}), because("the spec has no part 'size' of 'array'"));
    EXPECT_EQ(refusalWithArray({"array", false, {{size, of, {"rank", &integer}}}}),
              because("it lacks the part 'rank' of 'array'"));
    EXPECT_EQ(refusalWithArray({"array", false, {{size, {"of", &typeSort, true}}}}),
              because("the part 'of' of 'array' was 'Type' and is now 'lazy Type'"));
}

TEST(EditedSpec, MustKeepEnumValues) {
    const Imports imports{modules.exported("a", "type a = int;")};
    const std::array<std::string_view, 2> values{"bare", "boxed"};
    const SortInfo shape{SortInfo::Kind::enumeration, nullptr, values};
    std::vector<FieldInfo> attributes(modules.language.entryAttributes.begin(), modules.language.entryAttributes.end());
    std::ranges::find(attributes, "shape", &FieldInfo::name)->sort = &shape;
    Language edited = modules.language;
    edited.entryAttributes = attributes;
    EXPECT_EQ(Tool{edited}.refusal(imports), because("the spec's enum has no value 'plain'"));
}

TEST(EditedSpec, MustGiveANewAttributeADefault) {
    NamespaceInfo space = modules.language.namespaces.front();
    space.attributes = space.attributes.subspan(1);
    Language earlier = modules.language;
    earlier.namespaces = {&space, 1};
    EXPECT_EQ(modules.refusal({Tool{earlier}.exported("a", "type a = int;")}),
              because("it lacks the attribute 'type' of 'types', which has no default"));
}

} // namespace
} // namespace agrt
