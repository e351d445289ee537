#include <agrt/messages/printer.hpp>

#include <agrt/contents/integers.hpp>
#include <agrt/contents/order.hpp>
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
    if (!reporter_.isWording()) {
        startMessage();
        message_.isWhole = true;
    }
    const bool metErrorBefore = std::exchange(message_.metError, false);
    std::string out;
    append(out, here, pattern, values);
    const bool spreads = message_.metError && !reporter_.isMuted();
    message_.metError |= metErrorBefore;
    return spreads ? Text{} : makeText(situation_, texts_, out);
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
    allowText(out.size());
}

std::string Printer::print(const SortInfo& sort, Word word) {
    std::string out;
    inspect([&] { append(out, sort, word); });
    return out;
}

void Printer::inspect(const std::function<void()>& rules) {
    const Reporter::Aside aside(reporter_);
    const Reporter::Printing printing(reporter_, Reporter::Purpose::inspection);
    message_.byItself = true;
    rules();
}

void Printer::startMessage() {
    message_.enclosing.clear();
    message_.isWhole = message_.byItself = message_.insideType = message_.metError = false;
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
    case Kind::integer: out += decimalOf(texts_, Int{word}); break;
    case Kind::text: out += texts_.view(Text{word}); break;
    case Kind::entry: out += texts_.text(recordOf(Entry{word}).name); break;
    case Kind::token: out += texts_.text(tokenOf({word}).name); break;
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
    case Kind::list: appendItems(out, sort, word); break;
    case Kind::tuple:
    case Kind::set:
    case Kind::map:
        out += sort.hasKeys() ? '{' : '(';
        appendItems(out, sort, word);
        out += sort.hasKeys() ? '}' : ')';
    }
}

void Printer::appendItems(std::string& out, const SortInfo& sort, Word word) {
    std::vector<Word> sorted = sort.hasKeys() ? itemsInOrder(texts_, sort, word) : std::vector<Word>();
    const std::size_t size = sort.hasKeys() ? sorted.size() : List<Any>{word}.size();
    for (std::uint32_t i = 0; i < size && startItem(out, static_cast<int>(i)); ++i) {
        const Word item = sort.hasKeys() ? sorted[i] : List<Any>{word}[i].bits;
        if (sort.kind == SortInfo::Kind::map) {
            appendEnclosed(out, sort.element->ofItem(0), List<Any>{item}[0].bits);
            appendEnclosed(out += ": ", sort.element->ofItem(1), List<Any>{item}[1].bits);
        } else if (sort.kind == SortInfo::Kind::list) {
            append(out, *sort.element, item);
        } else {
            appendEnclosed(out, sort.ofItem(i), item);
        }
    }
}

void Printer::appendEnclosed(std::string& out, const SortInfo& sort, Word word) {
    const bool isList = sort.kind == SortInfo::Kind::list;
    if (isList) out += '[';
    append(out, sort, word);
    if (isList) out += ']';
}

bool Printer::startItem(std::string& out, int index) const {
    if (index == 0) return true;
    allowText(out.size());
    const bool fits = message_.isWhole || (index < mostShown() && out.size() < maxShownBytes &&
                                           (!message_.insideType || message_.budget > 0));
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
    if (type.isError() ||
        (message_.isWhole ? std::ranges::count(message_.enclosing, type.bits) != 0 : message_.budget <= 0)) {
        message_.metError |= type.isError();
        out += type.isError() ? "?" : "...";
        return;
    }
    --message_.budget;
    if (constructorOf(type) >= variableConstructor) return appendVariable(out, type);
    if (message_.isWhole) {
        inference_.spend(1 + message_.enclosing.size());
        message_.enclosing.push_back(type.bits);
    }
    if (const Text shown = show_(type); shown.isError())
        appendParts(out, type);
    else
        out += message_.isWhole || texts_.view(shown).size() <= maxShownBytes ? texts_.view(shown) : "...";
    if (message_.isWhole) message_.enclosing.pop_back();
}

void Printer::appendParts(std::string& out, Type type) {
    const TypeInfo& info = situation_.language.types[constructorOf(type)];
    out += info.name;
    for (std::size_t i = 0; i < info.parts.size(); ++i) {
        out += i == 0 ? "(" : ", ";
        appendEnclosed(out, *info.parts[i].sort, inference_.partOf(type, i));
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
