#include <agrt/types/printer.hpp>

#include <agrt/eval/evaluator.hpp>

#include <algorithm>

namespace agrt {

namespace {
/// A `show` that repeats its parts can double the text at each level.
constexpr std::size_t maxShownBytes = 20'000;
constexpr std::size_t maxComparedTypes = 16;
} // namespace

Text Printer::format(Span here, std::initializer_list<Piece> pieces) {
    if (!evaluator_.reporter.isWording()) startMessage();
    const bool metErrorBefore = std::exchange(message_.metError, false);
    std::string out;
    append(out, here, pieces);
    const bool spreads = message_.metError && !evaluator_.reporter.isMuted();
    message_.metError |= metErrorBefore;
    return spreads ? Text{} : evaluator_.text(out);
}

void Printer::append(std::string& out, Span here, std::initializer_list<Piece> pieces) {
    if (!message_.insideType) message_.place = here;
    for (const Piece& piece : pieces) {
        if (piece.sort == nullptr)
            out += addressIn<const char>(piece.word);
        else
            append(out, *piece.sort, piece.word);
    }
    if (out.size() > maxTextBytes)
        throw LimitExceeded{"a text is longer than the limit of " + std::to_string(maxTextBytes / mebibyte) + " MiB"};
}

std::string Printer::print(const SortInfo& sort, Word word) {
    const Reporter::Aside aside(evaluator_.reporter);
    const Reporter::Printing printing(evaluator_.reporter, Reporter::Purpose::inspection);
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
    case Kind::text: out += evaluator_.view(Text{word}); break;
    case Kind::entry: out += evaluator_.texts.text(recordOf(Entry{word}).name); break;
    case Kind::enumeration: out += sort.values[word - 1]; break;
    case Kind::option: append(out, *sort.element, word); break;
    case Kind::scope: {
        out += '{';
        int index = 0;
        for (const EntryRecord* entry = recordOf(Scope{word}).first; entry != nullptr && startItem(out, index++);
             entry = entry->next)
            out += evaluator_.texts.text(entry->name);
        out += '}';
        break;
    }
    case Kind::list:
        for (int index = 0; const AnyValue item : List<AnyValue>{word}) {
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
    const Reporter::Printing printing(evaluator_.reporter, Reporter::Purpose::value);
    std::string text;
    message_.insideType = true;
    appendType(text, type);
    message_.insideType = false;
    out += text;
    if (message_.budget > 0 && message_.shown.size() < maxComparedTypes)
        message_.shown.push_back({type, std::move(text)});
}

void Printer::appendType(std::string& out, Type type) {
    evaluator_.stack.check();
    type = evaluator_.types.bodyOf(type);
    if (type.isError() || message_.budget <= 0) {
        message_.metError |= type.isError();
        out += type.isError() ? "?" : "...";
        return;
    }
    --message_.budget;
    if (constructorOf(type) >= variableConstructor) return appendVariable(out, type);
    const Text shown = evaluator_.show(type);
    if (shown.isError()) return appendParts(out, type);
    const std::string_view text = evaluator_.view(shown);
    out += text.size() <= maxShownBytes ? text : "...";
}

void Printer::appendParts(std::string& out, Type type) {
    const TypeInfo& info = evaluator_.language.types[constructorOf(type)];
    out += info.name;
    for (std::size_t i = 0; i < info.parts.size(); ++i) {
        const bool isList = info.parts[i].sort->kind == SortInfo::Kind::list;
        out += i == 0 ? "(" : ", ";
        if (isList) out += '[';
        append(out, *info.parts[i].sort, evaluator_.partOf(type, i));
        if (isList) out += ']';
    }
    if (!info.parts.empty()) out += ')';
}

void Printer::appendVariable(std::string& out, Type variable) {
    if (message_.byItself && isVariable(variable) && evaluator_.inference.isWeak(variable)) {
        // The check is over, so the header is free to number the variable for good.
        Word& number = evaluator_.types.header(variable);
        if (number == 0 || number > weakCount_) number = ++weakCount_;
        out += "'_weak" + std::to_string(number);
        return;
    }
    constexpr std::size_t letters = 26;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(message_.variables, variable.bits) - message_.variables.begin());
    if (index == message_.variables.size()) message_.variables.push_back(variable.bits);
    out += {'\'', static_cast<char>('a' + index % letters)};
    if (index >= letters) out += std::to_string(index / letters);
}

} // namespace agrt
