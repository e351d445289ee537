#include <agrt/host/datum_node.hpp>

#include <agrt/check/check.hpp>

namespace agrt {

using Form = Datum::Node::Form;

Datum::Datum(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}
Datum::Datum(std::string text) : Datum(Node{.form = Form::text, .text = std::move(text)}) {}
Datum::Datum(std::nullopt_t) : Datum(Node{.form = Form::none}) {}
Datum::Datum(const Value& value) : Datum(Node{.form = Form::value, .value = value}) {}

Datum Datum::boolean(bool value) { return Datum(Node{.form = Form::boolean, .number = value ? 1 : 0}); }
Datum Datum::integer(std::string digits) { return Datum(Node{.form = Form::integer, .text = std::move(digits)}); }
Datum Datum::list(std::vector<Datum> items) { return Datum(Node{.form = Form::list, .items = std::move(items)}); }
Datum Datum::typeVariable(std::string name) { return Datum(Node{.form = Form::variable, .text = std::move(name)}); }
Datum Datum::error() { return Datum(Node{.form = Form::error}); }

Datum Datum::type(std::string constructor, std::vector<Datum> parts) {
    return Datum(Node{.form = Form::type, .text = std::move(constructor), .items = std::move(parts)});
}

Datum Datum::scope(std::vector<Predeclared> entries, Datum base) {
    return Datum(Node{.form = Form::scope, .items = {std::move(base)}, .entries = std::move(entries)});
}

Datum Datum::attributeOf(std::string name, std::string attribute, std::string space) {
    const Predeclared owner{.name = std::move(name), .space = std::move(space)};
    return Datum(Node{.form = Form::attribute, .text = std::move(attribute), .entries = {owner}});
}

Datum ExternCall::error(std::string message, const std::string& code) const {
    check_.reporter.error(span_, code.c_str(), std::move(message));
    return Datum::error();
}

} // namespace agrt
