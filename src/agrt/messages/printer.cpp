#include <agrt/messages/printer.hpp>

#include <agrt/messages/reporter.hpp>

#include <algorithm>

namespace agrt {

namespace {
/// A `show` that repeats its parts can double the text at each level.
constexpr std::size_t maxShownBytes = 20'000;
constexpr std::size_t maxComparedTypes = 16;
} // namespace

std::string variableName(std::size_t index) {
    constexpr std::size_t letters = 26;
    const std::string name{'\'', static_cast<char>('a' + index % letters)};
    return index < letters ? name : name + std::to_string(index / letters);
}

Text Printer::format(Span here, std::string_view pattern, Several values) {
    if (!reporter_.isWording()) startMessage();
    const bool metErrorBefore = std::exchange(message_.metError, false);
    std::string out;
    append(out, here, pattern, values);
    const bool spreads = message_.metError && !reporter_.isMuted();
    message_.metError |= metErrorBefore;
    return spreads ? Text{} : texts_.textOf(out);
}

void Printer::append(std::string& out, Span here, std::string_view pattern, Several values) {
    if (!message_.insideType) message_.place = here;
    const Any* next = values.data();
    for (std::size_t brace = 0; (brace = pattern.find('{')) != std::string_view::npos;
         pattern.remove_prefix(brace + 2)) {
        const bool isPlain = pattern[brace + 1] == '{';
        out += pattern.substr(0, brace + (isPlain ? 1 : 0));
        if (isPlain) continue;
        append(out, *addressIn<const SortInfo>(next[0].bits), next[1].bits);
        next += 2;
    }
    out += pattern;
    if (out.size() > maxTextBytes)
        throw LimitExceeded{"a text is longer than the limit of " + std::to_string(maxTextBytes / mebibyte) + " MiB"};
}

std::string Printer::print(const SortInfo& sort, Word word) {
    const Reporter::Aside aside(reporter_);
    const Reporter::Printing printing(reporter_, Reporter::Purpose::inspection);
    message_.byItself = true;
    std::string out;
    append(out, sort, word);
    return out;
}

void Printer::startMessage() {
    message_.byItself = message_.insideType = message_.metError = false;
    message_.variables.clear();
    message_.shown.clear();
}

void Printer::append(std::string& out, const SortInfo& sort, Word word) {
    using Kind = SortInfo::Kind;
    if (word == 0 || word == noneWord) {
        message_.metError |= word == 0;
        out += word == 0 ? "?" : "none";
        return;
    }
    switch (sort.kind) {
    case Kind::type: message_.insideType ? appendType(out, {word}) : appendWholeType(out, {word}); break;
    case Kind::boolean: out += Bool{word}.isTrue() ? "true" : "false"; break;
    case Kind::integer: out += std::to_string(Int{word}.value()); break;
    case Kind::text: out += texts_.view(Text{word}); break;
    case Kind::entry: out += texts_.text(recordOf(Entry{word}).name); break;
    case Kind::enumeration: out += sort.values[word - 1]; break;
    case Kind::option: append(out, *sort.element, word); break;
    case Kind::scope: {
        out += '{';
        int index = 0;
        for (const EntryRecord* entry = recordOf(Scope{word}).first; entry != nullptr && startItem(out, index++);
             entry = entry->next)
            out += texts_.text(entry->name);
        out += '}';
        break;
    }
    case Kind::list:
        for (int index = 0; const Any item : List<Any>{word}) {
            if (!startItem(out, index++)) break;
            append(out, *sort.element, item.bits);
        }
    }
}

bool Printer::startItem(std::string& out, int index) const {
    if (index == 0) return true;
    const bool fits =
        index < mostShown() && out.size() < maxShownBytes && (!message_.insideType || message_.budget > 0);
    out += fits ? ", " : ", ...";
    return fits;
}

void Printer::appendWholeType(std::string& out, Type type) {
    message_.budget = mostShown();
    const Reporter::Printing printing(reporter_, Reporter::Purpose::value);
    std::string text;
    message_.insideType = true;
    appendType(text, type);
    message_.insideType = false;
    out += text;
    if (message_.budget > 0 && message_.shown.size() < maxComparedTypes)
        message_.shown.push_back({type, std::move(text)});
}

void Printer::appendType(std::string& out, Type type) {
    situation_.stack.check();
    const Type outer = message_.scheme;
    type = types_.resolve(type);
    if (constructorOf(type) == schemeConstructor) message_.scheme = type;
    appendBody(out, types_.bodyOf(type));
    message_.scheme = outer;
}

void Printer::appendBody(std::string& out, Type type) {
    if (type.isError() || message_.budget <= 0) {
        message_.metError |= type.isError();
        out += type.isError() ? "?" : "...";
        return;
    }
    --message_.budget;
    if (constructorOf(type) >= variableConstructor) return appendVariable(out, type);
    const Text shown = show_(type);
    if (shown.isError()) return appendParts(out, type);
    const std::string_view text = texts_.view(shown);
    out += text.size() <= maxShownBytes ? text : "...";
}

void Printer::appendParts(std::string& out, Type type) {
    const TypeInfo& info = situation_.language.types[constructorOf(type)];
    out += info.name;
    for (std::size_t i = 0; i < info.parts.size(); ++i) {
        const bool isList = info.parts[i].sort->kind == SortInfo::Kind::list;
        out += i == 0 ? "(" : ", ";
        if (isList) out += '[';
        append(out, *info.parts[i].sort, inference_.partOf(type, i));
        if (isList) out += ']';
    }
    if (!info.parts.empty()) out += ')';
}

void Printer::appendVariable(std::string& out, Type variable) {
    if (message_.byItself && isVariable(variable) && inference_.isWeak(variable)) {
        // The check is over, so the header is free to number the variable for good.
        Word& number = types_.header(variable);
        if (number == 0 || number > weakCount_) number = ++weakCount_;
        out += "'_weak" + std::to_string(number);
        return;
    }
    if (InferenceWatcher* const watcher = inference_.watcher; watcher != nullptr && message_.byItself) {
        out += watcher->nameOf(message_.scheme, variable);
        return;
    }
    const auto index =
        static_cast<std::size_t>(std::ranges::find(message_.variables, variable.bits) - message_.variables.begin());
    if (index == message_.variables.size()) message_.variables.push_back(variable.bits);
    out += variableName(index);
}

} // namespace agrt
