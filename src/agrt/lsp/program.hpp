#pragma once

#include <agrt/api/check.hpp>
#include <agrt/lsp/service.hpp>

namespace agrt::lsp {

/// How a document gets checked: alone, or in a project.
class Program {
public:
    virtual ~Program() = default;

    /// The source may differ from the document, to try a text out.
    virtual Result check(const Source& source, bool tree, std::optional<std::uint32_t> choicesAt = {}) = 0;
    /// With the tree, and with all other files that have the word. Nothing if there can be none.
    virtual std::optional<Result> checkAllWith(const Source&, std::string_view /*word*/) { return std::nullopt; }
};

/// The program must outlive it.
std::unique_ptr<Insight> insightInto(const Language& language, Program& program, const Source& source);

/// For a spec that loads files, or for files that are checked together.
Service projectService(const Language& language, const CheckOptions& options, std::vector<std::string> folders,
                       std::vector<std::string> files);
/// All but `study` and what follows other files.
Service serviceFor(const Language& language);

} // namespace agrt::lsp
