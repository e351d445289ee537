#include <agrt/values/language.hpp>

#include <array>

namespace agrt {

std::string spell(const SortInfo& sort, bool inMemory) {
    using Kind = SortInfo::Kind;
    constexpr std::array plain{"Type", "Bool", "Int", "Text", "Scope", "Entry"};
    const auto inner = [&](const SortInfo& each) { return spell(each, inMemory); };
    std::string items;
    switch (sort.kind) {
    case Kind::token: return "Token";
    case Kind::list: return '[' + inner(*sort.element) + ']';
    case Kind::option: return inner(*sort.element) + '?';
    case Kind::set: return '{' + inner(*sort.element) + '}';
    case Kind::map: return '{' + inner(sort.element->ofItem(0)) + ": " + inner(sort.element->ofItem(1)) + '}';
    case Kind::tuple:
        for (std::size_t i = 0; i < sort.fields.size(); ++i) {
            items += i == 0 ? "(" : ", ";
            if (!inMemory && !sort.values.empty()) items.append(sort.values[i]).append(": ");
            items += inner(sort.ofItem(i));
        }
        return items + ')';
    case Kind::enumeration:
        for (const std::string_view value : sort.values) items.append(items.empty() ? "" : ", ").append(value);
        return inMemory ? "enum {" + items + '}' : "enum";
    default: return plain.at(static_cast<std::size_t>(sort.kind));
    }
}

} // namespace agrt
