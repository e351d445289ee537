#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

inline Type makeType(Check& c, Here here, int constructor, Several parts) {
    return c.types.make(constructor, {reinterpret_cast<const Word*>(parts.data()), parts.size()}, here.span());
}

/// See TypeTable::makeFlat. With one part, `second` is ignored.
inline Type makeFlatType(Check& c, int constructor, Any first, Any second) {
    return c.types.makeFlat(constructor, first.bits, second.bits);
}

inline Type resolve(Check& c, Type type) { return c.types.resolve(type); }

inline Bool isMadeBy(Type type, int constructor) {
    if (constructorOf(type) == constructor) return yes;
    return type.isError() ? Bool{} : no;
}

AGRT_INLINE inline Bool isMadeByAny(Type type, Several constructors) {
#pragma GCC unroll 16
    for (const Any constructor : constructors)
        if (constructorOf(type) == static_cast<int>(constructor.bits)) return yes;
    return type.isError() ? Bool{} : no;
}

/// Of a resolved type that has it. For a lazy part, its promise.
inline Any partOf(Check& c, Type type, std::size_t index) { return c.types.part(type, index); }

/// Reports, unless the type is the error value, and gives the error value.
inline Any lacksPart(Check& c, Here here, Type type, const char* name) {
    return c.reporter.lacksPart(type, name, here.span());
}

inline Option<Type> byName(Check& c, List<Type> types, Text name) {
    return c.types.byName(types, name, [&](Word promise) { return c.agenda.lazyValue(promise); });
}

inline Type fresh(Check& c, Here here) { return c.inference.fresh(here.span().begin); }
/// Wording a message must not change a verdict.
inline Bool unify(Check& c, Type a, Type b) { return c.inference.unify(a, b, c.reporter.isWording()); }
inline Type instantiate(Check& c, Here here, Type type) { return c.inference.instantiate(type, here.span().begin); }

/// For a value that the alternative gives to the outside. It holds for each `generalize` until `endExposing`.
inline Bool expose(Check& c, Here here, const SortInfo* sort, Any value) {
    c.inference.expose(*sort, value.bits, here.span());
    return yes;
}
inline Bool endExposing(Check& c) {
    c.inference.endExposing();
    return yes;
}

/// What the inh and chain values hold can be reached from outside, so it is spared.
inline Type generalize(Check& c, Here here, Type type) {
    const Word* global = c.globals.data();
    for (const auto attributes : {c.language.inherited, c.language.chains})
        for (const FieldInfo& attribute : attributes)
            if (const Word value = *global++; value != pendingWord)
                c.inference.spare(*attribute.sort, value, here.span());
    return c.inference.generalize(type, here.span());
}

} // namespace agrt::primitive
