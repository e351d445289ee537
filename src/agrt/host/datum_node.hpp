#pragma once

#include <agrt/host/datum.hpp>

namespace agrt {

/// Each form lists the fields that it uses.
struct Datum::Node {
    enum class Form {
        error,
        none,
        boolean,   ///< number
        integer,   ///< text
        text,      ///< text
        value,     ///< value
        list,      ///< items
        type,      ///< text, items
        variable,  ///< text
        scope,     ///< entries; items holds the base
        attribute, ///< text; entries holds the name and its namespace
    };
    Form form;
    std::int64_t number = 0;
    std::string text{};
    std::vector<Datum> items{};
    std::vector<Predeclared> entries{};
    std::optional<Value> value{};
};

} // namespace agrt
