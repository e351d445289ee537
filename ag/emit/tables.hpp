#pragma once

#include "ag/dump/enum_name.hpp"
#include "ag/emit/code.hpp"
#include "ag/emit/identifiers.hpp"

#include <boost/core/demangle.hpp>
#include <boost/pfr/core.hpp>

#include <fmt/ranges.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <span>

namespace ag::emit {

/// Prints the runtime's tables as constants. It follows their declarations, so a new field needs no code here.
class TablePrinter {
public:
    explicit TablePrinter(Code& out) : out_(out) {}

    /// Defines a constant in other code, which comes after the tables. `function` stands for a pointer to one.
    template <class T>
    void define(Code& later, const std::string& name, const T& table, std::string function) {
        function_ = std::move(function);
        later.table(fmt::format("constexpr {} {}", typeName<T>(), name), fieldsOf(table));
    }

    /// An expression for the value. Equal arrays are defined once.
    template <class T>
    std::string print(const T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            return value ? "true" : "false";
        } else if constexpr (std::is_integral_v<T>) {
            return fmt::format("{}{}", +value, sizeof(T) == sizeof(std::uint64_t) && std::is_unsigned_v<T> ? "U" : "");
        } else if constexpr (std::is_enum_v<T>) {
            return fmt::format("{}::{}", typeName<T>(), enumName(value));
        } else if constexpr (std::is_same_v<T, const char*>) {
            return value != nullptr ? stringLiteral(value) : "nullptr";
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            return value.find('\0') == std::string_view::npos ? stringLiteral(value) : stringViewLiteral(value);
        } else if constexpr (std::is_function_v<std::remove_pointer_t<T>>) {
            return function_;
        } else if constexpr (std::is_pointer_v<T>) {
            return value != nullptr ? "&" + object(*value) : "nullptr";
        } else if constexpr (isSpan<T>) {
            return array(value);
        } else {
            return fmt::format("{{{}}}", fmt::join(fieldsOf(value), ", "));
        }
    }

    /// The name of a constant that equals the table.
    template <class T>
    std::string object(const T& table) {
        return constant(typeName<T>(), "", fieldsOf(table));
    }

private:
    template <class T>
    static constexpr bool isSpan = requires {
        T::extent;
    };

    template <class T>
    static std::string typeName() {
        if constexpr (std::is_same_v<T, std::string_view>) {
            return "std::string_view";
        } else if constexpr (isSpan<T>) {
            return fmt::format("std::span<const {}>", typeName<typename T::value_type>());
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            return fmt::format("std::{}int{}_t", std::is_unsigned_v<T> ? "u" : "", 8 * sizeof(T));
        } else {
            const std::string name = boost::core::demangle(typeid(T).name());
            return name.starts_with("agrt::") ? name.substr(std::strlen("agrt::")) : name;
        }
    }

    template <class T>
    std::vector<std::string> fieldsOf(const T& table) {
        std::vector<std::string> fields;
        if constexpr (std::ranges::range<T>)
            for (const auto& each : table) fields.push_back(print(each));
        else
            boost::pfr::for_each_field(table, [&](const auto& field) { fields.push_back(print(field)); });
        return fields;
    }

    template <class T>
    std::string array(std::span<const T> items) {
        return items.empty() ? "{}" : constant(typeName<T>(), "[]", fieldsOf(items));
    }

    std::string constant(const std::string& type, std::string_view brackets, const std::vector<std::string>& fields) {
        std::string& name = byContents_[fmt::format("{}{} {}", type, brackets, fmt::join(fields, ","))];
        if (!name.empty()) return name;
        const std::size_t lastWord = type.find_last_of(": ") + 1;
        name = namer_.prefixed(brackets.empty() ? "a_" : "table_", type.substr(lastWord, type.find('>') - lastWord));
        out_.table(fmt::format("constexpr {} {}{}", type, name, brackets), fields);
        return name;
    }

    Code& out_;
    Namer namer_;
    std::string function_;
    std::map<std::string, std::string> byContents_;
};

} // namespace ag::emit
