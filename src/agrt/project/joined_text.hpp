#pragma once

#include <agrt/defer/agenda.hpp>
#include <agrt/lex/skipped_text.hpp>
#include <agrt/project/catalogue.hpp>

namespace agrt {

/// One check of one file of a project.
struct CheckedFile {
    enum class State {
        running, ///< It is being parsed, or its rules are being run in order.
        held,    ///< It is parsed, and its rules run only on demand.
        done,
        forgotten, ///< It, or something that it loaded, has changed.
    };

    KnownFile& known;
    Span extent;
    int start = 0;
    bool isNamed = false; ///< By the host.
    State state = State::running;
    bool hasSyntaxErrors = false;
    std::vector<Span> damaged{};
    std::vector<Word> words{}; ///< The node of its start symbol.
    std::vector<CheckedFile*> loads{};
    std::vector<CheckedFile*> loadedBy{};
    std::vector<EntryRecord*> sharedEntries{}; ///< See SharedNames.
    bool isEntangled = false;
    Diagnostics diagnostics{};
    std::optional<Source> source{}; ///< Made when something points into it.
    std::unique_ptr<SkippedText> skipped{};

    /// What it needs until its rules, and those of the files that it was checked with, have run.
    struct Work {
        std::vector<Lexeme> scanned;
        // These change places with the parser's own while the file is at hand.
        TokenWindow tokens{};
        std::unique_ptr<Classifier> classifier{};
        Agenda::Batch batch{};
        std::vector<NameId> excuses{};
        Deferred* frame = nullptr;
    };
    std::unique_ptr<Work> work{};
};

/// The texts of a project's files, one after another. One check sees them as one source, so a span stays one word, and
/// types, entries and names pass between files as they are.
class JoinedText {
public:
    /// Throws LimitExceeded.
    CheckedFile& add(KnownFile& known, std::string_view text);

    /// Lasts until the next `add`.
    [[nodiscard]] std::string_view text() const { return {text_.data(), text_.size()}; }
    [[nodiscard]] CheckedFile& fileAt(std::uint32_t position) const;
    [[nodiscard]] std::span<const std::unique_ptr<CheckedFile>> files() const { return files_; }
    /// The file alone.
    Source& sourceOf(CheckedFile& file) const;

private:
    LargeVector<char> text_;
    std::vector<std::unique_ptr<CheckedFile>> files_;
    std::vector<std::uint32_t> starts_;
};

} // namespace agrt
