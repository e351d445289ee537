#pragma once

#include <agrt/driver/run.hpp>
#include <agrt/exchange/identities.hpp>

namespace ag::upgrade {

/// What a spec predeclares. Format 1 knew it by the checksum of an interface that would hold all of it, and by its
/// places there.
class Predeclared {
public:
    explicit Predeclared(const agrt::Language& language);

    /// That checksum, for the checker that had this fingerprint.
    [[nodiscard]] std::uint64_t checksum(std::uint64_t fingerprint) const;
    /// Today's identity of what stood at a place, if anything did.
    [[nodiscard]] std::optional<agrt::exchange::Identity> at(agrt::exchange::Section section, std::size_t place) const;
    /// Whether one of its nominal types has this constructor, and this text as a part.
    [[nodiscard]] bool hasType(std::size_t constructor, std::string_view text) const;
    [[nodiscard]] const agrt::exchange::Identities& identities() const { return identities_; }

private:
    agrt::Run state_;
    agrt::exchange::Identities identities_;
    std::string records_;
    std::map<std::pair<agrt::exchange::Section, std::size_t>, agrt::Word> words_;
};

} // namespace ag::upgrade
