#include <agrt/host/value.hpp>

#include <agrt/check/check.hpp>
#include <agrt/check/own_stack.hpp>
#include <agrt/contents/order.hpp>
#include <agrt/types/comparison.hpp>

namespace agrt {

using Kind = SortInfo::Kind;

namespace {

/// Runs rules of the spec for a tool. If they pass a limit, they just stop.
void runAside(Check& check, const std::function<void()>& rules) {
    // The check may have run on another stack or, if this is for an argument of an extern function, may go on.
    const StackGuard guard = check.stack;
    // A result may be asked any number of times, so each answer has the whole budget.
    const std::size_t calls = check.countedCalls;
    const std::uint32_t depth = check.callDepth;
    runOnEnoughStack([&](StackGrant stack) {
        check.stack = StackGuard(std::min(stack.bytes, borrowedStack));
        check.countedCalls = 0;
        check.callDepth = depth;
        try {
            rules();
        } catch (const StackExhausted&) {
            // A thread with a small stack gets the same answer as any other.
            if (stack.bytes < borrowedStack && !stack.isLargest) throw;
        } catch (const LimitExceeded&) {
            // There is no answer.
        }
    });
    check.stack = guard;
    check.countedCalls = calls;
    check.callDepth = depth;
}

} // namespace

std::string Value::text() const {
    if (sort_->kind == Kind::text && !isError()) return std::string(check_->texts.view(Text{word_}));
    std::string printed = "...";
    runAside(*check_, [&] { printed = check_->printer.print(*sort_, word_); });
    return printed;
}

bool Value::equals(const Value& other) const {
    if (sort_->kind == Kind::type && ((word_ | other.word_) & indirectType) == 0)
        return sameWord(word_, other.word_).isTrue();
    bool same = false;
    runAside(*check_, [&] {
        same =
            Comparison(check_->inference, Comparison::Variables::compare).values(*sort_, word_, other.word_).isTrue();
    });
    return same;
}

void Value::require(Kind kind) const {
    if (isError()) throw std::logic_error("the value is the error value");
    if (sort_->kind != kind) throw std::logic_error("the value '" + text() + "' has another sort");
}

bool Value::boolean() const {
    require(Kind::boolean);
    return Bool{word_}.isTrue();
}

std::int64_t Value::integer() const {
    require(Kind::integer);
    return Int{word_}.isSmall() ? Int{word_}.value() : std::stoll(text());
}

std::vector<Value> Value::items() const {
    require(sort_->element != nullptr ? sort_->kind : Kind::list);
    std::vector<Value> values;
    for (const Word item : itemsInOrder(check_->texts, *sort_, word_))
        values.emplace_back(*check_, sort_->ofItem(values.size()), item);
    return values;
}

std::optional<int> Value::constructorIndex() const {
    require(Kind::type);
    const int index = constructorOf(check_->types.bodyOf({word_}));
    return index >= 0 && index < std::ssize(check_->language.types) ? std::optional(index) : std::nullopt;
}

std::string_view Value::constructor() const {
    const auto index = constructorIndex();
    return index ? check_->language.types[*index].name : std::string_view();
}

Value Value::partAt(std::size_t index) const {
    const Type type = check_->types.bodyOf({word_});
    return {*check_, *check_->language.types[constructorOf(type)].parts[index].sort,
            check_->inference.partOf(type, index)};
}

Value Value::part(std::string_view name) const {
    if (const auto field = std::ranges::find(sort_->values, name);
        sort_->kind == Kind::tuple && field != sort_->values.end())
        return items()[field - sort_->values.begin()];
    if (const auto index = constructorIndex()) {
        const auto parts = check_->language.types[*index].parts;
        for (std::size_t i = 0; i < parts.size(); ++i)
            if (parts[i].name == name) return partAt(i);
    }
    throw std::logic_error("the type " + text() + " has no part '" + std::string(name) + "'");
}

Symbol Value::symbol() const {
    require(Kind::entry);
    return {*check_, word_};
}

Span Value::span() const {
    require(Kind::token);
    return NodeRef{word_}.span();
}

std::vector<Symbol> Value::symbols() const {
    require(Kind::scope);
    std::vector<Symbol> symbols;
    for (const EntryRecord* entry = recordOf(Scope{word_}).first; entry != nullptr; entry = entry->next)
        symbols.emplace_back(*check_, wordFor(entry));
    return symbols;
}

std::string_view Symbol::name() const { return check_->texts.text(recordOf(Entry{entry_}).name); }
int Symbol::spaceIndex() const { return recordOf(Entry{entry_}).space; }
const NamespaceInfo& Symbol::space() const { return check_->language.namespaces[spaceIndex()]; }
std::uint32_t Symbol::depth() const { return recordOf(Entry{entry_}).scope->depth; }

std::optional<Span> Symbol::declaration() const {
    const EntryRecord& record = recordOf(Entry{entry_});
    return record.predeclared ? std::nullopt : std::optional(record.span);
}

std::vector<Span> Symbol::declarations() const {
    std::vector<Span> spans;
    for (const EntryRecord* each = &recordOf(Entry{entry_}); each != nullptr && !each->predeclared;
         each = space().redeclared ? previousDeclaration(*each) : nullptr)
        spans.push_back(each->span);
    std::ranges::reverse(spans);
    return spans;
}

Value Symbol::attributeAt(std::size_t index) const {
    const FieldInfo& attribute = check_->language.entryAttributes[index];
    if (std::ranges::count(space().attributes, index) == 0) return this->attribute(attribute.name);
    const Word word = recordOf(Entry{entry_}).attributes()[index];
    return {*check_, *attribute.sort, word != pendingWord ? word : 0};
}

std::vector<NamedValue> Symbol::attributes() const {
    std::vector<NamedValue> values;
    for (const std::size_t index : space().attributes)
        values.push_back({check_->language.entryAttributes[index].name, attributeAt(index)});
    return values;
}

std::optional<std::string> Symbol::forEditor(EditorAspect aspect) const {
    const Entry entry{entry_};
    Word told = 0;
    // Its look-ups are no part of the program.
    Observer* const observer = std::exchange(check_->observer, nullptr);
    runAside(*check_, [&] {
        check_->printer.inspect(
            [&] { told = check_->forEditor(recordOf(entry).space, static_cast<int>(aspect), entry); });
    });
    check_->observer = observer;
    if (told == 0) return std::nullopt;
    if (aspect == EditorAspect::isPrivate) return Bool{told}.isTrue() ? "true" : "false";
    return std::string(check_->texts.view(Text{told}));
}

bool Symbol::isHiddenFromChoices() const {
    if (forEditor(EditorAspect::isPrivate) != "true") return false;
    const EntryRecord& entry = recordOf(Entry{entry_});
    for (const ScopeRecord* scope = check_->find.scopeOfChoices; scope != nullptr; scope = scope->parent)
        if (entry.scope == (scope->reopens ? &recordOf(scope->base.value()) : scope)) return entry.predeclared;
    return true;
}

Value Symbol::attribute(std::string_view name) const {
    for (const NamedValue& each : attributes())
        if (each.name == name) return each.value;
    throw std::logic_error("an entry of " + std::string(space().name) + " has no attribute '" + std::string(name) +
                           "'");
}

} // namespace agrt
