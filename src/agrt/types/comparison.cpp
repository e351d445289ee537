#include <agrt/types/comparison.hpp>

#include <boost/unordered/unordered_flat_set.hpp>

namespace agrt {

struct Comparison::Pairs : boost::unordered_flat_set<std::pair<Word, Word>> {};

Comparison::Comparison(Inference& inference, Variables variables) : inference_(inference), variables_(variables) {}
Comparison::~Comparison() = default;

Bool Comparison::values(const SortInfo& sort, Word a, Word b) {
    if (a == 0 || b == 0 || a == noneWord || b == noneWord) return sameWord(a, b);
    if (sort.kind == SortInfo::Kind::type) return types({a}, {b});
    if (sort.element == nullptr) return sameWord(a, b);
    Bool same = yes;
    const auto mayAgree = [&](const SortInfo& inner, Word x, Word y) {
        ++work_;
        return !(same = both(same, values(inner, x, y))).isFalse();
    };
    return itemsAgree(sort, a, b, mayAgree) ? same : no;
}

Bool Comparison::types(Type a, Type b) {
    a = inference_.shorten(a);
    b = inference_.shorten(b);
    if (a.bits == b.bits || ((a.bits | b.bits) & indirectType) == 0) return sameWord(a.bits, b.bits);
    if (variables_ == Variables::bind && (isVariable(a) || isVariable(b))) return inference_.bind(a, b);
    if (a.isError() || b.isError()) return {};
    if (constructorOf(a) != constructorOf(b) || constructorOf(a) >= variableConstructor) return Bool::of(false);
    if (inference_.types_.hasVariables) return metBefore(a, b) ? yes : parts(a, b);
    return partsOnce(a, b);
}

// Without variables an answer never changes, so a long comparison need not be made again at each assignment.
Bool Comparison::partsOnce(Type a, Type b) {
    constexpr std::size_t worthRemembering = 64;
    auto& answers = inference_.answers_;
    if (const auto known = answers.find({a.bits, b.bits}); known != answers.end()) return known->second;
    if (metBefore(a, b)) return yes;
    const std::size_t before = work_++;
    ++depth_;
    const Bool same = parts(a, b);
    if (work_ - before > worthRemembering && same.isFalse()) answers[{a.bits, b.bits}] = no;
    if (work_ - before > worthRemembering && same.isTrue()) assumed_.emplace_back(a.bits, b.bits);
    // An inner pair may have been equal only if an outer one is.
    if (--depth_ != 0) return same;
    for (const auto& pair : std::exchange(assumed_, {}))
        if (same.isTrue()) answers[pair] = yes;
    if (!same.isTrue()) met_.reset();
    return same;
}

Bool Comparison::parts(Type a, Type b) {
    inference_.situation_.stack.check();
    const auto parts = inference_.situation_.language.types[constructorOf(a)].parts;
    Bool same = Bool::of(true);
    for (std::size_t i = 0; i < parts.size() && !same.isFalse(); ++i)
        same = both(same, values(*parts[i].sort, inference_.partOf(a, i), inference_.partOf(b, i)));
    return same;
}

// A pair met again is either being compared, in a cycle, or was found equal, in a type that shares its parts.
bool Comparison::metBefore(Type a, Type b) {
    constexpr unsigned stepsWithoutMemory = 32;
    if (++steps_ <= stepsWithoutMemory) return false;
    if (!met_) met_ = std::make_unique<Pairs>();
    return !met_->emplace(a.bits, b.bits).second;
}

} // namespace agrt
