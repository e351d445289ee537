#include <agrt/project/catalogue.hpp>

#include <algorithm>
#include <future>

namespace agrt {

Catalogue::Catalogue(std::shared_ptr<Loader> loader) : loader_(loader ? std::move(loader) : filesInMemory({})) {}

KnownFile& Catalogue::named(const std::string& name) { return add(loader_->identify(name)); }

std::vector<KnownFile*> Catalogue::named(const std::vector<std::string>& names, unsigned jobs) {
    // Each costs a call to the system, and no file can be checked before all are known.
    constexpr std::size_t fewestForAThread = 100;
    const std::size_t own = jobs == 1 || names.size() < fewestForAThread ? names.size() : names.size() * 2 / 5;
    const auto identifyOthers = [&] {
        std::vector<FoundFile> found;
        for (const std::string& name : std::span(names).subspan(own)) found.push_back(loader_->identify(name));
        return found;
    };
    auto others = own == names.size() ? std::async(std::launch::deferred, identifyOthers) : std::async(identifyOthers);
    byIdentity_.reserve(names.size());
    byOwnPath_.reserve(names.size());
    std::vector<KnownFile*> files;
    for (const std::string& name : std::span(names).first(own)) files.push_back(&named(name));
    for (FoundFile& found : others.get()) files.push_back(&add(std::move(found)));
    return files;
}

KnownFile& Catalogue::add(FoundFile found) {
    if (const auto known = byIdentity_.find(found.identity); known != byIdentity_.end()) return *known->second;
    KnownFile& file = files_.emplace_back(KnownFile{std::move(found), files_.size()});
    byIdentity_.emplace(file.identity, &file);
    byOwnPath_.emplace(file.path, &file);
    return file;
}

KnownFile* Catalogue::seek(const std::string& plain) {
    if (const auto known = byPath_.find(plain); known != byPath_.end()) return known->second;
    // The system would end the path at a NUL.
    if (auto found = plain.find('\0') == std::string::npos ? loader_->find(plain) : std::nullopt)
        return byPath_[plain] = &add(std::move(*found));
    // An editor's new document, for one.
    const auto given = byOwnPath_.find(plain);
    return given != byOwnPath_.end() && given->second->isGiven ? given->second : nullptr;
}

KnownFile& Catalogue::find(std::string_view path, KnownFile& asker) {
    const std::string plain = plainPath(path);
    if (plain.starts_with('/') || plain == ".." || plain.starts_with("../"))
        throw UnreadableFile("'" + std::string(path) + "' leaves the folders in which files are sought");
    if (KnownFile* const file = seek(plain)) return *file;
    missed_[plain].insert(&asker);
    std::string shown(path);
    std::ranges::replace(shown, '\0', '?');
    throw UnreadableFile("cannot find the file '" + shown + "'");
}

std::vector<KnownFile*> Catalogue::takeSatisfied() {
    std::vector<KnownFile*> askers;
    std::erase_if(missed_, [&](const auto& miss) {
        try {
            if (seek(miss.first) == nullptr) return false;
        } catch (const UnreadableFile&) {
            // They get another message now.
        }
        askers.insert(askers.end(), miss.second.begin(), miss.second.end());
        return true;
    });
    return askers;
}

} // namespace agrt
