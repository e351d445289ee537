// Runs the typed tree. Each `visit` has a handler for each alternative, or it does not compile.
#include "evaluator.hpp"

#include <iostream>
#include <limits>

namespace nova {
namespace {

namespace tree = nova_views;
using tree::enums::Kind;
using Place = std::shared_ptr<Frame>;

/// Each expression and block that is being run takes some of the C++ stack.
constexpr int maxDepth = 3000;

Place inside(Place outer) { return std::make_shared<Frame>(Frame{std::move(outer)}); }
Value functionOf(Function function) { return {std::make_shared<Function>(std::move(function))}; }
Value resultOf(const Value& function, const Arguments& given) {
    return (*function.as<std::shared_ptr<Function>>())(given);
}

Value builtin(const std::string& name) {
    if (name == "print")
        return functionOf([](const Arguments& given) {
            std::cout << given.at(0).text() << '\n';
            return Value{};
        });
    return functionOf([](const Arguments& given) {
        Value total = given.at(1);
        for (const Value& item : given.at(0).as<std::shared_ptr<Compound>>()->parts)
            total = resultOf(given.at(2), {{0, total}, {1, item}});
        return total;
    });
}

std::string unescaped(const std::string& written) {
    std::string text;
    for (auto next = written.begin(); next != written.end(); ++next)
        text += *next != '\\' ? *next : *++next == 'n' ? '\n' : *next == 't' ? '\t' : *next;
    return text;
}

std::int64_t calculate(const tree::names::Token& op, std::int64_t a, std::int64_t b) {
    const std::string sign = op.text();
    if (sign == ">>" && b < 0) throw Failure{op.span(), "a shift by a negative number"};
    if (sign == ">>") return a >> std::min<std::int64_t>(b, std::numeric_limits<std::int64_t>::digits);
    if ((sign == "/" || sign == "%") && b == 0) throw Failure{op.span(), "division by zero"};
    if (sign == "%") return b == -1 ? 0 : a % b;
    if (sign == "/" && b != -1) return a / b;
    std::int64_t result = 0;
    const bool overflows = sign == "+"   ? __builtin_add_overflow(a, b, &result)
                           : sign == "-" ? __builtin_sub_overflow(a, b, &result)
                                         : __builtin_mul_overflow(a, b, &result);
    if (overflows) throw Failure{op.span(), "the result is too large"};
    return result;
}

/// Runs phrases that stand in one frame. A copy is made for each frame inside it.
class Evaluator {
public:
    Evaluator(Place place, int& depth) : place_(std::move(place)), depth_(&depth) {}

    /// Functions are made when they are named, since a frame that held its own would never be freed.
    [[nodiscard]] Value named(const Entry& entry, agrt::Span use) const {
        if (!entry.declaration()) return builtin(entry.text());
        Place home = place_;
        while (home && !home->values.contains(entry)) home = home->outer;
        switch (entry.kind()) {
        case Kind::function: return in(home).function(*entry.declaration()->as<tree::Fun>());
        case Kind::struct_: return in(nullptr).constructor(*entry.declaration()->as<tree::Decl_structure>());
        case Kind::variant: return variant(entry);
        default:
            if (!home) throw Failure{use, "'" + entry.text() + "' has no value yet"};
            return home->values.at(entry);
        }
    }

    // Expressions.

    Value operator()(tree::E_number e) const { return {std::int64_t{std::stoll(e.num().text())}}; }
    Value operator()(tree::E_truth e) const { return {e.k().text() == "true"}; }
    Value operator()(tree::E_null) const { return {nullptr}; }
    Value operator()(tree::E_group e) const { return valueOf(e.Value()); }
    Value operator()(tree::E_name e) const { return named(e.Path().target(), e.span()); }
    Value operator()(tree::E_both e) const { return {holds(e.E1()) && holds(e.E2())}; }
    Value operator()(tree::E_either e) const { return {holds(e.E1()) || holds(e.E2())}; }
    Value operator()(tree::Value_plain value) const { return valueOf(value.E()); }
    Value operator()(tree::Value_lambda value) const { return lambda(value.Lambda()); }

