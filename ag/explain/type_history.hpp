#pragma once

#include <agrt/host/value.hpp>
#include <agrt/types/inference.hpp>

#include <map>
#include <unordered_map>

namespace ag::explain {

/// The variables of one outermost `generalize`, and of those inside it, are a family, and numbered within it.
struct TypeVariable {
    int family;
    int number;
};

/// What inference did in a check: which variables it generalised together, and when it bound the others.
class TypeHistory final : public agrt::InferenceWatcher {
public:
    struct Binding {
        agrt::Type to;
        std::uint32_t node;         ///< Whose rules were running.
        std::size_t readingsBefore; ///< How many readings the check had made.
    };
    /// A printed value has this character, plus its index in `takePrinted`, in place of each variable. It is for
    /// private use, and survives whatever a `show` does with the text.
    static constexpr char32_t firstPlaceholder = 0x100000;

    /// Forgets all so far, since a check may start again.
    void follow(agrt::Check& check);
    /// After the check.
    void formFamilies();

    /// The variables of the values that were printed since the last call.
    std::vector<TypeVariable> takePrinted();
    [[nodiscard]] const std::vector<int>& familySizes() const { return sizes_; }
    /// The family of the definition that holds the offset, or -1.
    [[nodiscard]] int familyAt(std::uint32_t offset) const;
    /// The first bindings of the variables in a type as it was made, and then of those that they were bound to.
    [[nodiscard]] std::vector<Binding> bindingsIn(agrt::Type type) const;

    void bound(agrt::Type variable, agrt::Type to) override;
    void generalized(agrt::Type scheme, agrt::Span phrase, std::span<const agrt::Type> variables) override;
    std::string nameOf(agrt::Type scheme, agrt::Type variable) override;

private:
    struct Scheme {
        agrt::Word type;
        std::optional<agrt::Span> phrase; ///< Nothing before the program, as for a built-in name.
        std::vector<agrt::Type> variables;
    };

    agrt::Check* check_ = nullptr;
    std::unordered_map<agrt::Word, Binding> bindings_;
    std::vector<Scheme> schemes_;
    std::unordered_map<agrt::Word, TypeVariable> places_; ///< Of each variable, and of the first one of each scheme.
    std::map<std::uint32_t, std::pair<agrt::Span, int>> definitions_; ///< Each with its family, by its end.
    std::vector<int> sizes_;
    std::vector<TypeVariable> printed_;
};

} // namespace ag::explain
