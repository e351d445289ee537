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
    return metBefore(a, b) ? Bool::of(true) : parts(a, b);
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