    Value operator()(tree::E_text e) const {
        std::map<std::uint32_t, std::string> pieces;
        for (const auto& chars : e.chars()) pieces[chars.span().begin] = unescaped(chars.text());
        for (const tree::E inner : e.E1()) pieces[inner.span().begin] = valueOf(inner).text();
        std::string text;
        for (const auto& [start, piece] : pieces) text += piece;
        return {text};
    }

    Value operator()(tree::E_self) const {
        Place object = place_;
        while (!object->structure) object = object->outer;
        return {object};
    }

    Value operator()(tree::E_list e) const {
        const auto list = std::make_shared<Compound>();
        for (const tree::Value item : e.Value()) list->parts.push_back(valueOf(item));
        return {list};
    }

    /// By its name, since the checker may know only the trait's member.
    Value operator()(tree::E_member e) const {
        Value object = valueOf(e.E1());
        if (object.isNull()) return object;
        for (const auto& [member, value] : object.as<Place>()->values)
            if (member.text() == e.id().text()) return in(object.as<Place>()).named(member, e.span());
        throw Failure{e.span(), "'" + e.id().text() + "' has no value yet"};
    }

    Value operator()(tree::E_call e) const {
        Value callee = valueOf(e.E1());
        if (callee.isNull()) return callee;
        Arguments given;
        for (const tree::Arg arg : e.Arg()) given[arg.index()] = arg.E() ? valueOf(*arg.E()) : lambda(*arg.Lambda());
        return resultOf(callee, given);
    }

    Value operator()(tree::E_negation e) const {
        return e.op().text() == "!" ? Value{!holds(e.E1())} : Value{calculate(e.op(), 0, numberOf(e.E1()))};
    }

    Value operator()(tree::E_arithmetic e) const {
        const std::int64_t left = numberOf(e.E1());
        return {calculate(e.op(), left, numberOf(e.E2()))};
    }

    Value operator()(tree::E_order e) const {
        const std::int64_t left = numberOf(e.E1());
        const std::int64_t right = numberOf(e.E2());
        const std::string sign = e.op().text();
        return {left == right ? sign.ends_with('=') : (left < right) == sign.starts_with('<')};
    }

    Value operator()(tree::E_equality e) const {
        const Value left = valueOf(e.E1());
        return {(left == valueOf(e.E2())) == (e.op().text() == "==")};
    }

    Value operator()(tree::E_fallback e) const {
        const Value left = valueOf(e.E1());
        return left.isNull() ? valueOf(e.E2()) : left;
    }

    Value operator()(tree::E_match e) const {
        const auto subject = valueOf(e.E1()).as<std::shared_ptr<Compound>>();
        const std::vector<tree::Arm> arms = e.Arm();
        // The checker has seen to it that one fits.
        const auto fits = [&](tree::Arm arm) { return !arm.entry() || arm.entry() == subject->variant; };
        return std::ranges::find_if(arms, fits)
            ->visit([&](tree::Arm_other arm) { return valueOf(arm.Value()); },
                    [&](tree::Arm_variant arm) {
                        const Place parts = inside(place_);
                        for (std::size_t i = 0; const tree::Input input : arm.Input())
                            parts->values[input.id().entry()] = subject->parts[i++];
                        return in(parts).valueOf(arm.Value());
                    });
    }

    // Statements. Each gives a value if the function is to return it.

    using Outcome = std::optional<Value>;

    Outcome operator()(tree::Stmt_function) const { return {}; }
    Outcome operator()(tree::Stmt_result s) const { return s.Value() ? valueOf(*s.Value()) : Value{}; }
    Outcome operator()(tree::Stmt_choice s) const { return holds(s.E()) ? run(s.Block()) : s.Else().visit(*this); }
    Outcome operator()(tree::Else_none) const { return {}; }
    Outcome operator()(tree::Else_block s) const { return run(s.Block()); }

