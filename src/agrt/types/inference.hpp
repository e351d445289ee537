#pragma once

#include <agrt/types/type_table.hpp>

namespace agrt {

constexpr bool isVariable(Type type) { return constructorOf(type) == variableConstructor; }
constexpr Type quantifiedVariable(std::size_t number) {
    return typeAt(quantifiedConstructor, number, indirectType | genericType);
}

/// Type variables. A variable's level is the offset of the production that made it, or of an earlier one that can see
/// it, so the variables that belong to a subtree are those whose level is not before its start.
class Inference {
public:
    explicit Inference(Evaluator& evaluator) : evaluator_(evaluator) {}

    Type fresh(std::uint32_t level);
    Bool unify(Type a, Type b);
    Type generalize(Type type, std::uint32_t level);
    Type instantiate(Type type, std::uint32_t level);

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

private:
    Type shortenVariable(Type variable);
    void set(Type variable, std::uint32_t part, Word value);
    bool occurs(Type variable, Type type, Word level);
    template <class Replace>
    Type copy(Type type, Word flag, const Replace& replace);
    template <class Replace>
    Word copyValue(const SortInfo& sort, Word word, Word flag, const Replace& replace);
    void startWalk();

    Evaluator& evaluator_;
    std::size_t steps_ = 0;
    std::uint32_t farthest_ = 0; ///< The highest level of a variable so far.
    bool unifying_ = false;
    std::vector<std::pair<std::uint32_t, Word>> trail_; ///< The words that this unification has overwritten.
    Word walk_ = 0;                                     ///< Marks the headers of the types that this walk has met.
    std::vector<Type> copies_;
    std::vector<Type> instances_;
    std::vector<Word> parts_; ///< A stack of the parts of the types being copied.
};

} // namespace agrt
