#include <agrt/project/shared_names.hpp>

#include <agrt/check/check.hpp>
#include <agrt/types/reach.hpp>

namespace agrt {

namespace {

bool isForgotten(const CheckedFile* file) { return file->state == CheckedFile::State::forgotten; }

/// So far, directly or through others.
bool hasLoaded(const CheckedFile& file, const CheckedFile* wanted) {
    boost::unordered_flat_set<const CheckedFile*> seen;
    for (std::vector<const CheckedFile*> left{&file}; !left.empty();) {
        const auto& loads = left.back()->loads;
        left.pop_back();
        if (std::ranges::find(loads, wanted) != loads.end()) return true;
        std::ranges::copy_if(loads, std::back_inserter(left), [&](auto* each) { return seen.insert(each).second; });
    }
    return false;
}

} // namespace

CheckedFile* SharedNames::author() {
    isBeyondUndoing |= !held_.empty();
    return running_.empty() || isBeyondUndoing ? nullptr : running_.back();
}

void SharedNames::read(const ScopeRecord& scope, int space, NameId name) {
    const Key key{&scope, space, name};
    takeBackLingering(key);
    CheckedFile* const file = author();
    if (file == nullptr) return;
    auto& readers = readers_[key];
    if (readers.empty() || readers.back() != file) readers.push_back(file);
    // What it has loaded comes before it in any run, but several such may come in any order.
    const std::vector<CheckedFile*> others = declarersOf(key, *file);
    if (others.size() != 1 || others[0]->state != CheckedFile::State::done || !hasLoaded(*file, others[0]))
        entangle(*file, others);
}

void SharedNames::declared(EntryRecord& entry) {
    const ScopeRecord& scope = *entry.scope;
    // A scope that is predeclared begins at 0.
    if (!scope.isNamed) return changed(scope.begin != 0 ? Span{scope.begin, scope.begin} : nowhere);
    // A tree leads to all the declarations of a name, but that of a completion is not asked.
    if (check_.observer != nullptr && !check_.find.choicesAt) takeBackLingering({&scope, entry.space, entry.name});
    CheckedFile* const file = author();
    if (file == nullptr) return;
    declarers_.emplace(&entry, file);
    file->sharedEntries.push_back(&entry);
    for (const NameId name : {entry.name, NameId{0}}) {
        const auto found = readers_.find({&scope, entry.space, name});
        if (found == readers_.end()) continue;
        auto& readers = found->second;
        readers.erase(std::remove_if(readers.begin(), readers.end(), isForgotten), readers.end());
        std::vector<CheckedFile*> others;
        std::ranges::remove_copy(readers, std::back_inserter(others), file);
        entangle(*file, others);
    }
    if (!check_.language.namespaces[entry.space].redeclared && entry.name != 0)
        entangle(*file, declarersOf({&scope, entry.space, entry.name}, *file));
}

void SharedNames::changed(Span made) {
    if (running_.empty()) return;
    const Span own = running_.back()->extent;
    isBeyondUndoing |= made.begin < own.begin || made.begin > own.end;
}

// Another file could bind a type variable in it.
void SharedNames::offered(const SortInfo& sort, Word word, const CheckedFile& file) {
    if (!check_.types.hasVariables) return;
    const auto note = [&](Type type) { isBeyondUndoing |= (check_.types.resolve(type).bits & openType) != 0; };
    forEachType(sort, word, note);
    forEachTypeInEntries(check_.language, sort, word, file.extent.begin, note);
}

std::vector<CheckedFile*> SharedNames::declarersOf(Key key, const CheckedFile& file) const {
    const auto [scope, space, name] = key;
    std::vector<CheckedFile*> others;
    for (const EntryRecord* entry = name != 0 ? check_.scopes.newestIn(*scope, space, name) : scope->first;
         entry != nullptr; entry = name != 0 ? entry->shadowed : entry->next) {
        const auto found = declarers_.find(entry);
        if (entry->space != space || found == declarers_.end() || found->second == &file) continue;
        if (others.empty() || others.back() != found->second) others.push_back(found->second);
    }
    return others;
}

void SharedNames::entangle(CheckedFile& file, std::span<CheckedFile* const> others) {
    if (!others.empty()) entangle(file);
    for (CheckedFile* other : others) entangle(*other);
}

void SharedNames::takeBack(std::span<CheckedFile* const> files) {
    std::vector<EntryRecord*> gone;
    for (CheckedFile* file : files) std::ranges::copy(std::exchange(file->sharedEntries, {}), std::back_inserter(gone));
    for (const EntryRecord* entry : gone) declarers_.erase(entry);
    std::erase_if(gone, [&](EntryRecord* entry) {
        const bool canWait = check_.language.namespaces[entry->space].redeclared;
        if (canWait) lingering_[{entry->scope, entry->space, entry->name}].push_back(entry);
        return canWait;
    });
    check_.scopes.takeBack(gone);
}

// All those of the scope go at once.
void SharedNames::takeBackLingering(Key key) {
    if (std::get<NameId>(key) != 0 && !lingering_.contains(key)) return;
    std::vector<EntryRecord*> gone;
    erase_if(lingering_, [&](const auto& each) {
        if (std::get<0>(each.first) != std::get<0>(key)) return false;
        gone.insert(gone.end(), each.second.begin(), each.second.end());
        return true;
    });
    check_.scopes.takeBack(gone);
}

} // namespace agrt
