#include <agrt/types/type_table.hpp>

#include <agrt/types/reach.hpp>
#include <agrt/values/limits.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <bit>

namespace agrt {

namespace {

/// A list of up to this many types is searched in order.
constexpr std::uint32_t maxUnindexedItems = 16;
constexpr std::size_t maxRecentTypes = 4096;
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
        if (!hasItems(sort, word)) return addPlain(sort, word);
        forEachItem(sort, word, [&](const SortInfo& inner, Word item) {
            inner.element == nullptr ? addPlain(inner, item) : add(inner, item);
        });
        mix(1);
    }
};

bool identical(const SortInfo& sort, Word a, Word b) {
    if (a == b || !hasItems(sort, a) || !hasItems(sort, b)) return a == b;
    if (sort.kind != SortInfo::Kind::list || sort.element->element != nullptr) return itemsAgree(sort, a, b, identical);
    const List<Word> left{a};
    const List<Word> right{b};
    return std::equal(left.begin(), left.end(), right.begin(), right.end());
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
    /// By stored list and name. Under pendingWord is the answer for those that the list lacks.
    boost::unordered_flat_map<std::pair<Word, Word>, Option<Type>> named{};
};

TypeTable::TypeTable(const Language& language, std::size_t maxBytes)
    : lasting(maxBytes), language_(language), maxBytes_(maxBytes), words_(1), index_(std::make_unique<Index>(this)) {
    words_.reserve(firstCapacity);
    for (const TypeInfo& type : language.types)
        for (const FieldInfo& part : type.parts) hasPartsWithEntries_ |= holdsEntries(*part.sort);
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
    // An instance shares the entries in a part with its scheme.
    for (std::size_t i = 0; hasVariables && hasPartsWithEntries_ && i < parts.size(); ++i)
        if (!info.parts[i].lazy && holdsEntries(*info.parts[i].sort)) encloseOpenTypes(*info.parts[i].sort, parts[i]);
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

Type TypeTable::makeAndRemember(int constructor, Word first, Word second) {
    const std::array parts{first, second};
    const Type type = make(constructor, std::span(parts).first(language_.types[constructor].parts.size()), {});
    if (++misses_ > recent_.size() && recent_.size() < maxRecentTypes) {
        recent_.assign(8 * recent_.size(), {});
        recentMask_ = recent_.size() - 1;
    }
    if ((type.bits & (openType | genericType)) == 0)
        recent_[recentIndex(constructor, first, second)] = {first, second, type};
    return type;
}

std::uint32_t TypeTable::store(const TypeInfo& info, Word header, std::span<const Word> parts) {
    const std::size_t histories = info.nominal && std::ranges::any_of(info.parts, &FieldInfo::late) ? parts.size() : 0;
    const std::uint32_t offset = makeRoom(1 + parts.size() + histories);
    words_.push_back(header);
    for (std::size_t i = 0; i < parts.size(); ++i)
        words_.push_back(info.parts[i].lazy ? parts[i] : lasting.keepFinished(*info.parts[i].sort, parts[i]));
    for (std::size_t i = 0; i < histories; ++i) words_.push_back(0);
    return offset;
}

void TypeTable::encloseOpenTypes(const SortInfo& sort, Word word) {
    const auto note = [&](Type type) {
        if ((type.bits & openType) != 0) enclosed.push_back(type);
    };
    forEachType(sort, word, note);
    if (holdsEntries(sort)) forEachTypeInEntries(language_, sort, word, 0, note);
}

const FieldInfo* TypeTable::firstPartOf(Type type) const {
    const auto constructor = static_cast<std::size_t>(constructorOf(type));
    if (constructor >= language_.types.size()) return nullptr;
    const auto parts = language_.types[constructor].parts;
    return !parts.empty() && parts[0].sort->kind == SortInfo::Kind::text ? parts.data() : nullptr;
}

Option<Type> TypeTable::byName(List<Type> types, Text name, const std::function<Word(Word)>& lazyValue) {
    if (types.isError() || name.isError()) return {};
    // The error value if it may have any name, and `none` if it has none.
    const auto nameOf = [&](Type type) {
        const FieldInfo* const first = firstPartOf(type = resolve(type));
        if (first == nullptr) return type.isError() ? 0 : noneWord;
        return first->lazy ? lazyValue(part(type, 0)) : part(type, 0);
    };
    // A variable may be bound later, and a lazy name is computed only if the search reaches it.
    const auto isUnsettled = [&](Type type) {
        const FieldInfo* const first = firstPartOf(type = resolve(type));
        return constructorOf(type) == variableConstructor || (first != nullptr && first->lazy);
    };
    auto& named = index_->named;
    const std::pair<Word, Word> missing(types.bits, pendingWord);
    const bool isIndexed = types.size() > maxUnindexedItems && named.contains(missing);
    if (!isIndexed &&
        (types.size() <= maxUnindexedItems || addressIn<ListHead>(types.bits)->capacity != ListHead::lasting ||
         std::ranges::any_of(types, isUnsettled))) {
        auto otherwise = Option<Type>::none();
        for (const Type type : types) {
            const Word own = nameOf(type);
            if (own == name.bits) return Option<Type>::some(type);
            if (own == 0) otherwise = {};
        }
        return otherwise;
    }
    if (!isIndexed) {
        for (const Type type : types) named.emplace(std::pair(types.bits, nameOf(type)), Option<Type>::some(type));
        named.emplace(missing, named.contains({types.bits, 0}) ? Option<Type>{} : Option<Type>::none());
    }
    const auto found = named.find({types.bits, name.bits});
    return found != named.end() ? found->second : named.at(missing);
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
