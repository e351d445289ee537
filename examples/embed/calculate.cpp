// Checks a formula against the columns of a row, and then evaluates its typed tree.

#include "formula.hpp"

#include <agrt/diagnostics/render.hpp>

#include <cstdlib>
#include <iostream>
#include <map>
#include <variant>

namespace {

using Cell = std::variant<double, std::string, bool>;
using Cells = std::map<std::string, Cell, std::less<>>;

agrt::Datum typeOf(const Cell& cell) {
    if (std::holds_alternative<double>(cell)) return agrt::Datum::type("number");
    return agrt::Datum::type(std::holds_alternative<bool>(cell) ? "bool" : "text");
}

agrt::CheckOptions optionsFor(const Cells& row, const Cells& constants) {
    agrt::CheckOptions options{.tree = true};
    for (const auto& [name, value] : constants) options.predeclared.push_back({name, {{"type", typeOf(value)}}});
    const auto columnType = [&row](const agrt::ExternCall& call) {
        const auto column = row.find(call[0].text());
        return column != row.end() ? typeOf(column->second)
                                   : call.error("there is no column " + call[0].text(), "column");
    };
    options.externs.push_back({"columnType", columnType});
    return options;
}

/// The checker has proved the types and resolved the names, so nothing here tests a type or keeps scopes.
class Calculator {
public:
    Calculator(const Cells& row, const Cells& constants) : row_(row), constants_(constants) {}

    Cell evaluate(agrt::TreeNode e) {
        const std::string_view label = e.label();
        if (label == "number") return std::strtod(std::string(e.text()).c_str(), nullptr);
        if (label == "text") return std::string(e.text().substr(1, e.text().size() - 2));
        if (label == "column") return row_.find(e.text())->second;
        if (label == "name") return valueOf(e.token("id").symbol());
        if (label == "group") return evaluate(e.child("E1"));
        if (label == "if") return evaluate(e.child(operand<bool>(e, "test") ? "yes" : "no"));
        if (label == "let") {
            variables_[e.token("id").symbol()] = evaluate(e.child("value"));
            return evaluate(e.child("body"));
        }
        if (e["type"].constructor() == "text") return operand<std::string>(e, "E1") + operand<std::string>(e, "E2");
        const auto left = operand<double>(e, "E1");
        const auto right = operand<double>(e, "E2");
        if (label == "less") return left < right;
        if (label == "plus") return left + right;
        return e.token("op").text == "-" ? left - right : left * right;
    }

private:
    template <class T>
    T operand(agrt::TreeNode e, std::string_view occurrence) {
        return std::get<T>(evaluate(e.child(occurrence)));
    }

    [[nodiscard]] Cell valueOf(agrt::Symbol symbol) const {
        return symbol.declaration() ? variables_.at(symbol) : constants_.find(symbol.name())->second;
    }

    const Cells& row_;
    const Cells& constants_;
    std::map<agrt::Symbol, Cell> variables_;
};

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "Usage: calculate FORMULA\n";
        return 2;
    }
    const Cells row{{"$item", std::string("bolt")}, {"$count", 12.0}, {"$price", 3.0}};
    const Cells constants{{"limit", 100.0}};

    const agrt::Result result =
        agrt::check(formula_checker::language(), agrt::Source("formula", argv[1]), optionsFor(row, constants));
    std::cerr << agrt::render(result.diagnostics());
    if (!result.ok()) return 1;
    const Cell value = Calculator(row, constants).evaluate(*result.tree().root());
    std::visit([](const auto& held) { std::cout << std::boolalpha << held << '\n'; }, value);
}
