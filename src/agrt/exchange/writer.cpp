#include <agrt/exchange/writer.hpp>

#include <agrt/check/check.hpp>
#include <agrt/exchange/catalogue.hpp>

namespace agrt::exchange {

std::string exportProgram(Check& check, const Identities& identities, const std::string& name) {
    std::vector<EntryRecord*> topLevel;
    for (const ScopeRecord* scope : check.scopes.topLevel())
        for (EntryRecord* entry = scope->first; entry != nullptr; entry = entry->next)
            if (!entry->predeclared) topLevel.push_back(entry);
    Catalogue catalogue(check.language, identities);
    const Records records = writeRecords(check, topLevel, catalogue);
    // Two importers could settle such a type differently.
    for (const EntryRecord* entry : records.unsettled)
        check.reporter.error(entry->span, "export",
                             "cannot export '" + std::string(check.texts.text(entry->name)) +
                                 "': its type is not fully known");
    // Its importers would silently lack the name.
    if (const EntryRecord* const entry = check.scopes.firstInNamedScopes())
        check.reporter.error(entry->span, "export",
                             "cannot export '" + std::string(check.texts.text(entry->name)) +
                                 "': an interface does not carry the scopes of 'scopeNamed'");
    const std::string body = catalogue.bytes() + records.bytes;
    const Module module{name.empty() ? moduleNameOf(check.source->name()) : name, checksumOf(body)};
    // A build that imports all its interfaces gives a program its own last version.
    Modules others = identities.modules;
    std::erase_if(others, [&](const Module& each) { return each.name == module.name; });
    return fileOf(check.language, {module, std::move(others)}, body);
}

} // namespace agrt::exchange
