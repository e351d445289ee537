#include <agrt/types/type_table.hpp>

#include <agrt/values/limits.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <bit>

namespace agrt {

namespace {

/// A list of up to this many types is searched in order.
constexpr std::uint32_t longestUnindexed = 16;
/// In words. Doubling it reaches the limit exactly.
constexpr std::size_t firstCapacity = 256;

/// What hash-consing needs to know of a type's parts.
struct Digest {
    Word flags = 0;
    Word hash = 0;

    void mix(Word word) { hash = std::rotl((hash + word) * 0x9e3779b97f4a7c15, 32); }

    void addPlain(const SortInfo& sort, Word word) {
        if (word == 0) flags |= indirectType;
        if (sort.kind == SortInfo::Kind::type) flags |= word & (indirectType | openType | genericType);
        mix(word);
    }

    void add(const SortInfo& sort, Word word) {
        if (sort.element == nullptr || word == 0 || word == noneWord) return addPlain(sort, word);
        const SortInfo& element = *sort.element;
        if (sort.kind == SortInfo::Kind::option) return add(element, word);
        for (const Any item : List<Any>{word})
            element.element == nullptr ? addPlain(element, item.bits) : add(element, item.bits);
        mix(List<Any>{word}.size());
    }
};

bool identical(const SortInfo& sort, Word a, Word b) {
    if (a == b || sort.element == nullptr || a == 0 || b == 0 || a == noneWord || b == noneWord) return a == b;
    if (sort.kind == SortInfo::Kind::option) return identical(*sort.element, a, b);
    return std::ranges::equal(List<Any>{a}, List<Any>{b}, [&](Any x, Any y) {
        return x.bits == y.bits || identical(*sort.element, x.bits, y.bits);
    });
}

} // namespace

struct TypeTable::Index {
    /// With the hash at hand, growing the set reads no type.
    struct Record {
        Type type;
        std::uint32_t hash;
    };
    /// A type that may not be stored yet.
    struct Wanted {
        int constructor;
        std::span<const Word> parts;
        std::uint32_t hash;
    };

    struct ByParts {
        using is_transparent = void;
        const TypeTable* table;

        std::size_t operator()(const auto& key) const { return key.hash; }
        bool operator()(Record a, Record b) const { return a.type.bits == b.type.bits; }
        bool operator()(const Wanted& wanted, Record known) const {
            if (wanted.hash != known.hash || wanted.constructor != constructorOf(known.type)) return false;
            for (std::size_t i = 0; i < wanted.parts.size(); ++i) {
                const Word word = table->part(known.type, i);
                if (word == wanted.parts[i]) continue;
                const FieldInfo& part = table->language_.types[wanted.constructor].parts[i];
                if (part.lazy || !identical(*part.sort, word, wanted.parts[i])) return false;
            }
            return true;
        }
    };

    explicit Index(const TypeTable* table) : records(0, {table}, {table}) {}
    boost::unordered_flat_set<Record, ByParts, ByParts> records;
    /// By stored list and name. Under the name 0 is the answer for those that the list lacks.
    boost::unordered_flat_map<std::pair<Word, Word>, Option<Type>> named{};
};

TypeTable::TypeTable(const Language& language, std::size_t maxBytes)
    : language_(language), maxBytes_(maxBytes), words_(1), lists_(maxBytes), index_(std::make_unique<Index>(this)) {
    words_.reserve(firstCapacity);
}

TypeTable::~TypeTable() = default;

std::uint32_t TypeTable::makeRoom(std::size_t words) {
    while (words_.size() + words > words_.capacity()) {
        if (2 * words_.capacity() * sizeof(Word) > maxBytes_)
            throw LimitExceeded{"types need more than the limit of " + std::to_string(maxBytes_ / mebibyte) + " MiB"};
        doubleCapacity(words_);
    }
    return static_cast<std::uint32_t>(words_.size());
}

std::uint32_t TypeTable::allocate(std::initializer_list<Word> words) {
    const std::uint32_t offset = makeRoom(words.size());
    for (const Word word : words) words_.push_back(word);
    return offset;
}

Type TypeTable::make(int constructor, std::span<const Word> parts, Span place) {
    const TypeInfo& info = language_.types[constructor];
    if (info.nominal) {
        for (std::size_t i = 0; hasVariables && i < parts.size(); ++i)
            if (!info.parts[i].lazy) encloseOpenTypes(*info.parts[i].sort, parts[i]);
        return typeAt(constructor, store(info, std::bit_cast<Word>(place), parts));
    }
    Digest digest{.hash = static_cast<Word>(constructor)};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (info.parts[i].lazy) {
            digest.flags |= indirectType;
            digest.mix(parts[i]);
        } else if (parts[i] != 0) {
            digest.add(*info.parts[i].sort, parts[i]);
        } else {
            return {};
        }
    }
    const bool isShared = (digest.flags & (openType | genericType)) == 0;
    const Index::Wanted wanted{constructor, parts, static_cast<std::uint32_t>(digest.hash)};
    if (isShared)
        if (const auto known = index_->records.find(wanted); known != index_->records.end()) return known->type;
    const Type type = typeAt(constructor, store(info, static_cast<Word>(constructor), parts), digest.flags);
    if (isShared) index_->records.insert({type, wanted.hash});
    return type;
}