    Outcome operator()(tree::Stmt_expression s) const {
        std::ignore = valueOf(s.E());
        return {};
    }

    Outcome operator()(tree::Stmt_binding s) const {
        place_->values[s.id().entry()] = valueOf(s.Value());
        return {};
    }

    Outcome operator()(tree::Stmt_assignment s) const {
        const Entry variable = s.id().entry();
        const Value value = valueOf(s.Value());
        for (Place home = place_; home; home = home->outer)
            if (home->values.contains(variable)) {
                home->values[variable] = value;
                return {};
            }
        throw Failure{s.id().span(), "'" + variable.text() + "' is not declared yet"};
    }

    Outcome operator()(tree::Stmt_loop s) const {
        while (holds(s.E()))
            if (Outcome outcome = run(s.Block())) return outcome;
        return {};
    }

private:
    [[nodiscard]] Evaluator in(Place place) const { return {std::move(place), *depth_}; }

    /// The handler of a phrase, one level deeper.
    template <class Result>
    [[nodiscard]] Result descend(const auto& phrase) const {
        if (++*depth_ > maxDepth)
            throw Failure{phrase.span(), "this nests deeper than the limit of " + std::to_string(maxDepth)};
        Result result = phrase.template visit<Result>(*this);
        --*depth_;
        return result;
    }

    [[nodiscard]] Value valueOf(tree::E e) const { return descend<Value>(e); }
    [[nodiscard]] Value valueOf(tree::Value value) const { return value.visit(*this); }
    [[nodiscard]] bool holds(tree::E e) const { return valueOf(e).as<bool>(); }
    [[nodiscard]] std::int64_t numberOf(tree::E e) const { return valueOf(e).as<std::int64_t>(); }

    [[nodiscard]] Outcome run(tree::Block block) const {
        const Place own = inside(place_);
        for (const tree::Stmt each : block.Stmt())
            if (const auto hoisted = each.as<tree::Stmt_function>()) own->values[hoisted->Fun().target()] = {};
        for (const tree::Stmt each : block.Stmt())
            if (Outcome outcome = in(own).descend<Outcome>(each)) return outcome;
        return {};
    }

    void bind(tree::Params params, const Arguments& given) const {
        for (std::size_t i = 0; const tree::Param param : params.Param()) {
            const auto argument = given.find(i++);
            const Value value = argument != given.end() ? argument->second : valueOf(*param.Value());
            place_->values[param.target()] = value;
        }
    }

    [[nodiscard]] Value function(tree::Fun fun) const {
        return functionOf([*this, fun](const Arguments& given) {
            const Evaluator call = in(inside(place_));
            call.bind(fun.Params(), given);
            return call.run(fun.Block()).value_or(Value{});
        });
    }

    [[nodiscard]] Value lambda(tree::Lambda lambda) const {
        return functionOf([*this, lambda](const Arguments& given) {
            const Place inputs = inside(place_);
            for (std::size_t i = 0; const tree::Input input : lambda.Input())
                inputs->values[input.id().entry()] = given.at(i++);
            return in(inputs).valueOf(lambda.Value());
        });
    }

    [[nodiscard]] Value constructor(tree::Decl_structure structure) const {
        return functionOf([*this, structure](const Arguments& given) {
            const auto object = std::make_shared<Frame>(Frame{.structure = structure.target()});
            for (const tree::Fun method : structure.Fun()) object->values[method.target()] = {};
            in(object).bind(structure.Params(), given);
            return Value{object};
        });
    }

    static Value variant(const Entry& entry) {
        const auto make = [entry](const Arguments& given) {
            const auto made = std::make_shared<Compound>(Compound{entry, {}});
            for (const auto& [index, part] : given) made->parts.push_back(part);
            return Value{made};
        };
        return entry.type().is<tree::types::func>() ? functionOf(make) : make({});
    }

    Place place_;
    int* depth_;
};

} // namespace

void run(const Entry& function) {
    int depth = 0;
    resultOf(Evaluator(nullptr, depth).named(function, {}), {});
}

} // namespace nova
