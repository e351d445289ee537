#pragma once

#include <agrt/check/files.hpp>
#include <agrt/project/joined_text.hpp>
#include <agrt/project/read_ahead.hpp>
#include <agrt/project/shared_names.hpp>

namespace agrt {

/// Checks the files of a project in one Check, each once. After an exception it can only report.
/// Input::Abandoned means that a file did not parse, so all must start again with a careful Reader.
class Linker final : private Files {
public:
    struct Mode {
        bool isCareful = false; ///< See Reader.
        bool isExact = false;
        bool isTogether = false;
        bool lasts = false; ///< It will check again.
    };

    Linker(const Run& model, std::shared_ptr<Catalogue> catalogue, Mode mode);

    /// Declares what comes before the files. False if a prelude does not parse.
    bool prepare(std::size_t stackBytes);
    /// Checks those that have not been checked, and all that they load. A recording hears of just that.
    void check(std::span<KnownFile* const> named, const CheckOptions& options, std::size_t stackBytes);
    /// Ends a check that has passed a limit.
    void refuse(std::string message);
    /// Sorts what has been found into the files, and gives those that the named ones lead to, by name.
    std::vector<CheckedFile*> conclude(std::span<KnownFile* const> named);
    /// The file, and all that leads to it, will be checked again when next needed.
    void forget(CheckedFile& file);
    /// Whether the last check might have gone otherwise without the files that earlier ones left.
    [[nodiscard]] bool wasSwayed() const;
    void forgetLastCheck();
    [[nodiscard]] bool isBeyondUndoing() const { return shared_ && shared_->isBeyondUndoing; }

    /// Null unless it has been checked since it was last forgotten.
    [[nodiscard]] CheckedFile* checked(const KnownFile& file) const {
        return file.number < checked_.size() ? checked_[file.number] : nullptr;
    }
    /// A span of the joined text, in its file.
    Location locate(Span span);
    /// The names in the scopes that files share when they are checked together.
    [[nodiscard]] std::map<std::string_view, KnownFile*> sharedNames() const;

    Run state;
    const KnownFile* first = nullptr; ///< The one that CheckOptions::choicesAt is in, and that names an interface.
    JoinedText joined;
    Diagnostics beforeFiles; ///< Those in preludes and preambles.
    std::size_t forgottenBytes = 0;

private:
    NodeRef load(std::string_view path, Loading loading, Span here, Span blamed) override;
    [[nodiscard]] std::string_view pathAt(std::uint32_t at) const override { return joined.fileAt(at).known.path; }
    [[nodiscard]] bool areTogether() const override { return mode_.isTogether; }
    std::pair<SkippedText&, std::uint32_t> skippedAt(std::uint32_t position) override;
    void parseElsewhere(NodeRef child) override;
    Scope openTop(std::uint32_t begin) override;
    void closeTop(Scope scope) override;

    class Interruption;

    /// Reads and parses it. Its rules run meanwhile, unless they must wait; it is then held.
    CheckedFile& start(KnownFile& known);
    CheckedFile& place(KnownFile& known, ScannedFile& scanned);
    void parse(CheckedFile& file, std::vector<Lexeme> tokens);
    Scope scopeFor(CheckedFile& file);
    void settle(CheckedFile& file);
    void finish(CheckedFile& file);
    void hold(CheckedFile& file);
    /// Runs the rules that are held, and lets go of all that was kept for them.
    void finishUnit(Arena::Mark mark);
    /// Puts its tokens at hand.
    void turnTo(CheckedFile* file);
    [[nodiscard]] bool isNamed(const KnownFile& file) const {
        return file.number < named_.size() && named_[file.number];
    }
    [[nodiscard]] std::string cycleThrough(const CheckedFile& file) const;
    void sortFindings();
    /// Leaves only what would be the same in any run.
    void takeBackForgotten();

    std::shared_ptr<Catalogue> catalogue_;
    Mode mode_;
    Preparation preparation_{state};
    std::vector<std::unique_ptr<Reader>> readers_; ///< The first is this thread's.
    ReadAhead* ahead_ = nullptr;
    std::vector<CheckedFile*> checked_; ///< By the file's number.
    std::vector<bool> named_;
    CheckedFile* atHand_ = nullptr;
    const Classifier* predeclared_ = nullptr; ///< The classes that names have when a file starts.
    std::vector<CheckedFile*> running_;       ///< Each has loaded the next.
    std::vector<CheckedFile*> held_;
    std::vector<CheckedFile*> unit_; ///< Those that have Work.
    Scope together_{};               ///< Holds the named files, if they are checked together.
    Scope sharedTop_{};
    std::size_t finished_ = 0;
    std::optional<SharedNames> shared_;
    std::vector<CheckedFile*> forgotten_; ///< Since the last check.
    std::size_t earlierBytes_ = 0;        ///< How much text the checks before the last one have left.
};

} // namespace agrt
