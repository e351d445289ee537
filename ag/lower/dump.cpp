#include "ag/dump/enum_name.hpp"
#include "ag/lower/lower.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ag::lower {

namespace {

std::string oneWord(std::string name) {
    std::ranges::replace(name, ' ', '_');
    return name;
}

class Dump {
public:
    Dump(const agrt::Language& language, const Checker& checker) : language_(language), checker_(checker) {}

    std::string run() {
        for (const Frame& frame : checker_.frames) {
            line(0, fmt::format("{}{}", frame.plan != nullptr ? "deferred " : "", oneWord(frame.name)));
            for (const Slot& field : frame.fields)
                line(1, fmt::format("{}: {}", oneWord(field.name), enumName(field.type)));
        }
        for (const Procedure& procedure : checker_.procedures) write(procedure);
        for (const Routine& routine : checker_.routines) {
            line(0, "routine " + routine.name);
            if (routine.shortcut.to) line(1, "shortcut to " + checker_.routines[routine.shortcut.to].name);
            write(routine.start, 1);
            if (routine.tails) write(*routine.tails, 1);
        }
        return std::move(text_);
    }

private:
    void line(int depth, std::string_view text) { text_ += fmt::format("{:{}}{}\n", "", 2 * depth, text); }

    [[nodiscard]] std::string nameOf(ProcedureId id) const { return oneWord(checker_.procedures[id].name); }

    [[nodiscard]] std::string spell(const Constant& constant) const {
        if (!constant.name.empty()) return oneWord(constant.name);
        if (const auto* const text = std::get_if<const char*>(&constant.value)) return fmt::format("{:?}", *text);
        return std::to_string(std::get<agrt::Word>(constant.value));
    }

    [[nodiscard]] std::string spell(Operand operand) const {
        if (const MemberId member = std::exchange(operand.member, {}))
            return spell(operand) + "." + oneWord(checker_.members[member].name);
        switch (operand.kind) {
        case Operand::Kind::constant: return spell(checker_.constants[operand.index]);
        case Operand::Kind::local:
            return fmt::format("{}%{}", oneWord(procedure_->locals[operand.index].name), operand.index);
        case Operand::Kind::field: return "@" + oneWord(checker_.frames[procedure_->frame].fields[operand.index].name);
        case Operand::Kind::global: return "$" + checker_.globals[operand.index].name;
        default: return "self";
        }
    }

    void write(const Procedure& procedure) {
        procedure_ = &procedure;
        std::vector<std::string> parameters;
        for (int i = 0; i < procedure.parameterCount; ++i)
            parameters.push_back(
                fmt::format("{}: {}", spell({Operand::Kind::local, i}), enumName(procedure.locals[i].type)));
        line(0, fmt::format("procedure {}({})", oneWord(procedure.name), fmt::join(parameters, ", ")));
        write(procedure.body, 1);
        if (procedure.result) line(1, "give " + spell(procedure.result));
    }

    void write(const std::vector<Step>& steps, int depth) {
        for (const Step& step : steps) {
            std::vector<std::string> arguments;
            for (const Operand& argument : step.arguments) arguments.push_back(spell(argument));
            const std::string all = fmt::format("{}", fmt::join(arguments, ", "));
            const std::string target =
                step.target ? fmt::format("{}: {} = ", spell(step.target), enumName(step.target.type)) : "";
            switch (step.kind) {
            case Step::Kind::set: line(depth, target + all); break;
            case Step::Kind::call:
                line(depth, fmt::format("{}{}({})", target, infoOf(step.primitive).name, all));
                break;
            case Step::Kind::invoke: line(depth, fmt::format("{}{}({})", target, nameOf(step.procedure), all)); break;
            case Step::Kind::branch: line(depth, fmt::format("if {} {}", all, enumName(step.test))); break;
            case Step::Kind::loop: line(depth, fmt::format("for {} below {}", spell(step.target), all));
            }
            write(step.body, depth + 1);
            if (!step.otherwise.empty()) line(depth, "else");
            write(step.otherwise, depth + 1);
        }
    }

    void write(const Parser& parser, int depth) {
        std::string text(enumName(parser.form));
        for (const agrt::TokenKind token : parser.tokens) text += fmt::format(" {:?}", language_.tokens[token].name);
        if (parser.routine) text += " " + checker_.routines[parser.routine].name;
        if (parser.frame) text += " " + oneWord(checker_.frames[parser.frame].name);
        if (parser.before) text += ", before: " + nameOf(parser.before);
        if (parser.after) text += ", then: " + nameOf(parser.after);
        line(depth, text);
        for (const Parser& part : parser.parts) write(part, depth + 1);
    }

    const agrt::Language& language_;
    const Checker& checker_;
    const Procedure* procedure_ = nullptr;
    std::string text_;
};

} // namespace

std::string dump(const Program& program) {
    std::string text = Dump(program.language, program.checkers.front()).run();
    if (program.language.hasExactChecker)
        text += "after a cycle:\n" + Dump(program.language, program.checkers.back()).run();
    return text;
}

} // namespace ag::lower
