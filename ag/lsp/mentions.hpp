#pragma once

#include "ag/parse/syntax.hpp"

#include <agrt/lsp/service.hpp>

namespace ag::lsp {

/// A place where a spec writes a name.
struct Mention {
    agrt::Location where;
    agrt::Span item;        ///< The declaration or alternative that holds it.
    bool isMember = false;  ///< It follows a dot.
    agrt::lsp::Kind kind{}; ///< Set only where it is declared, but for a variable that a pattern or a loop binds.
    std::string detail{};   ///< Its declaration on one line; empty for a variable.
    std::string comment{};
    bool isInner = false; ///< It is declared by the last heading that is not.

    [[nodiscard]] bool declares() const { return !kind.empty(); }
    [[nodiscard]] bool isHeading() const { return !detail.empty(); }
};

/// Those of each declaration are together. They are read from the syntax, so the spec may have errors.
std::vector<Mention> mentionsIn(const syntax::Spec& spec);

} // namespace ag::lsp
