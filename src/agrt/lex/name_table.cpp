#include <agrt/lex/name_table.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace agrt {
namespace {

/// Names are hashed and compared this many bytes at a time, so that nearly all take one step and no branch on length.
constexpr std::size_t chunkSize = 32;
constexpr std::size_t initialSlots = 1024;
/// The recent names fit the nearest cache, unless so many are in use at once that many are missed.
constexpr std::size_t fewestRecent = 1024;
constexpr std::size_t maxRecent = 32768;
constexpr std::size_t tokensForEachForgotten = 16;
constexpr std::size_t firstPageSize = 8192;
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

using ShortText = std::array<std::uint64_t, 3>;

/// The text padded with zeros or, if it is too long for that, some part of it.
[[gnu::always_inline]] inline ShortText firstWords(const char* text, std::size_t size) {
    const char* const mask = prefixMask(size % chunkSize);
    const auto word = [&](std::size_t i) { return load<std::uint64_t>(text, i) & load<std::uint64_t>(mask, i); };
    return {word(0), word(1), word(2)};
}

/// A weak hash will do, since a collision only sends a name to the main table.
std::size_t recentIndex(const ShortText& words, std::size_t mask) {
    return (words[0] + 2 * words[1] + 8 * words[2]) * 0x9e3779b97f4a7c15 >> (65 - std::bit_width(maxRecent)) & mask;
}

/// By a sample. Long names are never among the recent ones, so looking there would be wasted.
bool areMostlyLong(std::span<Lexeme* const> tokens) {
    constexpr std::size_t sample = 8;
    const auto isLong = [](const Lexeme* token) { return token->span.size() > sizeof(ShortText); };
    return std::ranges::count_if(tokens.first(std::min(tokens.size(), sample)), isLong) > std::ptrdiff_t{sample / 2};
}

} // namespace

// The seed varies with the table's address, so no fixed set of names can be made to collide. Ids do not depend on it.
NameTable::NameTable()
    : recent_(fewestRecent), names_{{"", 0, 0}}, slots_(initialSlots),
      seed_(foldedProduct(reinterpret_cast<std::uintptr_t>(this), 0xd6e8feb86659fd93)) {}

NameTable::NameTable(const Language& language) : NameTable() {
    kinds_ = language.tokens;
    for (const std::string_view constant : language.texts) intern(constant);
}

[[gnu::always_inline]] inline NameId NameTable::findOrAdd(const char* text, std::uint32_t size, std::uint32_t hash) {
    const std::uint32_t mask = slotMask();
    for (std::uint32_t index = hash;; ++index) {
        const std::uint32_t slot = slots_[index & mask];
        if (slot == 0) [[unlikely]]
            return add({text, size, hash});
        if ((slot ^ hash) > mask) continue;
        const Name& known = names_[slot & mask];
        if (known.size == size && sameText(known.text, text, size)) [[likely]]
            return slot & mask;
    }
}

NameId NameTable::intern(std::string_view text) {
    if (padded_.size() < text.size() + chunkSize) padded_.resize(text.size() + chunkSize);
    text.copy(padded_.data(), text.size());
    const auto size = static_cast<std::uint32_t>(text.size());
    return findOrAdd(padded_.data(), size, hashOf(padded_.data(), size, seed_));
}

void NameTable::internAll(std::string_view source, std::span<Lexeme* const> tokens) {
    std::size_t inPlace = tokens.size();
    while (inPlace > 0 && source.size() - tokens[inPlace - 1]->span.end < chunkSize) --inPlace;

    const auto most = tokens.first(inPlace);
    areMostlyLong(most) ? nameOthers(source.data(), most) : nameShort(source.data(), most);
    for (Lexeme* token : tokens.subspan(inPlace))
        token->name = intern(source.substr(token->span.begin, token->span.size()));
}

// A new name is soon used again, and only its first token needs the main table.
void NameTable::nameShort(const char* source, std::span<Lexeme* const> tokens) {
    const std::uint32_t known = size();
    const auto missed = nameRecent(source, tokens);
    if (firsts_.size() < missed.size()) firsts_.resize(missed.size());
    const std::size_t mask = recent_.size() - 1;
    std::size_t firsts = 0;
    std::size_t repeats = 0;
    for (Lexeme* token : missed) {
        Recent& place = recent_[recentIndex(firstWords(source + token->span.begin, token->span.size()), mask)];
        const bool isRepeat = std::exchange(place.size, Recent::claimed) == Recent::claimed;
        firsts_[firsts] = missed_[repeats] = token;
        firsts += !isRepeat;
        repeats += isRepeat;
    }
    nameOthers(source, std::span(firsts_).first(firsts));
    const std::size_t forgotten = firsts - (size() - known);
    nameOthers(source, nameRecent(source, missed.first(repeats)));
    noteForgotten(forgotten, tokens.size());
}

