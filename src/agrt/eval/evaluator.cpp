#include <agrt/eval/evaluator.hpp>

#include <agrt/api/host.hpp>
#include <agrt/types/comparison.hpp>

namespace agrt {

Evaluator::Evaluator(const Setting& setting)
    : language(setting.language), options(setting.options), stack(setting.stackBytes), scratch(setting.valueBytes),
      types(language, setting.valueBytes), scopes(*this, setting.valueBytes), host(std::make_unique<Host>(*this)) {
    for (const std::string_view constant : language.texts) texts.intern(constant);
    texts.onColdNames = [this](std::span<Lexeme* const> names) { scopes.prefetch(names); };
}

Evaluator::~Evaluator() = default;

void Evaluator::leaveUndefined(Entry entry, int index, const char* reason) {
    if (entry.isError()) return;
    define(entry, index, AnyValue{});
    reporter.expectError(recordOf(entry).span, "'" + std::string(view(textOf(entry))) + "' gets no " +
                                                   std::string(language.entryAttributes[index].name) + ", because " +
                                                   reason);
}

Word Evaluator::partOf(Type type, std::size_t index) {
    const Word word = types.part(type, index);
    return language.types[constructorOf(type)].parts[index].lazy ? agenda.lazyValue(word) : word;
}

Word Evaluator::lacksPart(Type type, const char* name, Span here) {
    if (type.isError() || reporter.isMuted()) return 0;
    std::string cause;
    {
        // Worded as an error, since the `show` that prints the type may be what lacks the part.
        const Reporter::Aside aside(reporter);
        const Reporter::Printing printing(reporter, Reporter::Purpose::error);
        printer.append(cause, here, {{typeSort, type}, " has no part '", name, "'"});
    }
    reporter.ruleFailed(here, cause);
    return 0;
}

std::pair<Type, Type> Evaluator::differingNominals(Type a, Type b, int depth) {
    a = types.resolve(a);
    b = types.resolve(b);
    if (constructorOf(a) != constructorOf(b) || offsetOf(a) == 0 || constructorOf(a) >= variableConstructor ||
        types.isNominal(a) || depth == Printer::maxShownInMessages)
        return {a, b};
    const auto parts = language.types[constructorOf(a)].parts;
    std::vector<Type> left;
    std::vector<Type> right;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        forEachType(*parts[i].sort, partOf(a, i), [&](Type part) { left.push_back(part); });
        forEachType(*parts[i].sort, partOf(b, i), [&](Type part) { right.push_back(part); });
    }
    for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i)
        if (equal(left[i], right[i]).isFalse()) return differingNominals(left[i], right[i], depth + 1);
    return {a, b};
}

Word Evaluator::callExtern(int function, std::initializer_list<Word> arguments, Span here) {
    progress = here;
    return host->call(function, {arguments.begin(), arguments.size()}, here);
}

Bool Evaluator::equalIndirect(Type a, Type b) { return Comparison(*this, Comparison::Variables::compare).types(a, b); }

void CountedCall::refuse(const char* function) const {
    const std::string limit =
        evaluator_.callDepth == maxCallDepth
            ? std::to_string(maxCallDepth) + " calls inside one another"
            : std::to_string(baseCalls) + " calls, and " + std::to_string(callsForEachByte) + " more for each byte";
    throw LimitExceeded{"the spec's function '" + std::string(function) + "' passes the limit of " + limit};
}

} // namespace agrt
