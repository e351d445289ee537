#include "ag/primitives/table.hpp"

#include "ag/interpret/instruments.hpp"
#include "ag/resolve/sort_algebra.hpp"

#include <agrt/primitives/all.hpp>

#include <boost/container/small_vector.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/type.hpp>
#include <boost/hana/unpack.hpp>

namespace ag {

namespace {

namespace hana = boost::hana;
using agrt::Word;
using hana::basic_type;

/// For what only the lowering passes.
template <class T>
Sort sortOf(basic_type<T>) {
    return sorts::nothing;
}
Sort sortOf(basic_type<agrt::Any>) { return sorts::open; }
Sort sortOf(basic_type<agrt::Type>) { return sorts::type; }
Sort sortOf(basic_type<agrt::Bool>) { return sorts::boolean; }
Sort sortOf(basic_type<agrt::Int>) { return sorts::integer; }
Sort sortOf(basic_type<agrt::primitive::PatternNumber>) { return sorts::pattern; }
Sort sortOf(basic_type<agrt::Set>) { return sorts::holding(Sort::Kind::set, {sorts::open}); }
Sort sortOf(basic_type<agrt::Text>) { return sorts::text; }
Sort sortOf(basic_type<agrt::Scope>) { return sorts::scope; }
Sort sortOf(basic_type<agrt::Entry>) { return sorts::entry; }
Sort sortOf(basic_type<agrt::NodeRef>) { return sorts::node; }
template <class T>
Sort sortOf(basic_type<agrt::Option<T>>);
template <class T>
Sort sortOf(basic_type<agrt::List<T>>) {
    return sorts::listOf(sortOf(basic_type<T>{}));
}
template <class T>
Sort sortOf(basic_type<agrt::Option<T>>) {
    return sorts::optionOf(sortOf(basic_type<T>{}));
}

template <class T>
SlotType resultTypeOf(basic_type<T> type) {
    if (std::is_void_v<T>) return SlotType::nothing;
    if (std::is_same_v<T, agrt::Span>) return SlotType::span;
    return std::is_integral_v<T> ? SlotType::number : slotTypeOf(sortOf(type));
}

/// Holds the arguments that are left, for as long as the call takes.
struct Gathered {
    Gathered(const Address* all, std::ptrdiff_t first, const Stores& stores) {
        for (std::ptrdiff_t i = first; i < all[-1].offset; ++i) words.emplace_back(all[i].read(stores));
    }

    operator agrt::Several() const { return std::span(words.data(), words.size()); } // NOLINT

    boost::container::small_vector<agrt::Any, 8> words;
};

template <class T>
decltype(auto) argument(agrt::Check& checker, const Address* all, std::ptrdiff_t index, const Stores& stores) {
    if constexpr (std::is_same_v<T, agrt::Check&>) {
        return checker;
    } else if constexpr (std::is_same_v<T, agrt::Several>) {
        return Gathered(all, index, stores);
    } else if constexpr (sizeof(T) == sizeof(Word)) { // NOLINT(bugprone-sizeof-expression)
        return std::bit_cast<T>(all[index].read(stores));
    } else {
        return static_cast<T>(all[index].read(stores));
    }
}

template <auto Function, class Result, class... Parameters, std::size_t... Index>
Word callWith([[maybe_unused]] agrt::Check& checker, [[maybe_unused]] const Address* all,
              [[maybe_unused]] const Stores& stores, Result (*)(Parameters...), std::index_sequence<Index...>) {
    [[maybe_unused]] constexpr std::ptrdiff_t unlisted = (std::is_same_v<Parameters, agrt::Check&> + ... + 0);
    const auto call = [&] { return Function(argument<Parameters>(checker, all, Index - unlisted, stores)...); };
    if constexpr (std::is_void_v<Result>)
        return call(), 0;
    else if constexpr (sizeof(Result) == sizeof(Word))
        return std::bit_cast<Word>(call());
    else
        return call();
}

template <auto Function, std::size_t Count>
Word thunkOf(agrt::Check& checker, const Address* all, const Stores& stores) {
    return callWith<Function>(checker, all, stores, Function, std::make_index_sequence<Count>());
}

/// Adds a parameter, unless it is one of those that a spec does not write.
template <class T>
void addParameter(PrimitiveInfo& info, basic_type<T> type) {
    if (std::is_same_v<T, agrt::Check&>)
        info.takesChecker = true;
    else if (std::is_same_v<T, agrt::Here>)
        info.takesHere = true;
    else if (std::is_same_v<T, const agrt::SortInfo*> && info.parameters.empty())
        info.takesSort = true;
    else
        info.parameters.push_back(sortOf(type));
    info.takesSeveral = std::is_same_v<T, agrt::Several>;
}

template <auto Function, class Result, class... Parameters>
PrimitiveInfo reflect(Result (*)(Parameters...), PrimitiveInfo info) {
    hana::unpack(hana::basic_tuple<basic_type<Parameters>...>{},
                 [&](auto... each) { (addParameter(info, each), ...); });
    info.result = sortOf(basic_type<Result>{});
    info.resultType = resultTypeOf(basic_type<Result>{});
    info.thunk = thunkOf<Function, sizeof...(Parameters)>;
    return info;
}

[[gnu::cold]] std::vector<PrimitiveInfo> reflectAll() {
    namespace defined = agrt::primitive;
    std::vector<PrimitiveInfo> table(1); // Primitive::none
#define AG_REFLECT(name, ...)                                                                                          \
    table.push_back(reflect<&defined::name>(&defined::name, {{__VA_ARGS__}, Primitive::name, #name}));
    AG_PRIMITIVES(AG_REFLECT)
#undef AG_REFLECT
    return table;
}

} // namespace

SlotType slotTypeOf(const Sort& sort) {
    switch (sort.kind) {
    case Sort::Kind::type: return SlotType::type;
    case Sort::Kind::boolean: return SlotType::boolean;
    case Sort::Kind::integer: return sorts::same(sort, sorts::pattern) ? SlotType::any : SlotType::integer;
    case Sort::Kind::text: return SlotType::text;
    case Sort::Kind::scope: return SlotType::scope;
    case Sort::Kind::entry: return SlotType::entry;
    case Sort::Kind::node:
    case Sort::Kind::token: return SlotType::node;
    case Sort::Kind::nothing: return sorts::isOpen(sort) ? SlotType::any : SlotType::nothing;
    default: return SlotType::any;
    }
}

std::span<const PrimitiveInfo> allPrimitives() {
    static const std::vector<PrimitiveInfo> table = reflectAll();
    return table;
}

const PrimitiveInfo& infoOf(Primitive primitive) { return allPrimitives()[static_cast<std::size_t>(primitive)]; }

const PrimitiveInfo* findFunction(std::string_view name) {
    for (const PrimitiveInfo& each : allPrimitives())
        if (each.isFunction && each.spelling() == name) return &each;
    return nullptr;
}

} // namespace ag
