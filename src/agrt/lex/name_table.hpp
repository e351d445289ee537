#pragma once

#include <agrt/lex/token.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace agrt {

/// Numbers texts densely from 1, in the order in which they are first seen.
class NameTable {
public:
    NameTable();

    /// Copies the text if it is new.
    NameId intern(std::string_view text);
    /// Sets `ids[i]` for each `i` in `chosen` to the id of `source` from `begins[i]` to `ends[i]`. New names may stay
    /// views into `source`, which must outlive the table.
    void internAll(std::string_view source, std::span<const std::uint16_t> chosen, const std::uint32_t* begins,
                   const std::uint32_t* ends, NameId* ids);

    /// Stays valid as long as the table. Id 0 gives the empty text.
    [[nodiscard]] std::string_view text(NameId id) const { return {names_[id].text, names_[id].size}; }
    /// One past the largest id.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

private:
    struct Name {
        const char* text; ///< Followed by enough readable bytes to be compared in whole chunks.
        std::uint32_t size;
        std::uint32_t hash;
    };

    [[nodiscard]] NameId find(const Name& name) const;
    NameId add(const Name& name);
    void place(NameId id);

    std::vector<Name> names_;
    /// Open addressing. A slot holds an id in the bits that index the slots, and the name's hash in the others.
    std::vector<std::uint32_t> slots_;
    std::vector<std::vector<char>> copies_;
    std::uint64_t seed_;
};

} // namespace agrt
