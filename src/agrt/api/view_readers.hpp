// The bodies of the generated accessors: each reads a part of the tree as the C++ type that is asked for.
#pragma once

#include <agrt/api/views.hpp>

namespace agrt::views {

template <class T, template <class...> class Template>
inline constexpr bool isA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isA<Template<Arguments...>, Template> = true;

template <class T>
T read(Value value, Tree tree);

template <class T, class Fields, std::size_t... Index>
T readFields(const std::vector<Value>& items, Tree tree, std::index_sequence<Index...>) {
    return T{read<std::tuple_element_t<Index, Fields>>(items[Index], tree)...};
}

template <class T, class Fields = T>
T readTuple(Value value, Tree tree) {
    return readFields<T, Fields>(value.items(), tree, std::make_index_sequence<std::tuple_size_v<Fields>>());
}

/// Only a type can be the error value. For the others that throws std::logic_error.
template <class T>
T read(Value value, Tree tree) {
    if constexpr (std::derived_from<T, Type>) {
        return T(InTree<Value>{value, tree});
    } else if (value.isError()) {
        throw std::logic_error("the value is the error value");
    } else if constexpr (std::same_as<T, bool>) {
        return value.boolean();
    } else if constexpr (std::same_as<T, Integer>) {
        return Integer(value);
    } else if constexpr (std::same_as<T, std::string>) {
        return value.text();
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(value.word() - 1);
    } else if constexpr (std::derived_from<T, Entry>) {
        return T(InTree<Symbol>{value.symbol(), tree});
    } else if constexpr (isA<T, Token> || isA<T, Scope>) {
        return T(InTree<Value>{value, tree});
    } else if constexpr (isA<T, std::optional>) {
        const std::vector<Value> items = value.items();
        return items.empty() ? T() : T(std::in_place, read<typename T::value_type>(items.front(), tree));
    } else if constexpr (isA<T, std::vector> || isA<T, std::set> || isA<T, std::map>) {
        T all;
        for (const Value item : value.items())
            all.insert(all.end(), read<std::remove_const_t<typename T::value_type>>(item, tree));
        return all;
    } else if constexpr (isA<T, std::pair>) {
        return readTuple<T, std::tuple<std::remove_const_t<typename T::first_type>, typename T::second_type>>(value,
                                                                                                              tree);
    } else if constexpr (isA<T, std::tuple>) {
        return readTuple<T>(value, tree);
    } else {
        return readTuple<T, typename T::Fields>(value, tree);
    }
}

template <class T>
T attribute(const Node& node, std::size_t index) {
    return read<T>(node.untyped().attributeAt(index), node.untyped().tree());
}

template <class T>
T input(TreeNode node, std::size_t index) {
    return read<T>(node.inputAt(index), node.tree());
}

template <class T>
T chainOut(TreeNode node, std::size_t index) {
    return read<T>(node.chainOutAt(index), node.tree());
}

template <class T>
T part(const Type& type, std::size_t index) {
    return read<T>(type.untyped().partAt(index), viewedBy(type).tree);
}

template <class T>
T entryAttribute(const Entry& entry, std::size_t index) {
    return read<T>(entry.untyped().attributeAt(index), viewedBy(entry).tree);
}

/// `T` is the view of a node or a token, or an optional or a vector of one.
template <class T>
T occurrence(const Node& parent, int index) {
    const TreeNode node = parent.untyped();
    if constexpr (isA<T, std::vector>) {
        T all;
        if constexpr (std::derived_from<typename T::value_type, Node>)
            for (const TreeNode child : node.childrenAt(index)) all.emplace_back(child);
        else
            for (TreeToken& token : node.tokensAt(index)) all.emplace_back(std::move(token), node.tree());
        return all;
    } else if constexpr (!isA<T, std::optional>) {
        if (auto one = occurrence<std::optional<T>>(parent, index)) return *std::move(one);
        throw std::logic_error("the text has nothing for " + std::string(node.production().occurrences[index]));
    } else if constexpr (std::derived_from<typename T::value_type, Node>) {
        const std::optional<TreeNode> child = node.childAt(index);
        return child ? T(std::in_place, *child) : T();
    } else {
        std::vector<TreeToken> tokens = node.tokensAt(index);
        return tokens.empty() ? T() : T(std::in_place, std::move(tokens.front()), node.tree());
    }
}

} // namespace agrt::views
