#pragma once

#include <agrt/api/datum.hpp>
#include <agrt/api/interface.hpp>
#include <agrt/api/tree.hpp>
#include <agrt/diagnostics/diagnostic.hpp>

namespace agrt {

struct CheckOptions {
    /// The nonterminal that the text must be; empty for the start symbol.
    std::string start{};
    /// Programs of the start symbol whose top-level declarations the text may use.
    std::vector<std::string> preambles{};
    /// Record the typed tree and the resolved names.
    bool tree = false;
    /// With the tree: record what a name that starts at this offset could mean.
    std::optional<std::uint32_t> choicesAt{};
    /// Entries for the root scope, after the spec's own.
    std::vector<Predeclared> predeclared{};
    std::vector<ExternFunction> externs{};
    /// Other programs whose top-level declarations the text may use.
    std::vector<Interface> imports{};
    /// Make the text's own interface.
    bool exports = false;
    /// What that interface calls the program. By default, the name of the source as a path from the current folder.
    std::string module{};
    /// Give only the first so many errors, and count the others; 0 gives all.
    std::size_t maxErrors = 0;

    // For checkers that `agc test` has instrumented.
    std::int64_t mutant = 0;
    std::vector<std::uint64_t>* probes = nullptr; ///< Grows as needed.
    /// For checkers that `agc explain` has instrumented: the sort of the value at each point. Needs the tree.
    std::span<const SortInfo* const> watched{};
};

/// Owns the source and all that the diagnostics and the tree refer to. Copies share it.
class Result {
public:
    struct State;
    explicit Result(std::shared_ptr<State> state) : state_(std::move(state)) {}

    [[nodiscard]] bool ok() const { return !hasErrors(diagnostics()); }
    /// In source order.
    [[nodiscard]] const Diagnostics& diagnostics() const&;
    /// How many errors CheckOptions::maxErrors left out.
    [[nodiscard]] std::size_t omittedErrors() const;
    [[nodiscard]] const Source& source() const&;
    /// Throws std::logic_error unless CheckOptions::tree was set.
    [[nodiscard]] Tree tree() const&;
    /// Throws std::logic_error unless CheckOptions::exports was set and the program is ok.
    [[nodiscard]] const Interface& exported() const&;

    // What is taken from a temporary must outlive it, as in `for (auto& each : check(...).diagnostics())`.
    struct OwningDiagnostics : Diagnostics {
        std::shared_ptr<const State> owner;
    };
    [[nodiscard]] OwningDiagnostics diagnostics() const&& { return {diagnostics(), state_}; }
    [[nodiscard]] Source source() const&& { return source(); }
    [[nodiscard]] Interface exported() const&& { return exported(); }
    /// A tree only points into its Result, so keep that in a variable.
    void tree() const&& = delete;

private:
    std::shared_ptr<State> state_;
};

/// Any number of threads may check at once. Throws std::invalid_argument for options that do not fit the spec,
/// BadInterface for an import, and what an extern function throws.
Result check(const Language& language, Source source, const CheckOptions& options = {});

} // namespace agrt
