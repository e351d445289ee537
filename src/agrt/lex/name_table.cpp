#include <agrt/lex/name_table.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace agrt {
namespace {

/// Names are hashed and compared this many bytes at a time, so that nearly all take one step and no branch on length.
constexpr std::size_t chunkSize = 32;
constexpr std::size_t initialSlots = 1024;
constexpr std::size_t pageSize = 8192;
/// How many names ahead to fetch a slot while the table is rebuilt.
constexpr NameId prefetchDistance = 16;

using HalfChunk = std::uint64_t __attribute__((vector_size(chunkSize / 2)));

template <class T>
T load(const char* bytes, std::size_t index) {
    T value;
    std::memcpy(&value, bytes + index * sizeof(T), sizeof(T));
    return value;
}

/// A chunk with ones in its first `size` bytes.
const char* prefixMask(std::size_t size) {
    alignas(2 * chunkSize) static constexpr auto onesThenZeros = [] {
        std::array<char, 2 * chunkSize> bytes{};
        std::fill_n(bytes.begin(), chunkSize, '\xff');
        return bytes;
    }();
    return onesThenZeros.data() + chunkSize - size;
}

std::uint64_t foldedProduct(std::uint64_t a, std::uint64_t b) {
    const auto product = static_cast<__uint128_t>(a) * b;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

[[gnu::always_inline]] inline std::uint64_t hashChunk(const char* text, std::size_t size, std::uint64_t seed) {
    const auto word = [&](std::size_t i) {
        return (load<std::uint64_t>(text, i) & load<std::uint64_t>(prefixMask(size), i)) ^ seed;
    };
    // The constants keep the factors apart, so that swapping words changes the hash.
    return foldedProduct(word(0), word(1) + 0x2545f491 + size) +
           foldedProduct(word(2) + 0x3c6ef372, word(3) - 0x510e527f);
}

[[gnu::noinline]] std::uint64_t hashChunks(const char* text, std::size_t size, std::uint64_t hash) {
    for (; size > chunkSize; size -= chunkSize, text += chunkSize) hash += hashChunk(text, chunkSize, hash);
    return hashChunk(text, size, hash);
}

[[gnu::always_inline]] inline std::uint32_t hashOf(const char* text, std::size_t size, std::uint64_t seed) {
    const std::uint64_t hash = size <= chunkSize ? hashChunk(text, size, seed) : hashChunks(text, size, seed);
    return static_cast<std::uint32_t>(hash ^ (hash >> 32));
}

[[gnu::always_inline]] inline bool sameText(const char* a, const char* b, std::size_t size) {
    if (size > chunkSize) return std::memcmp(a, b, size) == 0;
    const auto differing = [&](std::size_t i) {
        return (load<HalfChunk>(a, i) ^ load<HalfChunk>(b, i)) & load<HalfChunk>(prefixMask(size), i);
    };
    const HalfChunk difference = differing(0) | differing(1);
    return (difference[0] | difference[1]) == 0;
}

} // namespace

// The seed varies with the table's address, so no fixed set of names can be made to collide. Ids do not depend on it.
NameTable::NameTable()
    : names_{{"", 0, 0}}, slots_(initialSlots),
      seed_(foldedProduct(reinterpret_cast<std::uintptr_t>(this), 0xd6e8feb86659fd93)) {}

[[gnu::always_inline]] inline NameId NameTable::findOrAdd(Name name) {
    const std::uint32_t mask = slotMask();
    for (std::uint32_t index = name.hash;; ++index) {
        const std::uint32_t slot = slots_[index & mask];
        if (slot == 0) [[unlikely]]
            return add(name);
        const Name& known = names_[slot & mask];
        if ((slot ^ name.hash) <= mask && known.size == name.size && sameText(known.text, name.text, name.size))
            [[likely]]
            return slot & mask;
    }
}

NameId NameTable::intern(std::string_view text) {
    padded_.assign(text).append(chunkSize, '\0');
    const auto size = static_cast<std::uint32_t>(text.size());
    return findOrAdd({padded_.data(), size, hashOf(padded_.data(), size, seed_)});
}

void NameTable::internAll(std::string_view source, std::span<Lexeme* const> tokens) {
    std::size_t inPlace = tokens.size();
    while (inPlace > 0 && source.size() - tokens[inPlace - 1]->span.end < chunkSize) --inPlace;

    // Hashing has a loop of its own so that the slots are on their way from memory before the first is needed.
    for (Lexeme* token : tokens.first(inPlace)) {
        const std::uint32_t hash = hashOf(source.data() + token->span.begin, token->span.size(), seed_);
        __builtin_prefetch(&slots_[hash & slotMask()]);
        token->name = hash;
    }
    for (Lexeme* token : tokens.first(inPlace))
        token->name = findOrAdd({source.data() + token->span.begin, token->span.size(), token->name});
    for (Lexeme* token : tokens.subspan(inPlace))
        token->name = intern(source.substr(token->span.begin, token->span.size()));
}

NameId NameTable::add(Name name) {
    if (2 * names_.size() >= slots_.size()) grow();
    names_.push_back({copy(name), name.size, name.hash});
    place(size() - 1);
    return size() - 1;
}

const char* NameTable::copy(const Name& name) {
    const std::size_t needed = name.size + chunkSize;
    if (pages_.empty() || pages_.back().size() - pageUsed_ < needed) {
        pages_.emplace_back(std::max(needed, pageSize));
        pageUsed_ = 0;
    }
    char* const text = pages_.back().data() + pageUsed_;
    std::memcpy(text, name.text, name.size);
    pageUsed_ += name.size;
    return text;
}

void NameTable::grow() {
    slots_.assign(4 * slots_.size(), 0);
    names_.reserve(slots_.size() / 2);
    for (NameId id = 1; id < size(); ++id) {
        if (id + prefetchDistance < size())
            __builtin_prefetch(&slots_[names_[id + prefetchDistance].hash & slotMask()]);
        place(id);
    }
}

void NameTable::place(NameId id) {
    const std::uint32_t mask = slotMask();
    const std::uint32_t hash = names_[id].hash;
    std::uint32_t index = hash;
    while (slots_[index & mask] != 0) ++index;
    slots_[index & mask] = (hash & ~mask) | id;
}

} // namespace agrt
