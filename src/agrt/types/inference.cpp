#include <agrt/types/inference.hpp>

#include <agrt/types/comparison.hpp>
#include <agrt/types/reach.hpp>

#include <utility>

namespace agrt {

namespace {

// The parts of a variable.
constexpr std::uint32_t binding = 0;
constexpr std::uint32_t reach = 1;

// The low half of a reach is its first offset plus one, which leaves 0 for "before the text". The high half is its
// last.
constexpr Word reachFrom(std::uint32_t offset) { return Word{offset} + 1; }
constexpr Word reachBetween(Word first, Word last) { return first | (last << 32U); }
constexpr Word firstOf(Word both) { return both & ~std::uint32_t{0}; }
constexpr Word lastOf(Word both) { return both >> 32U; }
constexpr Word everywhere = 0;
constexpr Word quantified = ~std::uint32_t{0};

// A marked header holds the walk above an index into the copies.
constexpr unsigned walkShift = 32;

/// Making a type takes this many times as long as visiting one.
constexpr std::size_t stepsForCopy = 8;

} // namespace

Type Inference::fresh(std::uint32_t at) {
    situation_.progress = {at, at};
    farthest_ = std::max(farthest_, at);
    types_.hasVariables = true;
    return typeAt(variableConstructor, types_.allocate({0, noneWord, reachFrom(at)}), indirectType | openType);
}

void Inference::spend(std::size_t steps) {
    steps_ += steps;
    if (steps_ <= baseInferenceSteps + inferenceStepsForEachByte * farthest_) return;
    throw LimitExceeded{"the types here are too large: inference passes the limit of " +
                        std::to_string(baseInferenceSteps) + " steps, and " +
                        std::to_string(inferenceStepsForEachByte) + " more for each byte"};
}

bool Inference::isWeak(Type variable) const { return types_.part(variable, reach) != quantified; }

void Inference::startText() { firstOwn_ = types_.size(); }

inline Word Inference::reachOf(Type variable) const {
    return offsetOf(variable) < firstOwn_ ? everywhere : types_.part(variable, reach);
}

inline void Inference::widen(Type variable, Word other) {
    const Word own = types_.part(variable, reach);
    const Word both = reachBetween(std::min(firstOf(own), firstOf(other)), std::max(lastOf(own), lastOf(other)));
    if (both != own) set(variable, reach, both);
}

void Inference::set(Type variable, std::uint32_t part, Word value) {
    const std::uint32_t offset = offsetOf(variable) + 1 + part;
    Word& word = types_.word(offset);
    if (unifying_) trail_.emplace_back(offset, word);
    word = value;
}

Type Inference::shortenVariable(Type variable) {
    const Type end = types_.resolve(variable);
    while (variable.bits != end.bits) {
        const Type next{types_.part(variable, binding)};
        if (next.bits != end.bits) set(variable, binding, end.bits);
        variable = next;
    }
    return end;
}

Word Inference::partOf(Type type, std::size_t index) {
    const Word word = types_.part(type, index);
    return situation_.language.types[constructorOf(type)].parts[index].lazy ? deferred_.lazyValue(word) : word;
}

Bool Inference::equalIndirect(Type a, Type b) { return Comparison(*this, Comparison::Variables::compare).types(a, b); }

Bool Inference::unify(Type a, Type b, bool isTentative) {
    if (a.bits == b.bits) return sameWord(a.bits, b.bits);
    const std::size_t start = trail_.size();
    const bool nested = std::exchange(unifying_, true);
    const Bool unified = Comparison(*this, Comparison::Variables::bind).types(a, b);
    unifying_ = nested;
    if (unified.isFalse() || isTentative)
        for (; trail_.size() > start; trail_.pop_back()) types_.word(trail_.back().first) = trail_.back().second;
    if (nested) return unified;
    if (watcher != nullptr) tellBindings();
    trail_.clear();
    return unified;
}

// The trail also holds reaches and shortened paths, but only a binding overwrites `none`.
void Inference::tellBindings() const {
    for (const auto& [offset, before] : trail_)
        if (before == noneWord)
            watcher->bound(typeAt(variableConstructor, offset - 1 - binding, indirectType | openType),
                           {types_.word(offset)});
}

void Inference::startWalk() {
    walk_ += Word{1} << walkShift;
    copies_.clear();
}

// Stops at the first unbound variable for which `visit` gives true.
template <class Visit>
bool Inference::anyVariable(Type type, const Visit& visit) {
    TypeTable& types = types_;
    type = shorten(type);
    if ((type.bits & openType) == 0 || types.header(type) == walk_) return false;
    if (isVariable(type)) return visit(type);
    situation_.stack.check();
    spend(1);
    types.header(type) = walk_;
    if (constructorOf(type) == schemeConstructor) return anyVariable({types.part(type, 0)}, visit);
    bool found = false;
    const auto parts = situation_.language.types[constructorOf(type)].parts;
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (!parts[i].lazy)
            forEachType(*parts[i].sort, types.part(type, i),
                        [&](Type part) { found = found || anyVariable(part, visit); });
    return found;
}

Bool Inference::bind(Type a, Type b) {
    if (!isVariable(a)) std::swap(a, b);
    if (isVariable(b)) {
        if (firstOf(reachOf(b)) > firstOf(reachOf(a))) std::swap(a, b);
        if (lastOf(types_.part(a, reach)) != 0) widen(b, reachOf(a));
    } else if ((b.bits & openType) != 0) {
        startWalk();
        const bool occurs = anyVariable(b, [this, a, reachOfA = reachOf(a)](Type inner) {
            widen(inner, reachOfA);
            return inner.bits == a.bits;
        });
        if (occurs) return Bool::of(false);
    }
    set(a, binding, b.bits);
    return b.isError() ? Bool{} : Bool::of(true);
}

void Inference::widenAll(Type type, Word other) {
    startWalk();
    anyVariable(type, [&](Type variable) {
        if (isWeak(variable)) widen(variable, other);
        return false;
    });
}

void Inference::gatherVariables(const SortInfo& sort, Word value, Span phrase, std::vector<Word>& sorted) {
    startWalk();
    const auto gather = [&](Type type) {
        anyVariable(type, [&](Type variable) {
            sorted.push_back(variable.bits);
            return false;
        });
    };
    forEachType(sort, value, gather);
    if (holdsEntries(sort)) forEachTypeInEntries(situation_.language, sort, value, phrase.begin, gather);
    std::ranges::sort(sorted);
}

void Inference::spare(const SortInfo& sort, Word value, Span phrase) { gatherVariables(sort, value, phrase, spared_); }
void Inference::expose(const SortInfo& sort, Word value, Span phrase) {
    gatherVariables(sort, value, phrase, exposed_);
}

void Inference::holdIn(Entry entry, int attribute, bool leaks) {
    EntryRecord& record = recordOf(entry);
    // One byte before the scope, since a phrase in it may start where it does.
    const Word first = leaks ? record.scope->begin : reachFrom(record.span.begin);
    const SortInfo& sort = *situation_.language.entryAttributes[attribute].sort;
    const auto hold = [&](Type type) { widenAll(type, reachBetween(first, record.span.begin)); };
    forEachType(sort, record.attributes()[attribute], hold);
    if (holdsEntries(sort))
        forEachTypeInEntries(situation_.language, sort, record.attributes()[attribute], record.scope->begin, hold);
}

// Rebuilds what has the flag, once for each shared part, with `replace` applied to the variables.
template <class Replace>
Type Inference::copy(Type type, Word flag, const Replace& replace) {
    TypeTable& types = types_;
    if (flag == openType) type = shorten(type);
    if ((type.bits & flag) == 0 || constructorOf(type) == schemeConstructor) return type;
    if (constructorOf(type) == quantifiedConstructor) return replace(type);
    if (const Word index = types.header(type) - walk_; index < copies_.size()) return copies_[index];
    situation_.stack.check();
    spend(stepsForCopy);
    Type result{};
    if (isVariable(type)) {
        result = replace(type);
    } else {
        const auto parts = situation_.language.types[constructorOf(type)].parts;
        const std::size_t start = parts_.size();
        bool changed = false;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Word part = types.part(type, i);
            parts_.push_back(parts[i].lazy ? part : copyValue(*parts[i].sort, part, flag, replace));
            changed = changed || parts_.back() != part;
        }
        result = changed ? types.make(constructorOf(type), std::span(parts_).subspan(start), {}) : type;
        parts_.resize(start);
    }
    types.header(type) = walk_ + copies_.size();
    copies_.push_back(result);
    return result;
}

