#include "ag/lsp/spec_names.hpp"

#include "ag/lsp/definitions.hpp"
#include "ag/parse/lexeme.hpp"
#include "ag/parse/parse.hpp"
#include "ag/primitives/table.hpp"

#include <agrt/lsp/words.hpp>

#include <map>

namespace ag::lsp {

namespace {

using namespace agrt::lsp;

/// `E` for `E1`.
std::string_view stemOf(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); }

bool comesFirst(const Mention& a, const Mention& b) { return a.where.span.begin < b.where.span.begin; }

} // namespace

SpecNames::SpecNames(const agrt::Source& source, const std::vector<std::filesystem::path>& libraryFolders) {
    agrt::Diagnostics reportedElsewhere;
    composed_ = composeSpec(source, libraryFolders, reportedElsewhere);
    // Composition drops the tests and the left sides of `|=`.
    for (const auto& file : composed_.sources) {
        std::vector<Mention> own = mentionsIn(parseSpec(*file, reportedElsewhere));
        std::ranges::stable_sort(own, comesFirst);
        own.erase(std::ranges::unique(own, {}, &Mention::where).begin(), own.end());
        std::ranges::move(own, std::back_inserter(mentions_));
    }
}

const Mention* SpecNames::find(agrt::Location where) const {
    const auto found = std::ranges::find_if(mentions_, [&](const Mention& each) {
        return each.where.source == where.source && each.where.span.covers(where.span);
    });
    return found != mentions_.end() ? &*found : nullptr;
}

const Mention* SpecNames::at(std::uint32_t offset) const { return find({&source(), {offset, offset}}); }

std::vector<const Mention*> SpecNames::declarationsOf(const Mention& mention) const {
    if (mention.declares() && !mention.isHeading()) return {&mention};
    std::vector<const Mention*> found;
    if (mention.declares()) {
        for (const Mention& other : mentions_)
            if (other.kind == mention.kind && other.isHeading() && other.where.text() == mention.where.text() &&
                (mention.kind != "method" || &other == &mention))
                found.push_back(&other);
        return found;
    }
    for (const agrt::Location where : findDefinitions(composed_.spec, mention.where)) {
        const Mention* const next = find(where);
        if (next == &mention) return {next};
        // Only a symbol of the same alternative leads further, and it stands before the rules.
        if (next != nullptr && !next->declares() && !comesFirst(*next, mention)) return {next};
        for (const Mention* each : next != nullptr ? declarationsOf(*next) : std::vector<const Mention*>())
            if (std::ranges::count(found, each) == 0) found.push_back(each);
    }
    return found;
}

std::vector<const Mention*> SpecNames::mentionsLike(const Mention& mention) const {
    const std::vector<const Mention*> declarations = declarationsOf(mention);
    std::vector<const Mention*> found;
    for (const Mention& other : mentions_)
        if (stemOf(other.where.text()) == stemOf(mention.where.text()))
            if (const auto own = declarationsOf(other); std::ranges::find_first_of(own, declarations) != own.end())
                found.push_back(&other);
    return found;
}

std::vector<Heading> SpecNames::outline(bool withImports) const {
    std::vector<Heading> headings;
    int outer = -1;
    for (const Mention& each : mentions_) {
        if (!each.isHeading() || (!withImports && each.where.source != &source())) continue;
        if (!each.isInner) outer = static_cast<int>(headings.size());
        headings.push_back({std::string(each.where.text()), each.kind, each.detail, each.where,
                            each.isInner && each.kind != "method" ? each.where.span : each.item,
                            each.isInner ? outer : -1});
    }
    return headings;
}

// A name is coloured by what its spelling is declared as, which spares a search for each.
std::vector<Colour> SpecNames::colours(agrt::Span within) const {
    std::map<std::string_view, Kind> kinds;
    for (const Mention& each : mentions_)
        if (each.isHeading() && each.kind != "field" && each.kind != "method")
            kinds.emplace(each.where.text(), each.kind);
    std::vector<Colour> colours;
    for (const Mention& each : mentions_) {
        if (each.where.source != &source() || !within.covers(each.where.span)) continue;
        const std::string_view name = each.where.text();
        auto known = kinds.find(name);
        if (known == kinds.end()) known = kinds.find(stemOf(name));
        const bool isCall = source().text().substr(each.where.span.end).starts_with('(');
        const Kind kind = each.declares()        ? each.kind
                          : each.isMember        ? "field"
                          : known != kinds.end() ? known->second
                          : isCall               ? "function"
                                                 : "variable";
        colours.push_back({each.where.span, kind, each.declares()});
    }
    return colours;
}

std::vector<Fold> SpecNames::folds() const {
    std::vector<Fold> folds;
    for (const Mention& each : mentions_)
        if (each.where.source == &source() && (folds.empty() || folds.back().span != each.item))
            folds.push_back({each.item});
    return folds;
}

std::vector<Suggestion> SpecNames::suggestions(std::uint32_t offset) const {
    const std::string_view text = source().text();
    while (offset > 0 && parse::isWordCharacter(text[offset - 1])) --offset;
    const bool isMember = text.substr(0, offset).ends_with('.');
    // The rule that is being typed may not parse, so its item is known by what comes before it.
    agrt::Span item;
    for (const Mention& each : mentions_)
        if (each.where.source == &source() && each.where.span.end <= offset) item = each.item;

    std::map<std::string_view, Suggestion> found;
    const auto offer = [&](std::string_view name, Kind kind, const std::string& detail) {
        found.try_emplace(name, Suggestion{std::string(name), kind, detail});
    };
    for (const Mention& each : mentions_)
        if (each.isHeading() && each.kind != "method" && (each.kind == "field") == isMember)
            offer(each.where.text(), each.kind, each.detail);
    if (isMember) offer("text", "field", "text: Text");
    for (const PrimitiveInfo& function : allPrimitives())
        if (!isMember && function.isFunction) offer(function.spelling(), "function", "");
    for (const Mention& each : mentions_)
        if (!isMember && !each.isMember && each.where.source == &source() && each.item == item &&
            each.where.span.end < offset)
            offer(each.where.text(), "variable", "");
    std::vector<Suggestion> suggestions;
    for (auto& [name, suggestion] : found) suggestions.push_back(std::move(suggestion));
    return suggestions;
}

} // namespace ag::lsp
