// The values of a running Nova program.
#pragma once

#include "nova_views.hpp"

#include <functional>
#include <memory>
#include <variant>

namespace nova {

using Entry = nova_views::names::Entry;

struct Value;
struct Frame;

/// By the index of the parameter. One with a default may be missing.
using Arguments = std::map<std::size_t, Value>;
using Function = std::function<Value(const Arguments&)>;

/// A list, or a variant of an enum with its parts.
struct Compound {
    std::optional<Entry> variant;
    std::vector<Value> parts;
};

struct Unit {
    bool operator==(const Unit&) const = default;
};

/// A struct is the frame that holds its fields. Nothing in a value changes, so copies share it.
struct Value {
    std::variant<Unit, std::nullptr_t, bool, std::int64_t, std::string, std::shared_ptr<Compound>,
                 std::shared_ptr<Frame>, std::shared_ptr<Function>>
        held;

    /// The checker has seen to it that this is what it holds.
    template <class T>
    [[nodiscard]] const T& as() const {
        return std::get<T>(held);
    }
    [[nodiscard]] bool isNull() const { return std::holds_alternative<std::nullptr_t>(held); }
    [[nodiscard]] std::string text() const;
    /// By their contents, but functions by their identity.
    bool operator==(const Value& other) const;
};

/// The names of one run of a block, function or constructor. The checker has resolved them, so none hides another.
struct Frame {
    std::shared_ptr<Frame> outer{};
    std::map<Entry, Value> values{};
    std::optional<Entry> structure{}; ///< Set if this is a struct.
};

} // namespace nova
