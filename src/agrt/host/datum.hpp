#pragma once

// What the embedding program supplies: values, predeclared names and extern functions.

#include <agrt/host/value.hpp>

#include <concepts>
#include <functional>

namespace agrt {

struct Predeclared;

/// Describes a value of the spec language. It belongs to no check, so one may serve many, on any thread. Each check
/// holds it against the sort that is wanted, and throws std::invalid_argument if it does not fit.
class Datum {
public:
    struct Node;

    template <std::integral T>
    Datum(T value) : Datum(fromIntegral(value)) {}
    /// A Text, or a value of an enum.
    Datum(std::string text);
    Datum(const char* text) : Datum(std::string(text)) {}
    /// `none`. Any other value converts to an option by itself.
    Datum(std::nullopt_t);
    /// An argument of the extern function that returns this, or a part of one.
    Datum(const Value& value);

    /// An Int of any size, from its decimal digits.
    static Datum integer(std::string digits);
    /// Also a tuple, a set, or a map, whose items are lists of a key and a value.
    static Datum list(std::vector<Datum> items);
    /// The parts are in the order of the spec. Copies of one Datum are the same nominal type.
    static Datum type(std::string constructor, std::vector<Datum> parts = {});
    /// A type that holds these is generalised over them.
    static Datum typeVariable(std::string name);
    static Datum scope(std::vector<Predeclared> entries, Datum base = std::nullopt);
    /// An attribute of a predeclared name. In a lazy part or a scope, that name may come later, or be the same one.
    static Datum attributeOf(std::string name, std::string attribute, std::string space = {});
    /// The error value, which spreads silently.
    static Datum error();

    [[nodiscard]] const std::shared_ptr<const Node>& node() const { return node_; }

private:
    explicit Datum(Node node);
    static Datum boolean(bool value);

    template <class T>
    static Datum fromIntegral(T value) {
        if (std::same_as<T, bool>) return boolean(value != 0);
        return integer(std::to_string(value));
    }

    std::shared_ptr<const Node> node_;
};

struct NamedDatum {
    std::string name;
    Datum value;
};

/// An entry that no source text declares.
struct Predeclared {
    std::string name;
    std::vector<NamedDatum> attributes{};
    std::string space{}; ///< Empty for the default namespace.
};

/// One call of an extern function. It and its values last until the function returns.
class ExternCall {
public:
    ExternCall(Check& check, std::vector<Value> arguments, Span span)
        : check_(check), arguments_(std::move(arguments)), span_(span) {}

    /// Never the error value, nor a list that holds one: such a call is not made.
    [[nodiscard]] const Value& operator[](std::size_t index) const { return arguments_.at(index); }
    /// The phrase whose rules make the call.
    [[nodiscard]] Span span() const { return span_; }
    /// Reports at that phrase, and gives the error value.
    Datum error(std::string message, const std::string& code = "type") const;

private:
    Check& check_;
    std::vector<Value> arguments_;
    Span span_;
};

struct ExternFunction {
    std::string name;
    std::function<Datum(const ExternCall&)> body;
};

} // namespace agrt
