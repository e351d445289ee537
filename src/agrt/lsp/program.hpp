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
    /// With the tree, and with all other files that hold one of the words, in any case. For this one check, the edited
    /// texts stand in for the files of their names.
    virtual Result checkAllWith(const Source& source, const std::vector<std::string>& words,
                                const std::vector<Source>& edited) = 0;

    [[nodiscard]] virtual const CheckOptions& options() const = 0;
    /// There can be no other files.
    [[nodiscard]] virtual bool isAlone() const { return false; }
};

/// The program must outlive it.
std::unique_ptr<Insight> insightInto(const Language& language, std::shared_ptr<Program> program, const Source& source);

/// For a spec that loads files, or for files that are checked together.
Service projectService(const Language& language, const CheckOptions& options, std::vector<std::string> folders,
                       std::vector<std::string> files);
/// All but `study` and what follows other files.
Service serviceFor(const Language& language);

} // namespace agrt::lsp
