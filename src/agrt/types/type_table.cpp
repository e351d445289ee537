#include <agrt/types/type_table.hpp>

#include <agrt/eval/limits.hpp>

#include <boost/container/small_vector.hpp>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <bit>

namespace agrt {

namespace {

using Words = std::span<const Word>;

Word flagsOf(const SortInfo& sort, Word word) {
    if (word == 0) return indirectType;
    if (word == noneWord) return 0;
    if (sort.kind == SortInfo::Kind::type) return word & (indirectType | openType | genericType);
    if (sort.kind == SortInfo::Kind::option) return flagsOf(*sort.element, word);
    Word flags = 0;
    if (sort.kind == SortInfo::Kind::list)
        for (const AnyValue item : List<AnyValue>{word}) flags |= flagsOf(*sort.element, item.bits);
    return flags;
}

} // namespace

struct TypeTable::Indexes {
    struct HashWords {
        std::size_t operator()(Words words) const { return boost::hash_range(words.begin(), words.end()); }
    };

    struct SameWords {
        bool operator()(Words a, Words b) const { return std::ranges::equal(a, b); }
    };

    /// A record in the table. The header of a hash-consed one is its constructor.
    struct Record {
        std::uint32_t offset;
        std::uint32_t size;
    };

    struct ByRecord {
        const LargeVector<Word>* words;
        [[nodiscard]] Words of(Record record) const { return Words(*words).subspan(record.offset, record.size); }
        std::size_t operator()(Record record) const { return HashWords{}(of(record)); }
        bool operator()(Record a, Record b) const { return SameWords{}(of(a), of(b)); }
    };

    boost::unordered_flat_set<Record, ByRecord, ByRecord> types;
    /// The items of each list follow its head.
    boost::unordered_flat_set<Words, HashWords, SameWords> lists{};
    Arena storage{};
};

TypeTable::TypeTable(const Language& language)
    : language_(language), words_(1), indexes_(new Indexes{decltype(Indexes::types)(0, {&words_}, {&words_})}) {}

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
    Word flags = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const FieldInfo& part = info.parts[i];
        if (!info.nominal && !part.lazy && parts[i] == 0) {
            words_.resize(offset);
            return {};
        }
        words_.push_back(part.lazy || part.sort->element == nullptr ? parts[i] : keep(*part.sort, parts[i]));
        flags |= part.lazy ? indirectType : flagsOf(*part.sort, parts[i]);
    }
    if (info.nominal) return typeAt(constructor, offset);
    if ((flags & (openType | genericType)) != 0) return typeAt(constructor, offset, flags);
    const auto [known, isNew] = indexes_->types.insert({offset, static_cast<std::uint32_t>(parts.size() + 1)});
    if (!isNew) words_.resize(offset);
    return typeAt(constructor, known->offset, flags);
}

Word TypeTable::keep(const SortInfo& sort, Word word) {
    if (sort.element == nullptr || word == 0 || word == noneWord) return word;
    if (sort.kind == SortInfo::Kind::option) return keep(*sort.element, word);
    const List<AnyValue> list{word};
    if (list.size() == 0) return List<AnyValue>::empty().bits;

    boost::container::small_vector<Word, 16> items;
    for (const AnyValue item : list) items.push_back(keep(*sort.element, item.bits));
    auto known = indexes_->lists.find(Words(items.data(), items.size()));
    if (known == indexes_->lists.end()) {
        auto* const head = static_cast<ListHead*>(indexes_->storage.allocate(sizeof(ListHead) + 8 * items.size()));
        new (head) ListHead{head + 1, list.size(), 0};
        std::ranges::copy(items, static_cast<Word*>(head->items));
        known = indexes_->lists.emplace(static_cast<const Word*>(head->items), items.size()).first;
    }
    return wordFor(known->data()) - sizeof(ListHead);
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