void NameTable::noteForgotten(std::size_t forgotten, std::size_t tokens) {
    forgetfulness_ += tokensForEachForgotten * forgotten;
    forgetfulness_ -= std::min(forgetfulness_, tokens);
    if (forgetfulness_ <= 8 * recent_.size() || recent_.size() == maxRecent) return;
    recent_.assign(std::min(8 * recent_.size(), maxRecent), {});
    forgetfulness_ = 0;
}

/// Returns the tokens that it could not name. Which those are is hard to predict, so there is no branch on it.
[[gnu::noinline]] std::span<Lexeme* const> NameTable::nameRecent(const char* source, std::span<Lexeme* const> tokens) {
    if (missed_.size() < tokens.size()) missed_.resize(tokens.size());
    const Recent* const recent = recent_.data();
    const std::size_t mask = recent_.size() - 1;
    Lexeme** const missed = missed_.data();
    std::size_t count = 0;
    struct Sought {
        Lexeme* token;
        HalfChunk low, high; ///< Laid out as a Recent is.
        const Recent* place;
    };
    const auto seek = [&](Lexeme* token) {
        const std::uint32_t size = token->span.size();
        const char* const text = source + token->span.begin;
        const HalfChunk low = load<HalfChunk>(text, 0) & load<HalfChunk>(prefixMask(size % chunkSize), 0);
        const std::uint64_t third = firstWords(text, size)[2];
        return Sought{token, low, {third, size}, &recent[recentIndex({low[0], low[1], third}, mask)]};
    };
    const auto settle = [&](const Sought& sought) {
        constexpr HalfChunk withoutId{~std::uint64_t{0}, ~std::uint32_t{0}};
        const auto* const known = reinterpret_cast<const char*>(sought.place);
        const HalfChunk difference =
            (sought.low ^ load<HalfChunk>(known, 0)) | ((sought.high ^ load<HalfChunk>(known, 1)) & withoutId);
        sought.token->name = sought.place->id;
        missed[count] = sought.token;
        count += (difference[0] | difference[1]) != 0;
    };
    if (tokens.empty()) return {};
    // Each is sought a step ahead, so that the processor's queues do not fill with comparisons that wait for a hash.
    Sought sought = seek(tokens.front());
#pragma GCC unroll 2
    for (Lexeme* token : tokens.subspan(1)) settle(std::exchange(sought, seek(token)));
    settle(sought);
    return {missed, count};
}

[[gnu::noinline]] void NameTable::nameOthers(const char* source, std::span<Lexeme* const> tokens) {
    // A search reads a slot, a Name and a text, all likely out of the cache. A loop for each lets the misses overlap.
    for (Lexeme* token : tokens) {
        const std::uint32_t hash = hashOf(source + token->span.begin, token->span.size(), seed_);
        __builtin_prefetch(&slots_[hash & slotMask()]);
        token->name = hash;
    }
    const auto likely = [&](const Lexeme* token) -> const Name& {
        return names_[slots_[token->name & slotMask()] & slotMask()];
    };
    for (const Lexeme* token : tokens) __builtin_prefetch(&likely(token));
    for (const Lexeme* token : tokens) __builtin_prefetch(likely(token).text);
    for (Lexeme* token : tokens) {
        const char* const text = source + token->span.begin;
        const std::uint32_t size = token->span.size();
        const NameId id = token->name = findOrAdd(text, size, token->name);
        if (size > sizeof(ShortText)) continue;
        const ShortText words = firstWords(text, size);
        recent_[recentIndex(words, recent_.size() - 1)] = {words, size, id};
    }
    if (onColdNames) onColdNames(tokens);
}

[[gnu::noinline]] NameId NameTable::add(Name name) {
    if (2 * names_.size() >= slots_.size()) grow();
    names_.push_back({copy(name), name.size, name.hash});
    place(size() - 1);
    return size() - 1;
}

const char* NameTable::copy(const Name& name) {
    const std::size_t needed = name.size + chunkSize;
    const std::size_t lastSize = pages_.empty() ? 0 : pages_.back().get_deleter().size;
    if (lastSize - pageUsed_ < needed) {
        const std::size_t size = std::max(needed, std::clamp(4 * lastSize, firstPageSize, hugePage));
        Block page(static_cast<std::byte*>(allocateBlock(size)), {size});
        pages_.push_back(std::move(page));
        pageUsed_ = 0;
    }
    char* const text = reinterpret_cast<char*>(pages_.back().get()) + pageUsed_;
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
