#pragma once

#include <agrt/check/own_stack.hpp>
#include <agrt/project/linker.hpp>

namespace agrt {

/// Takes a project's check through all its fresh starts, and keeps what has been checked for the next one.
class Session {
public:
    /// One that lasts is careful from the start, and notes the versions of files.
    Session(const Language& language, const CheckOptions& options, bool lasts);

    /// The first of the files becomes the result's source. Throws UnreadableFile for one that cannot be read.
    std::shared_ptr<Run> check(std::vector<KnownFile*> named, const CheckOptions& options);
    /// Gives the file a text of the host's or, without one, that of the loader again.
    KnownFile& give(const std::string& name, std::optional<Source> text);
    void forget(const KnownFile& file);

    [[nodiscard]] Catalogue& catalogue() const { return *catalogue_; }
    [[nodiscard]] const CheckOptions& options() const { return model_.options; }
    /// Null if nothing is kept.
    [[nodiscard]] Linker* linker() const { return linker_.get(); }

private:
    /// False if a prelude does not parse.
    bool link(std::span<KnownFile* const> named, const CheckOptions& options);
    bool linkOn(StackGrant stack, std::span<KnownFile* const> named, const CheckOptions& options);
    void startAgain();
    void linkInOrderOfUse(std::vector<KnownFile*>& named, const CheckOptions& options);
    std::shared_ptr<Run> resultFor(const KnownFile& first, std::span<KnownFile* const> named,
                                   const CheckOptions& options);
    [[nodiscard]] Run runOn(const KnownFile& file, const CheckOptions& options) const;

    Run model_;
    std::shared_ptr<Catalogue> catalogue_;
    Linker::Mode mode_;
    std::shared_ptr<Linker> linker_;
    const KnownFile* first_ = nullptr;
    bool isSpent_ = false; ///< The linker has passed a limit.
};

} // namespace agrt
