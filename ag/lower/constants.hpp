#pragma once

#include "ag/model/spec.hpp"

#include <optional>

namespace ag::lower {

/// Works out the Ints that no program can change, so that no checker has to.
class ConstantInts {
public:
    explicit ConstantInts(const Spec& spec);

    /// In decimal. Nothing if the term is of another kind, or if computing it fails, which the checker must report.
    [[nodiscard]] std::optional<std::string> valueOf(const Term& term) const;

private:
    const Spec& spec_;
    mutable std::vector<std::optional<std::string>> values_; ///< By function.
    mutable std::vector<bool> isTried_;
};

} // namespace ag::lower
