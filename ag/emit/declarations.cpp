#include "ag/emit/parts.hpp"

namespace ag::emit {

namespace {

void writeConstants(Unit& unit, Code& out, TablePrinter& tables) {
    for (std::size_t i = 0; const lower::Constant& constant : unit.checker.constants) {
        const std::string& name = unit.constants[i++];
        if (constant.name.empty()) continue;
        if (const auto* const sort = std::get_if<const agrt::SortInfo*>(&constant.value))
            out.line("constexpr const SortInfo* {} = {};", name, tables.print(*sort));
        else if (const agrt::Word word = std::get<agrt::Word>(constant.value); constant.type == SlotType::number)
            out.line("constexpr Word {} = {};", name, word);
        else
            out.line("constexpr auto {} = fromWord<{}>({:#x});", name, cppType(constant.type), word);
    }
}

template <class Slots>
void writeMembers(Code& out, const Slots& slots, const std::vector<std::string>& names) {
    for (std::size_t i = 0; const lower::Slot& slot : slots)
        out.line("constexpr Member<{}> {}{{.word = {}}};", cppType(slot.type), names[i++], slot.offset);
}

void writeChecker(const Unit& unit, Code& out, TablePrinter& tables) {
    const std::string precedences = tables.print(unit.checker.precedences);
    out.open("struct Checker final : Check");
    out.line("static constexpr const Precedence* precedences = {};", precedences);
    out.blank();
    out.line("explicit Checker(const Setting& setting);");
    out.line("void declareBuiltins() override;");
    out.line("Word defaultOf(int space, int attribute) override;");
    out.line("void resetInputs() override;");
    out.line("Text show(Type type) override;");
    if (unit.checker.forEditor) out.line("Word forEditor(int space, int aspect, Entry entry) override;");
    out.blank();
    out.line("Words<{}> in{{}};", unit.checker.globals.size());
    out.close(";");
}

} // namespace

void writeDeclarations(Unit& unit, Code& out, TablePrinter& tables) {
    out.table("enum : TokenKind ", unit.tokens);
    writeConstants(unit, out, tables);
    out.blank();
    writeMembers(out, unit.checker.members, unit.members);
    writeMembers(out, unit.checker.globals, unit.globals);
    out.blank();
    writeChecker(unit, out, tables);
    out.blank();
    for (std::size_t i = 0; const lower::Routine& routine : unit.checker.routines) {
        const agrt::Routine& info = routine.info;
        const auto flag = [](bool isSet, std::string_view name) {
            return isSet ? fmt::format(", .{} = true", name) : "";
        };
        const std::string shortcut =
            routine.shortcut.to && !unit.isCold
                ? fmt::format("\n    using Shortcut = struct id_{};\n    static constexpr auto& takesShortcut = {};\n",
                              unit.routines[routine.shortcut.to.index], tables.print(routine.shortcut.isTaken))
                : "";
        out.line("struct id_{} : RuleId<Checker, RuleTraits{{.index = {}, .nodeWords = {}{}{}{}{}{}}}> {{{}}};",
                 unit.routines[i], i, info.nodeWords, flag(info.recursive, "recursive"), flag(info.ranked, "ranked"),
                 flag(info.givesFrame, "givesFrame"), flag(info.isRepetition, "isRepetition"),
                 unit.isCold ? flag(true, "cold") : flag(unit.inlined.routines[i], "inlined"), shortcut);
        out.line("constexpr x3::rule<id_{0}, NodeRef> {0}{{{1}}};", unit.routines[i], stringLiteral(routine.name));
        ++i;
    }
}

void writeFrames(const Unit& unit, Code& out) {
    for (std::size_t index = 0; const lower::Frame& frame : unit.checker.frames) {
        out.open("struct {}{}", unit.frames[index], frame.plan != nullptr ? " : Deferred" : "");
        if (frame.releasesLists) out.line("static constexpr bool releasesLists = true;");
        frame.plan != nullptr ? out.line("Words<{}> self;", frame.plan->nodeWords) : out.line("NodeRef self;");
        for (std::size_t i = 0; const lower::Slot& field : frame.fields) {
            const std::string& name = unit.fields[index][i++];
            field.words != 0 ? out.line("Words<{}> {};", field.words, name)
                             : out.line("{} {};", cppType(field.type), name);
        }
        out.close(";");
        ++index;
    }
}

void writeCheckerMethods(const Unit& unit, Code& out, TablePrinter& tables) {
    const lower::Checker& checker = unit.checker;
    std::vector<std::string> routines;
    for (const std::string& rule : unit.routines) routines.push_back(fmt::format("routineOf<id_{}>", rule));
    out.table("constexpr Routine allRoutines[]", routines);
    out.blank();
    out.open("Checker::Checker(const Setting& setting) : Check(setting)");
    out.line("globals = in.words;");
    out.line("input.routines = allRoutines;");
    out.line("attributeWords = {};", tables.print(checker.attributeWords));
    out.close();
    out.line("void Checker::declareBuiltins() {{ {}(*this); }}", unit.nameOf(checker.declareBuiltins));
    out.line("Word Checker::defaultOf(int space, int attribute) {{ return {}(*this, space, attribute).bits; }}",
             unit.nameOf(checker.defaultOf));
    out.line("void Checker::resetInputs() {{ {}(*this); }}", unit.nameOf(checker.resetInputs));
    out.line("Text Checker::show(Type type) {{ return {}(*this, type); }}", unit.nameOf(checker.show));
    if (!checker.forEditor) return;
    out.open("Word Checker::forEditor(int space, int aspect, Entry entry)");
    out.line("return {}(*this, space, aspect, entry).bits;", unit.nameOf(checker.forEditor));
    out.close();
}

} // namespace ag::emit
