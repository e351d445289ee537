#include "ag/resolve/problems.hpp"

#include <fmt/format.h>

namespace ag {

void Problems::error(agrt::Location where, SpecCode code, std::string message, std::vector<agrt::Note> notes) {
    add({where, code, std::move(message), std::move(notes)});
}

void Problems::misspelt(agrt::Location where, SpecCode code, std::string message, const agrt::Spelling& spelling) {
    add(spelling.suggestIn({where, code, std::move(message)}));
}

void Problems::warning(agrt::Location where, SpecCode code, std::string message) {
    add({where, code, std::move(message), {}, agrt::Severity::warning});
}

void Problems::redefinition(const syntax::Word& name, SpecCode code, agrt::Location first) {
    error(name.where, code, fmt::format("'{}' is already defined", name.text), {{first, "it is defined here"}});
}

void Problems::add(agrt::Diagnostic diagnostic) {
    if (diagnostic.code == "unknown-name" && unknownNames_ && !unknownNames_->insert(diagnostic.message).second) return;
    if (seen_.emplace(diagnostic.where.source, diagnostic.where.span.begin, diagnostic.message).second)
        diagnostics_.push_back(std::move(diagnostic));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace ag