template <class Replace>
Word Inference::copyValue(const SortInfo& sort, Word word, Word flag, const Replace& replace) {
    if (sort.kind == SortInfo::Kind::type) return copy({word}, flag, replace).bits;
    if (!hasItems(sort, word) || sort.kind == SortInfo::Kind::set) return word;
    if (sort.kind == SortInfo::Kind::option) return copyValue(*sort.element, word, flag, replace);
    if (sort.kind == SortInfo::Kind::map) {
        const auto copyPair = [&](Word pair) { return copyValue(*sort.element, pair, flag, replace); };
        return types_.keep(sort, Set{word}.changed(situation_.scratch, copyPair).bits);
    }
    auto list = List<Any>::empty();
    for (const Any item : List<Any>{word}) {
        const Word copied = copyValue(sort.ofItem(list.size()), item.bits, flag, replace);
        list.append(situation_.scratch) = {copied};
    }
    return types_.keep(sort, list.bits);
}

template <class Belongs>
Type Inference::quantify(Type type, Span phrase, const Belongs& belongs) {
    instances_.clear();
    startWalk();
    const Type body = copy(type, openType, [&](Type variable) {
        if (!belongs(variable)) return variable;
        set(variable, reach, quantified);
        instances_.push_back(variable);
        return quantifiedVariable(instances_.size() - 1);
    });
    const Type result = scheme(body, instances_.size());
    if (watcher != nullptr && !instances_.empty()) watcher->generalized(result, phrase, instances_);
    return result;
}

