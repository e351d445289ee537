#pragma once

#include "ag/model/spec.hpp"

#include <map>
#include <set>

namespace ag {

/// Finds which occurrences each Node or Token may be, through variables, lists, calls and results.
class OccurrenceFlow {
public:
    /// The terms of one production or body, which share their variables.
    struct Unit {
        const Production* production = nullptr;
        int function = absent;
        std::vector<const Term*> terms{};
        std::map<int, std::set<int>> variables{};
    };
    /// Where a Node or Token comes from: an `occurrence`, `here`, a load, or the `place` of an entry or type.
    struct Origin {
        const Unit* unit;
        const Term* term;

        /// Null unless it is an occurrence.
        [[nodiscard]] const Occurrence* occurrence() const;
        /// It is the start symbol of a file that was loaded.
        [[nodiscard]] bool isFile() const;
    };

    /// The spec's terms must stay where they are while this is used.
    explicit OccurrenceFlow(const Spec& spec);

    [[nodiscard]] const std::vector<Unit>& units() const { return units_; }
    [[nodiscard]] std::vector<Origin> originsOf(const Unit& unit, const Term& term) const;

private:
    void addUnits(const Spec& spec);
    [[nodiscard]] std::set<int> sources(const Unit& unit, const Term& term) const;
    void propagate(Unit& unit);
    void propagate(Unit& unit, const Term& term);
    void feed(std::set<int>& into, const Unit& unit, const Term& value);

    std::vector<Unit> units_; ///< The functions come first, in order.
    std::vector<Origin> origins_;
    std::map<const Term*, int> originOfTerm_;
    std::map<int, std::set<int>> results_;
    bool changed_ = true;
};

} // namespace ag
