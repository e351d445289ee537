#pragma once

#include "ag/codes.hpp"
#include "ag/parse/syntax.hpp"

#include <agrt/diagnostics/spelling.hpp>

#include <optional>
#include <set>
#include <tuple>

namespace ag {

/// Collects what is wrong with a spec. A phrase that is checked twice is still reported once.
class Problems {
public:
    explicit Problems(agrt::Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void error(agrt::Location where, SpecCode code, std::string message, std::vector<agrt::Note> notes = {});
    /// An error that ends with the spelling's "did you mean", and has that as its fix.
    void misspelt(agrt::Location where, SpecCode code, std::string message, const agrt::Spelling& spelling);
    void warning(agrt::Location where, SpecCode code, std::string message);
    /// "'x' is already defined", with a note at the first definition.
    void redefinition(const syntax::Word& name, SpecCode code, agrt::Location first);
    /// Starts a body or an alternative. Within one, each unknown name is reported only where it is first met.
    void startBody() { unknownNames_.emplace(); }

private:
    void add(agrt::Diagnostic diagnostic);

    agrt::Diagnostics& diagnostics_;
    std::set<std::tuple<const agrt::Source*, std::uint32_t, std::string>> seen_;
    std::optional<std::set<std::string>> unknownNames_;
};

/// "1 part", "2 parts".
std::string counted(std::size_t count, std::string_view noun);

/// The size of a container as one of the model's indices.
int sizeOf(const auto& container) { return static_cast<int>(container.size()); }

} // namespace ag