Type Inference::generalize(Type type, std::uint32_t from) {
    return quantify(type, {from, from}, [&](Type variable) { return firstOf(reachOf(variable)) >= reachFrom(from); });
}

Type Inference::generalize(Type type, Span phrase) {
    // An instance shares its lazy parts and nominal types with the scheme, so their variables can never be quantified.
    // What has yet to run might put any variable there.
    std::vector<Type>& enclosed = types_.enclosed;
    for (; !enclosed.empty(); enclosed.pop_back()) widenAll(enclosed.back(), everywhere);
    const bool mayBeEnclosed = deferred_.owesWorkIn(phrase);
    const Type result = quantify(type, phrase, [&](Type variable) {
        const Word own = reachOf(variable);
        return !mayBeEnclosed && firstOf(own) >= reachFrom(phrase.begin) &&
               (lastOf(own) == 0 || lastOf(own) < phrase.end) &&
               (spared_.empty() || !std::ranges::binary_search(spared_, variable.bits)) &&
               (exposed_.empty() || !std::ranges::binary_search(exposed_, variable.bits));
    });
    spared_.clear();
    return result;
}

Type Inference::scheme(Type body, std::size_t count) {
    if (count == 0 || body.isError()) return body;
    const Word flags = indirectType | (body.bits & openType);
    return typeAt(schemeConstructor, types_.allocate({0, body.bits, count}), flags);
}

Type Inference::instantiate(Type type, std::uint32_t at) {
    type = shorten(type);
    if (constructorOf(type) != schemeConstructor) return type;
    instances_.clear();
    for (Word i = 0; i < types_.part(type, 1); ++i) instances_.push_back(fresh(at));
    startWalk();
    return copy({types_.part(type, 0)}, genericType, [&](Type bound) { return instances_[offsetOf(bound)]; });
}

} // namespace agrt
