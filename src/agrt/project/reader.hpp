#pragma once

#include <agrt/check/own_stack.hpp>
#include <agrt/driver/preparation.hpp>
#include <agrt/project/catalogue.hpp>

namespace agrt {

class Reader;

/// A file that is ready to be checked. Its positions count from its own start.
struct ScannedFile {
    Source source;
    std::string version{};
    Reader* reader = nullptr;     ///< In whose table the tokens' names are.
    std::vector<Lexeme> tokens{}; ///< Repaired if need be; empty if that was given up.
    Diagnostics syntaxErrors{};   ///< They do not point to the source.
    std::vector<Span> damaged{};
};

/// Does all that a file needs before its rules run, and that needs no other file. Each thread has its own.
class Reader {
public:
    /// Unless it is careful, it takes each file to have no syntax error.
    Reader(const Run& model, Loader& loader, bool isCareful);

    /// Throws UnreadableFile and LimitExceeded.
    ScannedFile read(const KnownFile& file, int start, std::optional<std::uint32_t> cursor = {});
    /// Gives the tokens the names that they have in another table, which is always the same. Another thread may be
    /// reading meanwhile.
    void rename(std::span<Lexeme> tokens, NameTable& table);

private:
    void repair(ScannedFile& file, int start, std::optional<std::uint32_t> cursor);
    void prepare(StackGrant stack);

    Run state_;
    Preparation preparation_{state_};
    Loader& loader_;
    bool isCareful_;
    std::unique_ptr<Classifier> predeclared_; ///< The classes that names have when a file starts.

    std::mutex mutex_;
    std::vector<std::string_view> newNames_; ///< Those that `rename` has not heard of.
    NameId announced_ = 0;

    // For `rename`, by name.
    std::vector<std::string_view> texts_;
    std::vector<NameId> renamed_;
};

} // namespace agrt
