// What each value depends on, attribute by attribute, however the rules are run.
#pragma once

#include "ag/schedule/facts.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag::schedule {

/// In place of an attribute: the names that a child declares.
inline constexpr int declaredNames = -2;

/// The values of one alternative.
struct Flow {
    struct Value {
        enum class Kind {
            rule,        ///< Rule `index`.
            base,        ///< Of scope `index`.
            lazy,        ///< A lazy part, the `index`th.
            childOutput, ///< `attribute` of occurrence `index`.
            childInput,  ///< The same, for an inh or chain value that it is given.
            input,       ///< `attribute`, as it comes into the alternative.
            output,      ///< `attribute`, as it goes out.
        };

        Kind kind;
        int index;
        int attribute;
        const Term* term = nullptr;
        std::vector<int> needs{}; ///< Without those of a child's output, which depend on the child.
    };

    std::vector<Value> values;
    std::map<std::tuple<Value::Kind, int, int>, int> numbers;

    /// The value, or absent.
    [[nodiscard]] int find(Value::Kind kind, int index, int attribute) const;
};

class Flows {
public:
    Flows(const Spec& spec, const Facts& facts);

    [[nodiscard]] const Flow& operator[](int production) const { return flows_[production]; }
    /// For a child's output, the inputs that it depends on in some alternative of the child.
    [[nodiscard]] std::vector<int> needsOf(int production, int value) const;
    /// By value: whether one of `from` needs it, directly or not, or is it.
    [[nodiscard]] std::vector<bool> neededBy(int production, std::vector<int> from) const;

    /// Reports a value of the alternative that depends on itself, if there is one.
    void reportCycle(int production, agrt::Diagnostics& diagnostics) const;

private:
    bool growInputsOf(int production);

    const Spec& spec_;
    std::vector<Flow> flows_;
    std::map<std::pair<int, int>, std::set<int>> inputsOf_; ///< By nonterminal and output.
};

} // namespace ag::schedule
