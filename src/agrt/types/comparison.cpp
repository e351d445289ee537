#include <agrt/types/comparison.hpp>

#include <agrt/eval/evaluator.hpp>

#include <boost/unordered/unordered_flat_set.hpp>

namespace agrt {

struct Comparison::Pairs : boost::unordered_flat_set<std::pair<Word, Word>> {};

Comparison::Comparison(Evaluator& evaluator, Variables variables) : evaluator_(evaluator), variables_(variables) {}
Comparison::~Comparison() = default;

Bool Comparison::values(const SortInfo& sort, Word a, Word b) {
    if (a == 0 || b == 0 || a == noneWord || b == noneWord) return sameWord(a, b);
    if (sort.kind == SortInfo::Kind::type) return types({a}, {b});
    if (sort.kind == SortInfo::Kind::option) return values(*sort.element, a, b);
    if (sort.kind != SortInfo::Kind::list) return sameWord(a, b);
    const List<AnyValue> left{a};
    const List<AnyValue> right{b};
    Bool same = Bool::of(left.size() == right.size());
    for (std::uint32_t i = 0; i < left.size() && !same.isFalse(); ++i)
        same = both(same, values(*sort.element, left[i].bits, right[i].bits));
    return same;
}

Bool Comparison::types(Type a, Type b) {
    a = evaluator_.inference.shorten(a);
    b = evaluator_.inference.shorten(b);
    if (a.bits == b.bits || ((a.bits | b.bits) & indirectType) == 0) return sameWord(a.bits, b.bits);
    if (variables_ == Variables::bind && (isVariable(a) || isVariable(b))) return evaluator_.inference.bind(a, b);
    if (a.isError() || b.isError()) return {};
    if (constructorOf(a) != constructorOf(b) || constructorOf(a) >= variableConstructor) return Bool::of(false);
    return metBefore(a, b) ? Bool::of(true) : parts(a, b);
}

Bool Comparison::parts(Type a, Type b) {
    evaluator_.stack.check();
    const auto parts = evaluator_.language.types[constructorOf(a)].parts;
    Bool same = Bool::of(true);
    for (std::size_t i = 0; i < parts.size() && !same.isFalse(); ++i)
        same = both(same, values(*parts[i].sort, evaluator_.partOf(a, i), evaluator_.partOf(b, i)));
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
