#pragma once

#include <agrt/project/joined_text.hpp>

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace agrt {

/// Knows what each file has declared and sought in the scopes of `scopeNamed`, so that its check can be kept or undone.
///
/// A check can be kept if it would go the same in any run. That fails where a name passes between files by chance: if
/// `a` and `b` both declare `p.X`, the error is in whichever comes second, and in neither if it is checked alone. Such
/// files are *entangled*, and are checked again each time.
class SharedNames final : public Sharing {
public:
    /// The last of `running` is the file whose rules run, unless some are `held`.
    SharedNames(Check& check, const std::vector<CheckedFile*>& running, const std::vector<CheckedFile*>& held)
        : check_(check), running_(running), held_(held) {}

    /// Takes the entries of files that have been forgotten out of their scopes.
    void takeBack(std::span<CheckedFile* const> files);

    /// The file's start symbol has this value for those that load it.
    void offered(const SortInfo& sort, Word word, const CheckedFile& file);
    void entangle(CheckedFile& file) {
        if (!std::exchange(file.isEntangled, true)) entangled.push_back(&file);
    }

    std::vector<CheckedFile*> entangled;
    bool isBeyondUndoing = false; ///< A file has changed another's values, or it is not known which file ran.

private:
    using Key = std::tuple<const ScopeRecord*, int, NameId>;

    void read(const ScopeRecord& scope, int space, NameId name) override;
    void declared(EntryRecord& entry) override;
    void changed(Span made) override;

    void takeBackLingering(Key key);
    /// Null if there is none to charge it to.
    CheckedFile* author();
    /// The files other than `file` that have declared it.
    [[nodiscard]] std::vector<CheckedFile*> declarersOf(Key key, const CheckedFile& file) const;
    void entangle(CheckedFile& file, std::span<CheckedFile* const> others);

    Check& check_;
    const std::vector<CheckedFile*>& running_;
    const std::vector<CheckedFile*>& held_;
    boost::unordered_flat_map<Key, boost::container::small_vector<CheckedFile*, 1>> readers_;
    boost::unordered_flat_map<const EntryRecord*, CheckedFile*> declarers_;
    /// Taking an entry out costs as much as its scope holds. One that clashes with nothing can wait until it is sought.
    boost::unordered_flat_map<Key, std::vector<EntryRecord*>> lingering_;
};

} // namespace agrt
