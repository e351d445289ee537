#pragma once

#include <agrt/diagnostics/diagnostic.hpp>
#include <agrt/values/blocks.hpp>

#include <functional>
#include <map>

namespace agrt {

/// The diagnostics of one check, packed, because a broken file has a million and few of those are ever read.
class Findings {
public:
    /// False, and nothing is added, if one of the last few says the same at the same place.
    bool add(const Diagnostic& diagnostic);
    void dropIf(const std::function<bool(Location)>& isDropped);
    [[nodiscard]] bool hasErrors() const;

    /// Leaves them in source order and without repeats.
    void sort();
    /// Keeps the warnings and the first `maxErrors` errors, or with 0 all. Gives how many it dropped.
    std::size_t limitErrors(std::size_t maxErrors);

    [[nodiscard]] std::size_t size() const { return findings_.size(); }
    /// Reading many into one Diagnostic allocates next to nothing.
    void read(std::size_t index, Diagnostic& diagnostic) const;
    /// The visitor may change or take what it is given.
    void forEach(const auto& visit) const {
        Diagnostic diagnostic;
        for (std::size_t index = 0; index < size(); ++index) {
            read(index, diagnostic);
            visit(diagnostic);
        }
    }
    [[nodiscard]] Diagnostics unpacked() const;

private:
    /// What a diagnostic says. A run of diagnostics that say the same share one.
    struct Wording {
        std::size_t start; ///< In `texts_`, of the code, which the message follows.
        std::uint32_t codeSize;
        std::uint32_t messageSize;
        std::uint32_t firstNote;
        std::uint16_t noteCount;
        Severity severity;
    };
    struct Finding {
        Location where;
        std::size_t wording;
    };

    [[nodiscard]] std::string_view codeOf(const Wording& wording) const {
        return {texts_.data() + wording.start, wording.codeSize};
    }
    [[nodiscard]] std::string_view messageOf(const Wording& wording) const {
        return {texts_.data() + wording.start + wording.codeSize, wording.messageSize};
    }
    [[nodiscard]] bool isError(const Finding& finding) const {
        return wordings_[finding.wording].severity == Severity::error;
    }
    [[nodiscard]] bool says(const Finding& finding, Severity severity, std::string_view message) const;
    [[nodiscard]] bool isLastWording(const Diagnostic& diagnostic) const;
    void addWording(const Diagnostic& diagnostic);

    LargeVector<Finding> findings_;
    LargeVector<Wording> wordings_;
    LargeVector<char> texts_;
    std::vector<Note> notes_;
    std::map<std::size_t, std::vector<Fix>> fixes_; ///< By wording.
};

} // namespace agrt
