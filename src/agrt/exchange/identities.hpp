#pragma once

#include <agrt/exchange/modules.hpp>
#include <agrt/exchange/routes.hpp>

#include <map>
#include <optional>

namespace agrt::exchange {

/// The things that are equal only to themselves. Of types, those are the nominal ones.
enum class Section : std::uint8_t { scopes, entries, types };

/// What one such thing is called in every file that holds it.
struct Identity {
    Section section;
    const Module* module; ///< The one that declared it, in Identities::modules. Null if it is predeclared.
    std::uint64_t place;  ///< Its index in that section of the module's file, or else its route.

    friend auto operator<=>(const Identity&, const Identity&) = default;
};

/// The identities of all that a check did not make from the program's own text.
class Identities {
public:
    Modules modules; ///< All that the imports are or were made against.
    Routes routes;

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

/// Nothing if what the route leads to has no identity.
std::optional<Section> sectionOf(const Check& check, Routes::End end);

/// Identifies what is predeclared so far by its shortest route, so that it is the same in all checks that predeclare
/// it.
void identifyPredeclared(Check& check, Identities& identities);

} // namespace agrt::exchange
