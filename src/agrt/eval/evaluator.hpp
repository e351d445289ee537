#pragma once

#include <agrt/api/check.hpp>
#include <agrt/defer/agenda.hpp>
#include <agrt/eval/limits.hpp>
#include <agrt/eval/reporter.hpp>
#include <agrt/names/look_up.hpp>
#include <agrt/parse/input.hpp>
#include <agrt/types/inference.hpp>
#include <agrt/types/printer.hpp>

#include <utility>

namespace agrt {

class Host;

struct Setting {
    const Language& language;
    const CheckOptions& options;
    std::size_t stackBytes; ///< How much of this thread's stack the check may use.
    std::size_t valueBytes; ///< How much each store of values may hold.
};

/// All the state of one check. A generated checker derives from it and adds the spec's rules.
class Evaluator {
public:
    explicit Evaluator(const Setting& setting);
    Evaluator(const Evaluator&) = delete;
    virtual ~Evaluator();

    /// Runs the `builtin` blocks.
    virtual void declareBuiltins() = 0;
    /// The default of an attribute of entries, or pendingWord if it has none.
    virtual Word defaultOf(int space, int attribute) = 0;
    /// Gives the inh and chain attributes their first values.
    virtual void resetInputs() = 0;
    /// Gives the token after the nonterminal, or null.
    virtual const Lexeme* parse(int nonterminal, const Lexeme* first) = 0;
    /// The error value for a type without a `show`.
    virtual Text show(Type type) = 0;

    const Language& language;
    const CheckOptions& options;
    const Source* source = nullptr; ///< The program or, before it, a prelude.
    Observer* observer = nullptr;
    NodeId node = 0; ///< The observer's name for the production whose rules are running.
    Span progress;   ///< Where a limit that is passed now should be reported.
    StackGuard stack;
    NameTable texts;
    Input input{*this};
    Arena scratch;
    TypeTable types;
    Inference inference{*this};
    Scopes scopes;
    LookUp find{*this, scopes, observer};
    Agenda agenda{*this};
    Reporter reporter{*this};
    Printer printer{*this};
    std::unique_ptr<Host> host;
    std::uint32_t callDepth = 0;
    std::uint32_t guesses = 0; ///< Since the outermost counted call began.
    std::size_t countedCalls = 0;

    /// Whether to run a right side of `&&` or `||` that may recur, although the left side is the error value. It may
    /// still decide the result, but in `t is array(e) && isOpen(e)` the left side was what ended the recursion.
    bool mayGuess() { return callDepth == 0 || ++guesses <= maxGuesses; }

    Text text(std::string_view text) { return {texts.intern(text)}; }
    [[nodiscard]] std::string_view view(Text text) const { return texts.text(static_cast<NameId>(text.bits)); }
    Text textOf(Span span) { return text(source->text(span)); }
    /// A token that error recovery inserted is empty, and its text is the error value.
    Text textOf(const Token& token) {
        return token.name != 0 || token.span.size() == 0 ? Text{token.name} : textOf(token.span);
    }
    static Text textOf(Entry entry) { return {entry.isError() ? 0 : recordOf(entry).name}; }
    /// Compares a token's text without interning it.
    [[nodiscard]] Bool spells(const Token& token, Text text) const {
        if (token.name != 0 || token.span.size() == 0) return sameWord(token.name, text.bits);
        return Bool::of(input.text.substr(token.span.begin, token.span.size()) == view(text));
    }

    static Query query(int space, const Token& name) { return {space, name.name, name.span}; }
    static Query query(int space, Text name, Span here) { return {space, static_cast<NameId>(name.bits), here, false}; }
    void declare(Token& name, Scope scope, int space, std::uint32_t visibleFrom) {
        name.name = static_cast<NameId>(textOf(name).bits);
        name.entry = scopes.declare(scope, space, name, visibleFrom);
    }
    Entry predeclare(int space, std::string_view name) {
        return scopes.declare(scopes.root(), space, {{}, texts.intern(name), {}}, 0);
    }

    template <Storable T>
    AGRT_INLINE T attribute(Entry entry, int index, const Span& here) {
        if (entry.isError()) return {};
        const Word word = recordOf(entry).attributes()[index];
        if (word != pendingWord) [[likely]]
            return {word};
        return {agenda.forceAttribute(recordOf(entry), index, here)};
    }
    template <Storable T>
    static void define(Entry entry, int index, T value) {
        if (!entry.isError()) recordOf(entry).attributes()[index] = value.bits;
    }

    /// Gives the error value to an attribute that its equation did not reach. The check will end with an error.
    [[gnu::cold]] void leaveUndefined(Entry entry, int index, const char* reason);

    /// A part of a resolved type, computed first if it is lazy.
    Word partOf(Type type, std::size_t index);
    /// Reports, unless the type is the error value, and gives the error value.
    [[gnu::cold]] Word lacksPart(Type type, const char* name, Span here);
    /// The first pair of nominal types at which two types that print alike differ, or else the types themselves.
    std::pair<Type, Type> differingNominals(Type a, Type b, int depth = 0);
    Word callExtern(int function, std::initializer_list<Word> arguments, Span here);

    template <Storable T>
    Bool equal(T a, T b) {
        return sameWord(a.bits, b.bits);
    }
    Bool equal(Type a, Type b) {
        if (((a.bits | b.bits) & indirectType) != 0) [[unlikely]]
            return equalIndirect(a, b);
        return sameWord(a.bits, b.bits);
    }
    template <Storable T>
    Bool equal(Option<T> a, Option<T> b) {
        return a.bits == noneWord || b.bits == noneWord ? sameWord(a.bits, b.bits) : equal(a.value(), b.value());
    }
    template <ListLike A, ListLike B>
    Bool equalItems(const A& a, const B& b) {
        if (a.isError() || b.isError()) return {};
        if (a.size() != b.size()) return no;
        Bool same = yes;
        for (std::uint32_t i = 0; i < a.size() && !same.isFalse(); ++i) same = andThen(same, equal(a[i], b[i]));
        return same;
    }
    template <Storable T>
    Bool equal(List<T> a, List<T> b) {
        return equalItems(a, b);
    }

private:
    Bool equalIndirect(Type a, Type b);
};

template <class Checker>
std::unique_ptr<Evaluator> makeEvaluator(const Setting& setting) {
    return std::make_unique<Checker>(setting);
}

/// One call of a function of the spec that is recursive, or whose calls can multiply.
class CountedCall {
public:
    CountedCall(Evaluator& evaluator, const char* function, Span here) : evaluator_(evaluator) {
        evaluator.progress = here;
        evaluator.stack.check();
        const std::size_t allowed = baseCalls + callsForEachByte * evaluator.input.text.size();
        if (evaluator.callDepth == maxCallDepth || ++evaluator.countedCalls > allowed) refuse(function);
        if (evaluator.callDepth++ == 0) evaluator.guesses = 0;
    }
    CountedCall(const CountedCall&) = delete;
    ~CountedCall() { --evaluator_.callDepth; }

private:
    [[noreturn]] void refuse(const char* function) const;

    Evaluator& evaluator_;
};

} // namespace agrt
