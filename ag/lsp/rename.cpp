// Renaming within one spec. Other specs are read from the disk, so a name that they use too is left alone.

#include "ag/lsp/spec_names.hpp"
#include "ag/parse/lexeme.hpp"
#include "ag/parse/parse.hpp"
#include "ag/pipeline.hpp"
#include "ag/testing/files.hpp"

#include <agrt/lsp/words.hpp>

#include <fmt/format.h>

namespace ag::lsp {

namespace {

namespace fs = std::filesystem;
using agrt::lsp::placeName;
using agrt::lsp::RenameRefused;

const Mention& declarationAt(const SpecNames& names, std::uint32_t offset) {
    const Mention* const mention = names.at(offset);
    const auto declarations = mention != nullptr ? names.declarationsOf(*mention) : std::vector<const Mention*>();
    if (declarations.empty()) throw RenameRefused("there is no declared name here");
    return *declarations.front();
}

[[noreturn]] void refuseShared(agrt::Location other) {
    throw RenameRefused(fmt::format("'{}' is also in another file, at {}", other.text(), placeName(other)));
}

/// Its test files, and the specs beside it that import it.
void requireUnusedByOthers(const agrt::Source& spec, std::string_view name) {
    const fs::path path = spec.name();
    std::error_code unreadable;
    for (const fs::directory_entry& file : fs::directory_iterator(path.parent_path(), unreadable)) {
        if (file.path().extension() != ".ag" || file.path() == path || !file.is_regular_file()) continue;
        const agrt::Source source = agrt::Source::read(file.path());
        agrt::Diagnostics ignored;
        const syntax::Spec other = parseSpec(source, ignored);
        const auto isIt = [&](const syntax::Word& import) {
            return fs::path(import.text).filename() == path.filename();
        };
        if (std::ranges::none_of(other.imports, isIt) && testing::specOfTestFile(file.path()) != path) continue;
        for (const Mention& each : mentionsIn(other))
            if (each.where.text().starts_with(name) &&
                each.where.text().find_first_not_of("0123456789", name.size()) == std::string_view::npos)
                refuseShared(each.where);
    }
}

/// Any other use of the new name in reach is taken for a clash, although a spec lets some share a name.
void requireFree(const SpecNames& names, const Mention& declaration, const std::string& name) {
    for (const Mention& each : names.mentions()) {
        const bool isInItem = each.where.source == declaration.where.source && each.item == declaration.item;
        const bool isMember = each.isMember || each.kind == "field";
        if (each.where.text() == name && isMember == (declaration.kind == "field") &&
            (declaration.isHeading() || isInItem))
            throw RenameRefused(fmt::format("'{}' is already in use at {}", name, placeName(each.where)));
    }
}

void requireNoErrors(const agrt::Source& source, const std::vector<fs::path>& libraryFolders, std::string_view excuse) {
    const Analysis analysis = analyse(source, libraryFolders);
    for (const agrt::Diagnostic& each : analysis.diagnostics)
        // A library lacks productions.
        if (each.severity == agrt::Severity::error && each.code != "incomplete")
            throw RenameRefused(fmt::format("{}: {}", excuse, each.message));
}

} // namespace

agrt::Span nameToRename(const SpecNames& names, std::uint32_t offset) {
    const agrt::Location declared = declarationAt(names, offset).where;
    if (declared.source != &names.source()) refuseShared(declared);
    const std::uint32_t begin = names.at(offset)->where.span.begin;
    return {begin, begin + declared.span.size()};
}

std::vector<agrt::Replacement> rename(const SpecNames& names, std::uint32_t offset, const std::string& name,
                                      const std::vector<fs::path>& libraryFolders) {
    const Mention& declaration = declarationAt(names, offset);
    if (!agrt::lsp::startsWord(name) || !std::ranges::all_of(name, parse::isWordCharacter))
        throw RenameRefused(fmt::format("'{}' is not a name", name));
    if (name == declaration.where.text()) return {};
    std::vector<agrt::Replacement> replacements;
    for (const Mention* each : names.mentionsLike(declaration)) {
        if (each->where.source != &names.source()) refuseShared(each->where);
        const std::uint32_t begin = each->where.span.begin;
        replacements.push_back({{&names.source(), {begin, begin + declaration.where.span.size()}}, name});
    }
    if (declaration.isHeading()) requireUnusedByOthers(names.source(), declaration.where.text());
    requireFree(names, declaration, name);
    requireNoErrors(names.source(), libraryFolders, "mend the spec's errors first");
    requireNoErrors({names.source().name(), agrt::lsp::replaced(names.source().text(), replacements)}, libraryFolders,
                    fmt::format("'{}' would cause an error", name));
    return replacements;
}

} // namespace ag::lsp
