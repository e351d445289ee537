#pragma once

#include <agrt/api/tree.hpp>
#include <agrt/diagnostics/diagnostic.hpp>
#include <agrt/host/options.hpp>

namespace agrt {

class Findings;
struct Run;

/// Owns the source and all that the diagnostics and the tree refer to. Copies share it.
class Result {
public:
    explicit Result(std::shared_ptr<Run> state);

    [[nodiscard]] bool ok() const;
    /// In source order, and in a project by the names of the files.
    [[nodiscard]] const Diagnostics& diagnostics() const&;
    /// The same, packed. Printing a million from here takes a fraction of the memory.
    [[nodiscard]] const Findings& findings() const;
    /// How many errors CheckOptions::maxErrors left out.
    [[nodiscard]] std::size_t omittedErrors() const;
    [[nodiscard]] std::size_t omittedErrorsIn(const std::string& file) const;
    /// In a project, the first file that was given.
    [[nodiscard]] const Source& source() const&;
    /// The names of all the files that were given or loaded, sorted.
    [[nodiscard]] std::vector<std::string> files() const;
    /// The file and place of a span of the tree, whose positions run on from one file to the next.
    [[nodiscard]] Location locate(Span span) const;
    /// The position in the tree at which one of `files` starts. It is 0 for a source that was given alone.
    [[nodiscard]] std::uint32_t offsetOf(const std::string& file) const;
    /// Throws std::logic_error unless CheckOptions::tree was set.
    [[nodiscard]] Tree tree() const&;
    /// Throws std::logic_error unless CheckOptions::exports was set and the program is ok.
    [[nodiscard]] const Interface& exported() const&;

    // What is taken from a temporary must outlive it, as in `for (auto& each : check(...).diagnostics())`.
    struct OwningDiagnostics : Diagnostics {
        std::shared_ptr<const Run> owner;
    };
    [[nodiscard]] OwningDiagnostics diagnostics() const&& { return {diagnostics(), state_}; }
    [[nodiscard]] Source source() const&& { return source(); }
    [[nodiscard]] Interface exported() const&& { return exported(); }
    /// A tree only points into its Result, so keep that in a variable.
    void tree() const&& = delete;

private:
    struct Unpacked;

    std::shared_ptr<Run> state_;
    std::shared_ptr<Unpacked> unpacked_;
};

/// Any number of threads may check at once. Throws std::invalid_argument for options that do not fit the spec,
/// BadInterface for an import, and what an extern function throws.
Result check(const Language& language, Source source, const CheckOptions& options = {});

/// Checks several sources, and all that they load, in one run. Throws std::invalid_argument if there are none.
Result checkSources(const Language& language, const std::vector<Source>& sources, const CheckOptions& options = {});
/// The same for files that the options' loader reads. Throws UnreadableFile if one of these cannot be read.
Result checkFiles(const Language& language, const std::vector<std::string>& names, const CheckOptions& options);

} // namespace agrt
