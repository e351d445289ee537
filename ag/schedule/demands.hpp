#pragma once

#include "ag/schedule/facts.hpp"

namespace ag::schedule {

/// Numbers the values that are computed on demand: an inh or chain attribute, an attribute of a namespace's entries,
/// or a lazy part by its name.
class Demands {
public:
    explicit Demands(const Spec& spec);

    [[nodiscard]] int count() const { return firstPart_ + static_cast<int>(parts_.size()); }
    [[nodiscard]] static int ofInput(int attribute) { return attribute; }
    [[nodiscard]] int ofEntry(int space, int attribute) const;
    [[nodiscard]] int ofPart(const std::string& name) const;

    /// Those that running the term may ask for, apart from the lazy parts in it that wait.
    [[nodiscard]] std::set<int> madeBy(const Term& term) const;

    /// Whether this term alone, without its operands, makes any.
    [[nodiscard]] bool isMadeBy(const Term& term) const;

private:
    void gather(const Term& term, const std::vector<const Term*>& waiting, std::set<int>& into) const;
    void gatherOwn(const Term& term, std::set<int>& into) const;
    void addEntries(int space, int attribute, std::set<int>& into) const;

    const Spec& spec_;
    int firstPart_;
    std::map<std::string, int> parts_;
    std::set<int> compared_; ///< The lazy parts of structural types.
    std::vector<std::set<int>> byFunction_;
};

} // namespace ag::schedule
