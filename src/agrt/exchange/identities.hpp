#pragma once

#include <agrt/eval/value.hpp>

#include <map>
#include <optional>

namespace agrt::exchange {

/// The things that are equal only to themselves. Of types, those are the nominal ones.
enum class Section : std::uint8_t { scopes, entries, types };

/// What one such thing is called in every file that holds it.
struct Identity {
    Section section;
    std::uint64_t unit;  ///< The checksum of the interface that first held it.
    std::uint64_t index; ///< Its place in that section there.

    friend auto operator<=>(const Identity&, const Identity&) = default;
};

/// The identities of all that a check did not make from the program's own text.
class Identities {
public:
    void add(Identity identity, Word word) {
        words_.emplace(identity, word);
        identities_.emplace(std::pair(identity.section, word), identity);
    }
    /// 0 if it has not arrived yet.
    [[nodiscard]] Word wordOf(Identity identity) const {
        const auto found = words_.find(identity);
        return found != words_.end() ? found->second : 0;
    }
    [[nodiscard]] std::optional<Identity> identityOf(Section section, Word word) const {
        const auto found = identities_.find({section, word});
        return found != identities_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::map<Identity, Word> words_;
    std::map<std::pair<Section, Word>, Identity> identities_;
};

} // namespace agrt::exchange
