#pragma once

#include <agrt/values/blocks.hpp>
#include <agrt/values/language.hpp>
#include <agrt/values/token.hpp>
#include <agrt/values/value.hpp>

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace agrt {

/// Numbers texts densely from 1, alike in every run. It keeps a copy of each.
class NameTable {
public:
    NameTable();
    /// Starts with the spec's constants.
    explicit NameTable(const Language& language);
    NameTable(NameTable&&) = default;
    NameTable& operator=(NameTable&&) = default;

    NameId intern(std::string_view text);
    /// Sets the name of each token to the id of its text. The tokens are in source order.
    void internAll(std::string_view source, std::span<Lexeme* const> tokens);

    /// The name of every token of that kind, or 0 if each must be interned.
    [[nodiscard]] NameId nameOfAll(TokenKind kind) const { return kind < kinds_.size() ? kinds_[kind].text : 0; }

    /// Hears from `internAll` of the names that had not been seen lately, and whose other records are cold too.
    std::function<void(std::span<Lexeme* const>)> onColdNames;

    /// Stays valid as long as the table. Id 0 gives the empty text.
    [[nodiscard]] std::string_view text(NameId id) const { return {names_[id].text, names_[id].size}; }
    Text textOf(std::string_view text) { return {intern(text)}; }
    [[nodiscard]] std::string_view view(Text value) const { return text(static_cast<NameId>(value.bits)); }
    /// One past the largest id.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

private:
    struct Name {
        const char* text; ///< Followed by enough readable bytes to be compared in whole chunks.
        std::uint32_t size;
        std::uint32_t hash;
    };

    /// A short name that was seen lately. Most tokens are settled by one look at one of these.
    struct alignas(32) Recent {
        /// In place of the size: a name that was missed is about to take this place.
        static constexpr std::uint32_t claimed = ~1U;

        std::array<std::uint64_t, 3> words{}; ///< The text, padded with zeros.
        std::uint32_t size = ~0U;
        NameId id = 0;
    };

    void nameShort(const char* source, std::span<Lexeme* const> tokens);
    std::span<Lexeme* const> nameRecent(const char* source, std::span<Lexeme* const> tokens);
    void noteForgotten(std::size_t forgotten, std::size_t tokens);
    void nameOthers(const char* source, std::span<Lexeme* const> tokens);
    [[nodiscard]] std::uint32_t slotMask() const { return static_cast<std::uint32_t>(slots_.size() - 1); }
    NameId findOrAdd(const char* text, std::uint32_t size, std::uint32_t hash);
    NameId add(Name name);
    const char* copy(const Name& name);
    void grow();
    void place(NameId id);

    std::span<const TokenInfo> kinds_;
    std::vector<Recent> recent_;
    std::size_t forgetfulness_ = 0; ///< Grows while many of the tokens are known names, yet not recent ones.
    std::vector<Lexeme*> missed_;
    std::vector<Lexeme*> firsts_;
    LargeVector<Name> names_;
    /// Open addressing. A slot holds an id in the bits that index the slots, and the name's hash in the others.
    LargeVector<std::uint32_t> slots_;
    /// The texts, packed, because comparing with their first occurrences all over a large file would miss the cache.
    std::vector<Block> pages_;
    std::size_t pageUsed_ = 0;
    std::string padded_;
    std::uint64_t seed_;
};

} // namespace agrt
