#include <agrt/exchange/writer.hpp>

#include <agrt/eval/evaluator.hpp>
#include <agrt/exchange/catalogue.hpp>

namespace agrt::exchange {

std::string exportProgram(Evaluator& evaluator, const Identities& identities) {
    std::vector<EntryRecord*> topLevel;
    for (const ScopeRecord* scope : evaluator.scopes.topLevel())
        for (EntryRecord* entry = scope->first; entry != nullptr; entry = entry->next)
            if (!entry->predeclared) topLevel.push_back(entry);
    Catalogue catalogue(evaluator.language, identities);
    const Records records = writeRecords(evaluator, topLevel, catalogue);
    // Two importers could settle such a type differently.
    for (const EntryRecord* entry : records.unsettled)
        evaluator.reporter.error(entry->span, "export",
                                 "cannot export '" + std::string(evaluator.texts.text(entry->name)) +
                                     "': its type is not fully known");
    const std::string body = catalogue.bytes() + records.bytes;
    const std::string& given = evaluator.options.module;
    const Module module{given.empty() ? moduleNameOf(evaluator.source->name()) : given, checksumOf(body)};
    // A build that imports all its interfaces gives a program its own last version.
    Modules others = identities.modules;
    std::erase_if(others, [&](const Module& each) { return each.name == module.name; });
    return fileOf(evaluator.language, {module, std::move(others)}, body);
}

} // namespace agrt::exchange
