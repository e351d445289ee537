#include <agrt/types/type_table.hpp>

#include <agrt/eval/limits.hpp>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <bit>

namespace agrt {

namespace {

/// A list of up to this many types is searched in order.
constexpr std::uint32_t longestUnindexed = 16;

/// What hash-consing needs to know of a type's parts.
struct Digest {
    Word flags = 0;
    std::size_t hash = 0;

    void add(const SortInfo& sort, Word word) {
        if (word == 0) flags |= indirectType;
        if (sort.element == nullptr || word == 0 || word == noneWord) {
            if (sort.kind == SortInfo::Kind::type) flags |= word & (indirectType | openType | genericType);
            boost::hash_combine(hash, word);
        } else if (sort.kind == SortInfo::Kind::option) {
            add(*sort.element, word);
        } else {
            for (const AnyValue item : List<AnyValue>{word}) add(*sort.element, item.bits);
            boost::hash_combine(hash, List<AnyValue>{word}.size());
        }
    }
};

bool identical(const SortInfo& sort, Word a, Word b) {
    if (a == b || sort.element == nullptr || a == 0 || b == 0 || a == noneWord || b == noneWord) return a == b;
    if (sort.kind == SortInfo::Kind::option) return identical(*sort.element, a, b);
    return std::ranges::equal(List<AnyValue>{a}, List<AnyValue>{b},
                              [&](AnyValue x, AnyValue y) { return identical(*sort.element, x.bits, y.bits); });
}

} // namespace

struct TypeTable::Index {
    /// A record whose header is its constructor. With the hash at hand, growing the set reads no record.
    struct Record {
        std::uint32_t offset;
        std::uint32_t hash;
    };

    struct ByParts {
        const TypeTable* table;

        std::size_t operator()(Record record) const { return record.hash; }
        bool operator()(Record a, Record b) const {
            const Word* left = &table->words_[a.offset];
            const Word* right = &table->words_[b.offset];
            if (a.hash != b.hash || *left != *right) return false;
            for (const FieldInfo& part : table->language_.types[*left].parts)
                if (*++left != *++right && (part.lazy || !identical(*part.sort, *left, *right))) return false;
            return true;
        }
    };

    explicit Index(const TypeTable* table) : records(0, {table}, {table}) {}
    boost::unordered_flat_set<Record, ByParts, ByParts> records;
    /// By stored list and name. Under the name 0 is the answer for those that the list lacks.
    boost::unordered_flat_map<std::pair<Word, Word>, Option<Type>> named{};
};

TypeTable::TypeTable(const Language& language)
    : language_(language), words_(1), index_(std::make_unique<Index>(this)) {}

TypeTable::~TypeTable() = default;

std::uint32_t TypeTable::nextOffset() const {
    // Stopping short keeps the last record from doubling the vector once more.
    if (words_.size() * sizeof(Word) > maxValueBytes - mebibyte)
        throw LimitExceeded{"types need more than the limit of " + std::to_string(maxValueBytes / mebibyte) + " MiB"};
    return static_cast<std::uint32_t>(words_.size());
}

std::uint32_t TypeTable::allocate(std::initializer_list<Word> words) {
    const std::uint32_t offset = nextOffset();
    for (const Word word : words) words_.push_back(word);
    return offset;
}

Type TypeTable::make(int constructor, std::span<const Word> parts, Span place) {
    const TypeInfo& info = language_.types[constructor];
    const std::uint32_t offset = allocate({info.nominal ? std::bit_cast<Word>(place) : Word(constructor)});
    Digest digest{.hash = static_cast<std::size_t>(constructor)};
    for (std::size_t i = 0; i < parts.size(); ++i) {
        words_.push_back(parts[i]);
        if (info.nominal) continue;
        if (info.parts[i].lazy) {
            digest.flags |= indirectType;
            boost::hash_combine(digest.hash, parts[i]);
        } else if (parts[i] != 0) {
            digest.add(*info.parts[i].sort, parts[i]);
        } else {
            words_.resize(offset);
            return {};
        }
    }
    if (!info.nominal && (digest.flags & (openType | genericType)) == 0) {
        const auto [known, isNew] = index_->records.insert({offset, static_cast<std::uint32_t>(digest.hash)});
        if (!isNew) {
            words_.resize(offset);
            return typeAt(constructor, known->offset, digest.flags);
        }
    }
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (!info.parts[i].lazy) words_[offset + 1 + i] = keep(*info.parts[i].sort, parts[i]);
    return typeAt(constructor, offset, digest.flags);
}

Word TypeTable::keepLists(const SortInfo& sort, Word word) {
    if (sort.kind == SortInfo::Kind::option) return keep(*sort.element, word);
    const List<AnyValue> list{word};
    if (list.size() == 0) return List<AnyValue>::empty().bits;
    if (addressIn<ListHead>(word)->capacity == ListHead::lasting) return word;
    auto* const head = static_cast<ListHead*>(lists_.allocate(sizeof(ListHead) + list.size() * sizeof(Word)));
    new (head) ListHead{head + 1, list.size(), ListHead::lasting};
    std::ranges::transform(list, static_cast<Word*>(head->items),
                           [&](AnyValue item) { return keep(*sort.element, item.bits); });
    return wordFor(head);
}

Word TypeTable::nameOf(Type type) const {
    const auto constructor = static_cast<std::size_t>(constructorOf(type));
    if (constructor >= language_.types.size()) return 0;
    const auto parts = language_.types[constructor].parts;
    return !parts.empty() && !parts[0].lazy && parts[0].sort->kind == SortInfo::Kind::text ? part(type, 0) : 0;
}

Option<Type> TypeTable::byName(List<Type> types, Text name) {
    if (types.isError() || name.isError()) return {};
    const auto missing = [&] {
        return std::ranges::any_of(types, [](Type type) { return type.isError(); }) ? Option<Type>{}
                                                                                    : Option<Type>::none();
    };
    if (types.size() <= longestUnindexed || addressIn<ListHead>(types.bits)->capacity != ListHead::lasting) {
        for (const Type type : types)
            if (nameOf(type) == name.bits) return Option<Type>::some(type);
        return missing();
    }
    auto& named = index_->named;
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
