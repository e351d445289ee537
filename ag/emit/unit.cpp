#include "ag/emit/unit.hpp"

#include "ag/emit/code.hpp"

namespace ag::emit {

Unit::Unit(const agrt::Language& language, const lower::Checker& checker, bool isCold)
    : checker(checker), isCold(isCold), inlined(chooseInlining(checker)) {
    for (const agrt::TokenInfo& token : language.tokens) tokens.push_back(namer.prefixed("tok_", token.name));
    for (const lower::Constant& constant : checker.constants) {
        if (!constant.name.empty())
            constants.push_back(namer.phrase(constant.name));
        else if (const auto* const text = std::get_if<const char*>(&constant.value))
            constants.push_back(stringLiteral(*text));
        else
            constants.push_back(std::to_string(std::get<agrt::Word>(constant.value)));
    }
    for (const lower::Slot& global : checker.globals) globals.push_back(namer.prefixed("in_", global.name));
    for (const lower::Slot& member : checker.members) members.push_back(namer.prefixed("its_", member.name));
    for (const lower::Frame& frame : checker.frames) {
        frames.push_back(namer.phrase(frame.name));
        fields.emplace_back();
        for (Namer own; const lower::Slot& field : frame.fields) fields.back().push_back(own.plain(field.name));
    }
    for (const lower::Procedure& procedure : checker.procedures) procedures.push_back(namer.phrase(procedure.name));
    for (const lower::Routine& routine : checker.routines) routines.push_back(namer.prefixed("rule_", routine.name));
}

std::string_view cppType(SlotType type) {
    constexpr std::array<std::string_view, 12> names{"void",  "Any",   "Type",    "Bool", "Int",  "Text",
                                                     "Scope", "Entry", "NodeRef", "Span", "Word", "const SortInfo*"};
    return names.at(static_cast<std::size_t>(type));
}

} // namespace ag::emit
