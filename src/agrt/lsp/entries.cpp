#include <agrt/lsp/entries.hpp>

#include <agrt/lsp/words.hpp>

namespace agrt::lsp {

namespace {

constexpr std::array<std::pair<std::string_view, Kind>, 14> otherWords{{{"arrow", "function"},
                                                                        {"fn", "function"},
                                                                        {"func", "function"},
                                                                        {"procedure", "function"},
                                                                        {"param", "parameter"},
                                                                        {"argument", "parameter"},
                                                                        {"member", "field"},
                                                                        {"typeName", "type"},
                                                                        {"typedef", "type"},
                                                                        {"tag", "type"},
                                                                        {"classe", "class"},
                                                                        {"package", "module"},
                                                                        {"namespace", "module"},
                                                                        {"import", "module"}}};

/// Empty if the word, which may be a plural, names none.
Kind kindCalled(std::string_view word) {
    const auto fits = [&](std::string_view name) {
        return equalInAnyCase(word, name) ||
               (word.ends_with('s') && equalInAnyCase(word.substr(0, word.size() - 1), name));
    };
    for (const Kind kind : entryKindNames)
        if (fits(kind)) return kind;
    for (const auto& [other, kind] : otherWords)
        if (fits(other)) return kind;
    return {};
}

Kind kindInAttributes(const std::vector<NamedValue>& attributes) {
    for (const auto& [name, value] : attributes)
        if (value.sort().kind == SortInfo::Kind::enumeration && !value.isError())
            if (const Kind kind = kindCalled(value.sort().values[value.word() - 1]); !kind.empty()) return kind;
    return {};
}

/// By the name of its constructor, or because it has parameters and a result.
bool isOfFunction(const Language& language, const Value& type) {
    if (kindCalled(type.constructor()) == "function") return true;
    const auto info = std::ranges::find(language.types, type.constructor(), &TypeInfo::name);
    if (info == language.types.end() || info->nominal) return false;
    const auto isType = [](const SortInfo* sort) { return sort->kind == SortInfo::Kind::type; };
    const auto isTypes = [&](const SortInfo* sort) {
        return sort->kind == SortInfo::Kind::list && isType(sort->element);
    };
    // Not `instance(of: Type, arguments: [Type])`, which is a generic type with its arguments.
    const auto list = std::ranges::find_if(info->parts, isTypes, &FieldInfo::sort);
    return std::any_of(list, info->parts.end(), [&](const FieldInfo& part) { return isType(part.sort); });
}

} // namespace

std::optional<Value> typeAmong(const std::vector<NamedValue>& attributes) {
    for (const auto& [name, value] : attributes)
        if (value.sort().kind == SortInfo::Kind::type) return value.isError() ? std::nullopt : std::optional(value);
    return std::nullopt;
}

Kind kindOf(const Language& language, const Symbol& symbol) {
    if (const auto told = symbol.forEditor(EditorAspect::kind))
        if (const Kind kind = kindCalled(*told); !kind.empty()) return kind;
    const std::vector<NamedValue> attributes = symbol.attributes();
    Kind kind = kindInAttributes(attributes);
    if (kind.empty()) kind = kindCalled(symbol.space().description);
    if (kind.empty()) kind = kindCalled(symbol.space().name);
    if (!kind.empty() && kind != "variable") return kind;
    const auto type = typeAmong(attributes);
    return type && isOfFunction(language, *type) ? "function" : "variable";
}

std::string wordingOf(const Symbol& symbol, Kind kind) {
    if (auto told = symbol.forEditor(EditorAspect::hover)) return std::move(*told);
    std::string text =
        std::string(kind == "typeParameter" ? "type parameter" : kind) + ' ' + std::string(symbol.name());
    const auto type = typeAmong(symbol.attributes());
    if (const std::string shown = type ? type->text() : ""; type && !(holdsMembers(kind) && shown == symbol.name()))
        text += (holdsMembers(kind) ? " = " : ": ") + shown;
    return text;
}

bool holdsMembers(Kind kind) {
    return kind == "type" || kind == "class" || kind == "interface" || kind == "enum" || kind == "module";
}

} // namespace agrt::lsp
