#include <agrt/lex/name_table.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace agrt {
namespace {

/// Names are hashed and compared this many bytes at a time, so that nearly all take one step and no branch on length.
constexpr std::size_t chunkSize = 32;
constexpr std::size_t initialSlots = 1024;
constexpr std::size_t copyPageSize = 4096;

using Words = std::uint64_t __attribute__((vector_size(16)));

struct Chunk {
    Words low, high;
};

Chunk load(const void* bytes) {
    Chunk chunk;
    std::memcpy(&chunk.low, bytes, sizeof(Words));
    std::memcpy(&chunk.high, static_cast<const char*>(bytes) + sizeof(Words), sizeof(Words));
    return chunk;
}

/// Ones in the first `size` bytes.
Chunk prefixMask(std::size_t size) {
    alignas(64) static constexpr auto onesThenZeros = [] {
        std::array<unsigned char, 2 * chunkSize> bytes{};
        std::fill_n(bytes.begin(), chunkSize, 0xff);
        return bytes;
    }();
    return load(onesThenZeros.data() + chunkSize - size);
}

std::uint64_t foldedProduct(std::uint64_t a, std::uint64_t b) {
    const auto product = static_cast<__uint128_t>(a) * b;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

[[gnu::always_inline]] inline std::uint64_t mix(std::uint64_t hash, std::uint64_t seed, Chunk chunk, Chunk mask) {
    const Words low = chunk.low & mask.low;
    const Words high = chunk.high & mask.high;
    return foldedProduct(low[0] ^ seed, low[1] ^ hash) + foldedProduct(high[0] ^ hash, high[1] ^ 0x9e3779b97f4a7c15);
}

[[gnu::always_inline]] inline std::uint32_t hashOf(const char* text, std::size_t size, std::uint64_t seed) {
    std::uint64_t hash = ~seed + size;
    for (; size > chunkSize; size -= chunkSize, text += chunkSize)
        hash = mix(hash, seed, load(text), prefixMask(chunkSize));
    hash = mix(hash, seed, load(text), prefixMask(size));
    return static_cast<std::uint32_t>(hash ^ (hash >> 32));
}

[[gnu::always_inline]] inline bool sameText(const char* a, const char* b, std::size_t size) {
    Words difference{};
    const auto compare = [&](Chunk mask) {
        const Chunk left = load(a);
        const Chunk right = load(b);
        difference |= ((left.low ^ right.low) & mask.low) | ((left.high ^ right.high) & mask.high);
    };
    for (; size > chunkSize; size -= chunkSize, a += chunkSize, b += chunkSize) compare(prefixMask(chunkSize));
    compare(prefixMask(size));
    return (difference[0] | difference[1]) == 0;
}

} // namespace

// The seed varies with the table's address, so no fixed set of names can be made to collide. Ids do not depend on it.
NameTable::NameTable()
    : names_{{"", 0, 0}}, slots_(initialSlots),
      seed_(foldedProduct(reinterpret_cast<std::uintptr_t>(this), 0xd6e8feb86659fd93)) {}

[[gnu::always_inline]] inline NameId NameTable::find(const Name& name) const {
    const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
    for (std::uint32_t index = name.hash;; ++index) {
        const std::uint32_t slot = slots_[index & mask];
        if (slot == 0) return 0;
        if ((slot ^ name.hash) > mask) continue;
        const Name& known = names_[slot & mask];
        if (known.size == name.size && sameText(known.text, name.text, name.size)) return slot & mask;
    }
}

void NameTable::place(NameId id) {
    const auto mask = static_cast<std::uint32_t>(slots_.size() - 1);
    const std::uint32_t hash = names_[id].hash;
    std::uint32_t index = hash;
    while (slots_[index & mask] != 0) ++index;
    slots_[index & mask] = (hash & ~mask) | id;
}

NameId NameTable::add(const Name& name) {
    const NameId id = size();
    if (2 * names_.size() >= slots_.size()) {
        slots_.assign(4 * slots_.size(), 0);
        names_.reserve(slots_.size() / 2);
        for (NameId known = 1; known < id; ++known) place(known);
    }
    names_.push_back(name);
    place(id);
    return id;
}

NameId NameTable::intern(std::string_view text) {
    // The text is copied before it is looked up, because only the copy is sure to have readable bytes after it.
    const std::size_t padded = text.size() + chunkSize;
    if (copies_.empty() || copies_.back().capacity() - copies_.back().size() < padded)
        copies_.emplace_back().reserve(std::max(padded, copyPageSize));
    std::vector<char>& page = copies_.back();
    const std::size_t used = page.size();
    page.resize(used + padded);
    char* copy = page.data() + used;
    text.copy(copy, text.size());

    const Name name{copy, static_cast<std::uint32_t>(text.size()), hashOf(copy, text.size(), seed_)};
    const NameId known = find(name);
    page.resize(known != 0 ? used : used + text.size());
    return known != 0 ? known : add(name);
}

void NameTable::internAll(std::string_view source, std::span<const std::uint16_t> chosen, const std::uint32_t* begins,
                          const std::uint32_t* ends, NameId* ids) {
    std::size_t inPlace = chosen.size();
    while (inPlace > 0 && source.size() - ends[chosen[inPlace - 1]] < chunkSize) --inPlace;

    // Hashing has a loop of its own so that the slots are on their way from memory before the first is needed.
    for (const std::size_t i : chosen.first(inPlace)) {
        ids[i] = hashOf(source.data() + begins[i], ends[i] - begins[i], seed_);
        __builtin_prefetch(&slots_[ids[i] & (slots_.size() - 1)]);
    }
    for (const std::size_t i : chosen.first(inPlace)) {
        const Name name{source.data() + begins[i], ends[i] - begins[i], ids[i]};
        const NameId known = find(name);
        ids[i] = known != 0 ? known : add(name);
    }
    for (const std::size_t i : chosen.subspan(inPlace)) ids[i] = intern(source.substr(begins[i], ends[i] - begins[i]));
}

} // namespace agrt
