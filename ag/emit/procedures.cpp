#include "ag/emit/parts.hpp"

#include <fmt/ranges.h>

namespace ag::emit {

namespace {

using lower::Operand;
using lower::Step;

/// In each function, `c` is the checker and `f` the frame.
class ProcedureWriter {
public:
    ProcedureWriter(const Unit& unit, int index)
        : unit_(unit), index_(index), procedure_(unit.checker.procedures[{index}]), locals_(procedure_.locals.size()) {
        for (std::size_t i = 0; i < locals_.size(); ++i)
            if (!procedure_.locals[i].name.empty()) locals_[i] = namer_.plain(procedure_.locals[i].name);
    }

    [[nodiscard]] std::string signature() const {
        std::string parameters = procedure_.frame ? fmt::format(", {}& f", unit_.frames[procedure_.frame.index]) : "";
        for (int i = 0; i < procedure_.parameterCount; ++i)
            parameters += fmt::format(", {} {}", cppType(procedure_.locals[i].type), locals_[i]);
        const std::string_view manner = procedure_.isCold || unit_.isCold                      ? "[[gnu::cold]]"
                                        : procedure_.frame || unit_.inlined.procedures[index_] ? "inline"
                                                                                               : "[[gnu::noinline]]";
        return fmt::format("{} {} {}(Checker& c{})", manner, cppType(procedure_.result.type), unit_.procedures[index_],
                           parameters);
    }

    void write(Code& out) {
        out.comment(procedure_.comment);
        out.open("{}", signature());
        for (std::size_t i = procedure_.parameterCount; i < locals_.size(); ++i)
            if (!locals_[i].empty()) out.line("{} {}{{}};", cppType(procedure_.locals[i].type), locals_[i]);
        write(procedure_.body, out);
        if (procedure_.result) out.line("return {};", read(procedure_.result));
        out.close();
        out.blank();
    }

private:
    /// The slot or constant, and the type that it was declared with.
    [[nodiscard]] std::pair<std::string, SlotType> whole(const Operand& operand) const {
        const lower::Checker& checker = unit_.checker;
        const int index = operand.index;
        switch (operand.kind) {
        case Operand::Kind::local: return {locals_[index], procedure_.locals[index].type};
        case Operand::Kind::self: return {"f.self", SlotType::node};
        case Operand::Kind::global: return {fmt::format("c.in[{}]", unit_.globals[index]), checker.globals[index].type};
        case Operand::Kind::field:
            return {"f." + unit_.fields[procedure_.frame.index][index],
                    checker.frames[procedure_.frame].fields[index].type};
        default: return {unit_.constants[index], checker.constants[index].type};
        }
    }

    static std::string cast(const std::pair<std::string, SlotType>& value, SlotType wanted) {
        return value.second == wanted ? value.first : fmt::format("as<{}>({})", cppType(wanted), value.first);
    }

    [[nodiscard]] std::string read(const Operand& operand) const {
        if (!operand.member) return cast(whole(operand), operand.type);
        return cast({fmt::format("{}[{}]", cast(whole(operand), SlotType::node), unit_.members[operand.member.index]),
                     unit_.checker.members[operand.member].type},
                    operand.type);
    }

    [[nodiscard]] std::string valueOf(const Step& step) const {
        if (step.kind == Step::Kind::set) return read(step.arguments[0]);
        const PrimitiveInfo* const info = step.kind == Step::Kind::call ? &infoOf(step.primitive) : nullptr;
        std::vector<std::string> arguments;
        for (const Operand& argument : step.arguments) arguments.push_back(read(argument));
        if (info != nullptr && info->takesSeveral) {
            const auto rest = arguments.begin() + info->takesHere + info->takesSort + std::ssize(info->parameters) - 1;
            std::string several = fmt::format("{{{}}}", fmt::join(rest, arguments.end(), ", "));
            arguments.erase(rest, arguments.end());
            arguments.push_back(std::move(several));
        }
        if (info == nullptr || info->takesChecker) arguments.insert(arguments.begin(), "c");
        return fmt::format("{}({})", info != nullptr ? std::string(info->name) : unit_.nameOf(step.procedure),
                           fmt::join(arguments, ", "));
    }

    const std::string& nameTemporary(const Operand& operand) {
        return locals_[operand.index] = "t" + std::to_string(++temporaries_);
    }

    void writeAssignment(const Step& step, Code& out) {
        const Operand& target = step.target;
        const std::string value = valueOf(step);
        if (!target)
            out.line("{};", value);
        else if (target.member)
            out.line("{}.set({}, {});", cast(whole(target), SlotType::node), unit_.members[target.member.index], value);
        else if (target.kind == Operand::Kind::global)
            out.line("c.in.set({}, {});", unit_.globals[target.index], value);
        else if (target.kind == Operand::Kind::local && locals_[target.index].empty())
            out.line("const {} {} = {};", cppType(target.type), nameTemporary(target), value);
        else
            out.line("{} = {};", whole(target).first, value);
    }

    [[nodiscard]] std::string condition(const Step& step) const {
        const std::string value = read(step.arguments[0]);
        switch (step.test) {
        case lower::Test::isError: return value + ".isError()";
        case lower::Test::isFalse: return value + ".isFalse()";
        case lower::Test::isTrue: return value + ".isTrue()";
        case lower::Test::isNotFalse: return "!" + value + ".isFalse()";
        default: return "!" + value + ".isTrue()";
        }
    }

    void writeBranch(const Step* step, Code& out) {
        out.open("if ({})", condition(*step));
        write(step->body, out);
        while (step->otherwise.size() == 1 && step->otherwise[0].kind == Step::Kind::branch) {
            step = step->otherwise.data();
            out.next("else if ({})", condition(*step));
            write(step->body, out);
        }
        if (!step->otherwise.empty()) out.next("else");
        write(step->otherwise, out);
        out.close();
    }

    void write(const std::vector<Step>& steps, Code& out) {
        for (const Step& step : steps) {
            if (step.kind == Step::Kind::branch) {
                writeBranch(&step, out);
            } else if (step.kind == Step::Kind::loop) {
                out.open("for (Word {0} = 0; {0} < {1}; ++{0})", nameTemporary(step.target), read(step.arguments[0]));
                write(step.body, out);
                out.close();
            } else {
                writeAssignment(step, out);
            }
        }
    }

    const Unit& unit_;
    int index_;
    const lower::Procedure& procedure_;
    Namer namer_;
    std::vector<std::string> locals_; ///< A temporary has no name until it is set.
    int temporaries_ = 0;
};

} // namespace

void writeProcedures(const Unit& unit, Code& out) {
    const int count = unit.checker.procedures.size();
    for (int i = 0; i < count; ++i)
        if (!unit.checker.procedures[{i}].frame) out.line("{};", ProcedureWriter(unit, i).signature());
    out.blank();
    for (int i = 0; i < count; ++i) ProcedureWriter(unit, i).write(out);
}

} // namespace ag::emit
