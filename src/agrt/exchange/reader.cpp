#include <agrt/exchange/reader.hpp>

#include <agrt/check/check.hpp>
#include <agrt/exchange/record_reader.hpp>

namespace agrt::exchange {

void importAll(Check& check, Identities& identities, std::span<const Interface> files) {
    std::vector<ByteReader> readers;
    std::vector<Heading> headings;
    for (const Interface& file : files) headings.push_back(readHeading(readers.emplace_back(file), check.language));
    refuseStale(files, headings);

    // An entry can arrive inside a value first, and from the file that declares it later.
    ScopeRecord& noScope = recordOf(check.scopes.newDetached(false));
    std::vector<std::vector<EntryRecord*>> topLevel;
    // A module that is imported twice counts where it stands last, since it may hide what stands between.
    std::map<const EntryRecord*, std::size_t> lastFile;
    for (std::size_t i = 0; i < files.size(); ++i) {
        identities.modules.merge(headings[i].madeAgainst);
        topLevel.push_back(readRecords(check, identities, readers[i], headings[i].module, noScope));
        for (const EntryRecord* entry : topLevel.back()) lastFile[entry] = i;
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
        for (EntryRecord* entry : topLevel[i]) {
            if (entry->scope != &noScope || lastFile[entry] != i) continue;
            check.scopes.add(recordOf(check.scopes.root()), *entry);
            if (const auto rival = lastFile.find(check.scopes.rivalOf(*entry)); rival != lastFile.end())
                readers[i].refuse("it declares " + inQuotes(check.texts.text(entry->name)) + ", and so does '" +
                                  files[rival->second].name + "'");
        }
    }
}

} // namespace agrt::exchange