std::uint32_t TypeTable::store(const TypeInfo& info, Word header, std::span<const Word> parts) {
    const std::uint32_t offset = makeRoom(1 + parts.size());
    words_.push_back(header);
    for (std::size_t i = 0; i < parts.size(); ++i)
        words_.push_back(info.parts[i].lazy ? parts[i] : keep(*info.parts[i].sort, parts[i]));
    return offset;
}

Word TypeTable::keepLists(const SortInfo& sort, Word word) {
    if (sort.kind == SortInfo::Kind::option) return keep(*sort.element, word);
    const List<Any> list{word};
    if (list.size() == 0) return List<Any>::empty().bits;
    if (addressIn<ListHead>(word)->capacity == ListHead::lasting) return word;
    auto* const head = static_cast<ListHead*>(lists_.allocate(sizeof(ListHead) + list.size() * sizeof(Word)));
    new (head) ListHead{head + 1, list.size(), ListHead::lasting};
    std::ranges::transform(list, static_cast<Word*>(head->items),
                           [&](Any item) { return keep(*sort.element, item.bits); });
    return wordFor(head);
}

void TypeTable::encloseOpenTypes(const SortInfo& sort, Word word) {
    forEachType(sort, word, [&](Type type) {
        if ((type.bits & openType) != 0) enclosed.push_back(type);
    });
}

Word TypeTable::nameOf(Type type) const {
    type = resolve(type);
    const auto constructor = static_cast<std::size_t>(constructorOf(type));
    if (constructor >= language_.types.size()) return 0;
    const auto parts = language_.types[constructor].parts;
    return !parts.empty() && !parts[0].lazy && parts[0].sort->kind == SortInfo::Kind::text ? part(type, 0) : 0;
}

Option<Type> TypeTable::byName(List<Type> types, Text name) {
    if (types.isError() || name.isError()) return {};
    const auto missing = [&] {
        return std::ranges::any_of(types, [&](Type type) { return resolve(type).isError(); }) ? Option<Type>{}
                                                                                              : Option<Type>::none();
    };
    auto& named = index_->named;
    // A variable may be bound later, so a list that holds one gets no index.
    const auto isUnbound = [&](Type type) { return constructorOf(resolve(type)) == variableConstructor; };
    if (types.size() <= longestUnindexed || addressIn<ListHead>(types.bits)->capacity != ListHead::lasting ||
        (hasVariables && !named.contains({types.bits, 0}) && std::ranges::any_of(types, isUnbound))) {
        for (const Type type : types)
            if (nameOf(type) == name.bits) return Option<Type>::some(type);
        return missing();
    }
    if (!named.contains({types.bits, 0})) {
        named.emplace(std::pair(types.bits, Word{0}), missing());
        for (const Type type : types) named.emplace(std::pair(types.bits, nameOf(type)), Option<Type>::some(type));
    }
    const auto found = named.find({types.bits, name.bits});
    return found != named.end() ? found->second : named.at({types.bits, 0});
}

bool TypeTable::isNominal(Type type) const {
    const auto constructor = static_cast<std::size_t>(constructorOf(type));
    return constructor < language_.types.size() && language_.types[constructor].nominal;
}

Span TypeTable::placeOf(Type type, Span fallback) const {
    type = resolve(type);
    return isNominal(type) && offsetOf(type) >= firstPlaced_ ? std::bit_cast<Span>(words_[offsetOf(type)]) : fallback;
}

} // namespace agrt
