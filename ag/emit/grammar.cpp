#include "ag/emit/parts.hpp"

#include <fmt/ranges.h>

namespace ag::emit {

namespace {

using lower::Parser;
using Form = Parser::Form;

std::string newLine(int depth) { return "\n" + std::string(4 * static_cast<std::size_t>(depth), ' '); }

/// On one line if they fit, and else each on its own.
std::string arrange(const std::vector<std::string>& parts, const std::string& separator, int depth,
                    std::string_view beforeBroken) {
    std::string flat = fmt::format("{}", fmt::join(parts, separator + " "));
    if (flat.find('\n') == std::string::npos && flat.size() + 4 * static_cast<std::size_t>(depth) < lineWidth - 24)
        return flat;
    return fmt::format("{}{}", beforeBroken, fmt::join(parts, separator + newLine(depth)));
}

std::string apply(const std::string& function, const std::vector<std::string>& arguments, int depth) {
    return function + "(" + arrange(arguments, ",", depth + 1, newLine(depth + 1)) + ")";
}

/// Leaves out the last arguments if they are null, which is their default.
std::string instance(std::string_view name, std::vector<std::string> arguments) {
    while (!arguments.empty() && arguments.back() == "nullptr") arguments.pop_back();
    return fmt::format("{}<{}>", name, fmt::join(arguments, ", "));
}

/// Prints parsers as X3 expressions.
class GrammarWriter {
public:
    GrammarWriter(const Unit& unit, TablePrinter& tables) : unit_(unit), tables_(tables) {}

    std::string routine(const lower::Routine& routine) {
        if (!routine.tails) return print(routine.start, 1);
        std::vector<std::string> parts{print(routine.start, 2)};
        for (const Parser& tail : routine.tails->parts) parts.push_back(print(tail, 2));
        return apply(decided(routine.info.ranked ? "climbByLevel" : "climb", *routine.tails), parts, 1);
    }

private:
    std::string decided(std::string_view name, const Parser& parser) {
        return fmt::format("{}<{}>", name, tables_.object(*parser.decision));
    }

    std::string print(const Parser& parser, int depth) {
        const auto combine = [&](const std::string& function) {
            std::vector<std::string> parts;
            for (const Parser& part : parser.parts) parts.push_back(print(part, depth + 1));
            return apply(function, parts, depth);
        };
        switch (parser.form) {
        case Form::tokens: return tokens(parser);
        case Form::child:
            return instance("child", {unit_.routines[parser.routine.index], use(parser), field(parser),
                                      unit_.nameOf(parser.after), unit_.nameOf(parser.before)});
        case Form::later:
            return instance("later", {unit_.routines[parser.routine.index], use(parser), unit_.nameOf(parser.after),
                                      parser.bracketSteps.empty() ? "nullptr" : tables_.print(parser.bracketSteps)});
        case Form::handOver: return instance("handOver", {unit_.routines[parser.routine.index]});
        case Form::choice: return combine(decided("choose", parser));
        case Form::star: return combine(decided("star", parser));
        case Form::plus: return combine(decided("plus", parser));
        case Form::classified: return combine(instance("classified", {"Roles" + tables_.print(parser.roles)}));
        case Form::frame:
            frame_ = parser.frame;
            return combine(parser.after ? instance("deferredFrame", {unit_.frames[frame_.index], unit_.planOf(frame_),
                                                                     unit_.nameOf(parser.after)})
                                        : instance("frame", {unit_.frames[frame_.index]}));
        case Form::action: return sequence({&parser, 1}, depth);
        default: return sequence(parser.parts, depth);
        }
    }

    /// An action goes on the parser before it.
    std::string sequence(std::span<const Parser> parsers, int depth) {
        constexpr std::array<std::string_view, 3> actions{"prepare", "act", "actEarly"};
        std::vector<std::string> parts;
        for (const Parser& parser : parsers) {
            if (parser.form != Form::action) {
                parts.push_back(print(parser, depth));
                continue;
            }
            if (parts.empty()) parts.emplace_back("nothing");
            parts.back() += "[" + instance(actions.at(std::size_t(parser.spanEnd)), {unit_.nameOf(parser.after)}) + "]";
        }
        return parts.empty() ? "nothing" : arrange(parts, " >>", depth, "");
    }

    [[nodiscard]] std::string field(const Parser& parser) const {
        if (parser.into == absent) return "nullptr";
        return fmt::format("&{}::{}", unit_.frames[frame_.index],
                           parser.into == Parser::ownNode ? "self" : unit_.fields[frame_.index][parser.into]);
    }

    static std::string use(const Parser& parser) {
        const int level = parser.use.level;
        return fmt::format("Use{{.occurrence = {}{}}}", parser.use.occurrence,
                           level == 0                            ? ""
                           : level == agrt::Use::levelOfOperator ? ", .level = Use::levelOfOperator"
                                                                 : fmt::format(", .level = {}", level));
    }

    [[nodiscard]] std::string tokens(const Parser& parser) const {
        const bool isNamed = parser.into != absent || parser.after;
        std::vector<std::string> arguments;
        if (isNamed) arguments = {field(parser), unit_.nameOf(parser.after)};
        for (const int token : parser.tokens) arguments.push_back(unit_.tokens[token]);
        return instance(parser.isKnown ? (isNamed ? "seenNamedToken" : "seenToken")
                                       : (isNamed ? "namedToken" : "token"),
                        arguments);
    }

    const Unit& unit_;
    TablePrinter& tables_;
    lower::FrameId frame_;
};

void writePlans(const Unit& unit, Code& out, TablePrinter& tables) {
    for (int i = 0; i < unit.checker.frames.size(); ++i) {
        const lower::Frame& frame = unit.checker.frames[{i}];
        if (frame.plan == nullptr) continue;
        std::vector<std::string> arguments{"Checker", unit.frames[i]};
        for (const lower::ProcedureId step : frame.steps) arguments.push_back(unit.nameOf(step));
        tables.define(out, unit.planOf({i}), *frame.plan, instance("runStep", arguments));
    }
}

} // namespace

void writeGrammar(Unit& unit, Code& out, TablePrinter& tables) {
    writePlans(unit, out, tables);
    GrammarWriter writer(unit, tables);
    for (std::size_t i = 0; const lower::Routine& routine : unit.checker.routines) {
        const std::string& rule = unit.routines[i++];
        out.line("constexpr auto {}_def =\n    {};", rule, writer.routine(routine));
        out.line("BOOST_SPIRIT_DEFINE({})", rule);
        out.blank();
    }
}

} // namespace ag::emit
