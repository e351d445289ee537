#include <agrt/lsp/rename.hpp>

#include <agrt/lex/token_window.hpp>
#include <agrt/lsp/words.hpp>

#include <map>
#include <set>
#include <utility>

namespace agrt::lsp {

namespace {

std::string inQuotes(std::string_view text) { return "'" + std::string(text) + "'"; }

void requireName(const Language& language, const std::string& name) {
    NameTable names;
    const Lexeme token = scanAll(*language.lexicon, name, names).front();
    if (token.span != Span{0, static_cast<std::uint32_t>(name.size())} || token.name == 0 ||
        (language.tokens[token.kind].isLiteral && language.lexicon->traitsOf(token.kind).standsFor == endOfFile))
        throw RenameRefused(inQuotes(name) + " is not a name in this language");
}

/// A use may have been lost in a repair.
void requireSoundSyntax(const Result& result, std::string_view name) {
    for (const Diagnostic& each : result.diagnostics())
        if ((each.code == "syntax" || each.code == "limit") && each.severity == Severity::error &&
            each.where.source != nullptr && containsInAnyCase(each.where.source->text(), name))
            throw RenameRefused("mend the error at " + placeName(each.where) + " first: " + each.message);
}

void requireOwn(const Symbol& symbol) {
    if (!symbol.declaration()) throw RenameRefused(inQuotes(symbol.name()) + " is not declared by this program");
}

/// One place may stand for several entries: a call for overloads, or an import for its own and the one that it takes.
/// They keep one name, so all their places are renamed together.
std::vector<Span> placesToRename(const Examined& all, std::uint32_t offset) {
    const auto here = all.referencesAt(offset);
    const std::string_view old = all.result.locate(here.front().span).text();
    std::map<Symbol, std::vector<Span>> placesOf;
    for (const Reference& each : all.tree.references())
        // A rule may have made up another name at this place, and a rule will make it up anew.
        if (const auto written = all.result.locate(each.span).text();
            written == each.symbol.name() ? equalInAnyCase(written, old)
                                          : each.span.size() != 0 && containsInAnyCase(written, each.symbol.name()) &&
                                                (containsInAnyCase(written, old) || containsInAnyCase(old, written)))
            placesOf[each.symbol].push_back(each.span);

    std::map<std::uint32_t, Span> found;
    for (std::vector<Span> open{here.front().span}; !open.empty();) {
        const Span place = open.back();
        open.pop_back();
        if (!found.emplace(place.begin, place).second) continue;
        for (const Reference& each : all.tree.referencesAt(place.begin)) {
            requireOwn(each.symbol);
            std::ranges::copy(std::exchange(placesOf[each.symbol], {}), std::back_inserter(open));
        }
    }
    std::vector<Span> places;
    for (const auto& [begin, place] : found) places.push_back(place);
    return places;
}

/// Compares the program as it is with the program as it would be.
class Comparison {
public:
    Comparison(std::span<const Replacement> replacements, std::string_view old, std::string_view name)
        : old_(old), name_(name) {
        for (const Replacement& each : replacements) byFile_[each.where.source->name()].push_back(each);
    }

    [[nodiscard]] std::vector<Source> editedFiles() const {
        std::vector<Source> files;
        for (const auto& [name, own] : byFile_)
            files.emplace_back(name, replaced(own.front().where.source->text(), own));
        return files;
    }

    void requireSame(const Result& before, const Result& after) {
        std::set<std::pair<Spot, std::string>> known;
        for (const Diagnostic& each : before.diagnostics()) known.emplace(spotAfter(each.where), each.code);
        for (const Diagnostic& each : after.diagnostics())
            if (each.severity == Severity::error && !known.contains({spotOf(each.where), each.code}))
                throw RenameRefused(inQuotes(name_) + " would cause an error" +
                                    (each.where.source != nullptr ? " at " + placeName(each.where) : "") + ": " +
                                    each.message);

        const auto was = meanings(before, [&](Location where) { return spotAfter(where); });
        const auto is = meanings(after, spotOf);
        for (const auto& [one, other] : {std::pair(&was, &is), std::pair(&is, &was)})
            for (const auto& [spot, meaning] : *one)
                if (const auto same = other->find(spot);
                    same == other->end() || same->second.entries != meaning.entries)
                    throw RenameRefused(inQuotes(name_) + " would change what the name at " + placeName(meaning.where) +
                                        " means");
    }

private:
    /// A file and an offset in it.
    using Spot = std::pair<std::string_view, std::uint32_t>;
    struct Meaning {
        Location where;
        std::set<std::pair<std::string_view, Spot>> entries{}; ///< The namespace and declaration of each.
    };

    static Spot spotOf(Location where) {
        return {where.source != nullptr ? std::string_view(where.source->name()) : "", where.span.begin};
    }

    [[nodiscard]] Spot spotAfter(Location where) const {
        Spot spot = spotOf(where);
        if (const auto own = byFile_.find(spot.first); own != byFile_.end())
            spot.second = shifted(spot.second, own->second);
        return spot;
    }

    /// Of each place with the old name or the new one, since no other look-up can tell the difference.
    template <class SpotFor>
    [[nodiscard]] std::map<Spot, Meaning> meanings(const Result& result, const SpotFor& spotFor) const {
        std::map<Spot, Meaning> found;
        for (const Reference& each : result.tree().references()) {
            const Location where = result.locate(each.span);
            if (!equalInAnyCase(where.text(), old_) && !equalInAnyCase(where.text(), name_)) continue;
            const auto declared = each.symbol.declaration();
            found.try_emplace(spotFor(where), Meaning{where})
                .first->second.entries.emplace(each.symbol.space().name,
                                               declared ? spotFor(result.locate(*declared)) : Spot{});
        }
        return found;
    }

    std::string_view old_;
    std::string_view name_;
    std::map<std::string, std::vector<Replacement>, std::less<>> byFile_;
};

} // namespace

Span nameToRename(const Examined& examined, std::uint32_t offset) {
    const auto here = examined.referencesAt(offset);
    if (here.empty()) throw RenameRefused("there is no declared name here");
    for (const Reference& each : here) requireOwn(each.symbol);
    return examined.inDocument(here.front().span);
}

std::vector<Replacement> rename(Program& program, const Source& document, const Examined& all, std::uint32_t offset,
                                const std::string& name) {
    const std::string old(document.text(nameToRename(all, offset)));
    requireName(all.language, name);
    requireSoundSyntax(all.result, old);
    std::vector<Replacement> replacements;
    for (const Span place : placesToRename(all, offset)) replacements.push_back({all.result.locate(place), name});

    Comparison comparison(replacements, old, name);
    comparison.requireSame(all.result, program.checkAllWith(document, {old, name}, comparison.editedFiles()));
    return replacements;
}

} // namespace agrt::lsp
