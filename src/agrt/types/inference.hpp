#pragma once

#include <agrt/types/type_table.hpp>
#include <agrt/values/deferred_work.hpp>
#include <agrt/values/situation.hpp>

#include <map>
#include <string>

namespace agrt {

constexpr bool isVariable(Type type) { return constructorOf(type) == variableConstructor; }
constexpr Type quantifiedVariable(std::size_t number) {
    return typeAt(quantifiedConstructor, number, indirectType | genericType);
}

/// Hears what inference does, in order to explain it.
class InferenceWatcher {
public:
    virtual ~InferenceWatcher() = default;

    /// Only of bindings that stay.
    virtual void bound(Type variable, Type to) = 0;
    /// The scheme's quantified variables stand for these, in order.
    virtual void generalized(Type scheme, Span phrase, std::span<const Type> variables) = 0;
    /// For a value that is printed by itself. A quantified variable is one of that scheme.
    virtual std::string nameOf(Type scheme, Type variable) = 0;
};

/// Type variables. Each knows its reach: from the earliest offset at which something can see it, to the latest name
/// whose entry holds it. Unifying joins reaches, and a variable belongs to a phrase whose span covers its reach.
class Inference {
public:
    Inference(Situation& situation, TypeTable& types, DeferredWork& deferred)
        : situation_(situation), types_(types), deferred_(deferred) {}

    /// A part of a resolved type, computed first if it is lazy.
    Word partOf(Type type, std::size_t index);

    Bool equal(Type a, Type b) {
        if (((a.bits | b.bits) & indirectType) != 0) [[unlikely]]
            return equalIndirect(a, b);
        return sameWord(a.bits, b.bits);
    }

    Type fresh(std::uint32_t at);
    /// If it is tentative, it binds nothing even where it succeeds.
    Bool unify(Type a, Type b, bool isTentative = false);
    /// Quantifies the variables that belong to the phrase and have not been spared.
    Type generalize(Type type, Span phrase);
    /// Quantifies all the variables made at the offset or after it.
    Type generalize(Type type, std::uint32_t from);
    Type instantiate(Type type, std::uint32_t at);

    /// Keeps the variables of a value that the outside of the phrase can reach out of the next `generalize`.
    void spare(const SortInfo& sort, Word value, Span phrase);
    /// The same for each `generalize` until `endExposing`.
    void expose(const SortInfo& sort, Word value, Span phrase);
    void endExposing() { exposed_.clear(); }
    /// Widens the reach of the variables in an attribute to the entry's name and, if it `leaks`, to all its scope.
    void holdIn(Entry entry, int attribute, bool leaks);
    /// A new text begins, to which none of the variables so far belongs.
    void startText();

    /// Binds the first `count` quantified variables in the body.
    Type scheme(Type body, std::size_t count);
    /// Binds one of two different resolved types, at least one of them a variable.
    Bool bind(Type a, Type b);
    /// Resolves a type, and points a variable straight at the result.
    Type shorten(Type type) { return isVariable(type) ? shortenVariable(type) : type; }
    /// No binding has quantified this variable.
    [[nodiscard]] bool isWeak(Type variable) const;
    /// Counts the steps of a walk over types. Throws LimitExceeded.
    void spend(std::size_t steps);

    InferenceWatcher* watcher = nullptr;

private:
    friend class Comparison;

    Bool equalIndirect(Type a, Type b);
    Type shortenVariable(Type variable);
    void set(Type variable, std::uint32_t part, Word value);
    [[nodiscard]] Word reachOf(Type variable) const;
    void widen(Type variable, Word reach);
    template <class Visit>
    bool anyVariable(Type type, const Visit& visit);
    void widenAll(Type type, Word reach);
    void gatherVariables(const SortInfo& sort, Word value, Span phrase, std::vector<Word>& sorted);
    template <class Belongs>
    Type quantify(Type type, Span phrase, const Belongs& belongs);
    template <class Replace>
    Type copy(Type type, Word flag, const Replace& replace);
    template <class Replace>
    Word copyValue(const SortInfo& sort, Word word, Word flag, const Replace& replace);
    void startWalk();
    [[gnu::cold]] void tellBindings() const;

    Situation& situation_;
    TypeTable& types_;
    DeferredWork& deferred_;
    std::size_t steps_ = 0;
    std::uint32_t farthest_ = 0;                    ///< The highest offset at which a variable was made.
    std::size_t firstOwn_ = 0;                      ///< In the table of types, where the variables of this text begin.
    std::map<std::pair<Word, Word>, Bool> answers_; ///< Of long comparisons.
    std::vector<Word> spared_;
    std::vector<Word> exposed_;
    bool unifying_ = false;
    std::vector<std::pair<std::uint32_t, Word>> trail_; ///< The words that this unification has overwritten.
    Word walk_ = 0;                                     ///< Marks the headers of the types that this walk has met.
    std::vector<Type> copies_;
    std::vector<Type> instances_; ///< By number, what the quantified variables of the scheme at hand stand for.
    std::vector<Word> parts_;     ///< A stack of the parts of the types being copied.
};

} // namespace agrt
