#include "ag/lsp/definitions.hpp"

#include "ag/parse/lexeme.hpp"

#include <algorithm>
#include <cctype>

namespace ag::lsp {

namespace {

using agrt::Location;
using syntax::Phrase;
using Places = std::vector<Location>;

Location identifierAround(Location cursor) {
    const std::string_view text = cursor.source->text();
    while (cursor.span.begin > 0 && parse::isWordCharacter(text[cursor.span.begin - 1])) --cursor.span.begin;
    while (cursor.span.end < text.size() && parse::isWordCharacter(text[cursor.span.end])) ++cursor.span.end;
    return cursor;
}

/// Each method gives the declarations of one kind that have the word's name.
class Finder {
public:
    Finder(const syntax::Spec& spec, Location word) : spec_(spec), word_(word), name_(word.text()) {}

    [[nodiscard]] Places find() const {
        const std::string_view before = word_.source->text().substr(0, word_.span.begin);
        if (before.ends_with('.')) return members();
        if (before.ends_with('@')) return labels();
        const bool isCall = word_.source->text().substr(word_.span.end).starts_with('(');
        for (const auto kind : {isCall ? &Finder::functions : &Finder::locals, &Finder::constants, &Finder::symbols,
                                &Finder::namespacesAndEnums, &Finder::functions, &Finder::members})
            if (Places found = (this->*kind)(); !found.empty()) return found;
        return {};
    }

private:
    void consider(Places& found, const syntax::Word& word) const {
        if (word.text == name_ && word.where.source != nullptr) found.push_back(word.where);
    }

    template <class Item>
    void consider(Places& found, const std::vector<Item>& items) const {
        for (const Item& item : items) consider(found, item.name);
    }

    [[nodiscard]] bool holdsWord(Location where) const {
        return where.source == word_.source && where.span.covers(word_.span);
    }

    [[nodiscard]] Places functions() const {
        Places found;
        consider(found, spec_.functions);
        return found;
    }

    [[nodiscard]] Places constants() const {
        Places found;
        consider(found, spec_.types);
        for (const syntax::Enum& each : spec_.enums)
            for (const syntax::Word& value : each.values) consider(found, value);
        return found;
    }

    [[nodiscard]] Places namespacesAndEnums() const {
        Places found;
        consider(found, spec_.namespaces);
        consider(found, spec_.enums);
        consider(found, spec_.sorts);
        return found;
    }

    [[nodiscard]] Places members() const {
        Places found;
        for (const syntax::Attribute& attribute : spec_.attributes) consider(found, attribute.field.name);
        for (const syntax::Namespace& space : spec_.namespaces) consider(found, space.attributes);
        for (const syntax::Type& type : spec_.types) consider(found, type.parts);
        return found;
    }

    [[nodiscard]] Places labels() const {
        Places found;
        for (const syntax::Nonterminal& nonterminal : spec_.nonterminals)
            for (const syntax::Alternative& alternative : nonterminal.alternatives) consider(found, alternative.label);
        return found;
    }

    /// `E1` means `E`, unless there is an `E1`.
    [[nodiscard]] Places symbols() const {
        Places found;
        consider(found, spec_.nonterminals);
        consider(found, spec_.tokens);
        if (!found.empty() || name_.size() < 2 || std::isdigit(static_cast<unsigned char>(name_.back())) == 0)
            return found;
        return Finder(spec_, {word_.source, {word_.span.begin, word_.span.end - 1}}).symbols();
    }

    [[nodiscard]] Places locals() const {
        Places found;
        for (const syntax::Function& function : spec_.functions) {
            if (!holdsWord(function.body.where)) continue;
            consider(found, function.parameters);
            addBinders(found, function.body);
        }
        for (const syntax::Type& type : spec_.types) {
            if (!holdsWord(type.show.where)) continue;
            consider(found, type.parts);
            addBinders(found, type.show);
        }
        for (const syntax::Builtin& builtin : spec_.builtins)
            if (holdsWord(builtin.block.where)) addBinders(found, builtin.block);
        for (const syntax::Nonterminal& nonterminal : spec_.nonterminals)
            for (const syntax::Alternative& alternative : nonterminal.alternatives)
                addLocals(found, alternative, nonterminal.name.text == name_);
        return nearest(found);
    }

    void addLocals(Places& found, const syntax::Alternative& alternative, bool isLeftSide) const {
        std::vector<const Phrase*> blocks{&alternative.block};
        for (const syntax::Refinement& refinement : alternative.refinements) blocks.push_back(&refinement.block);
        if (isLeftSide || std::ranges::none_of(blocks, [&](const Phrase* block) { return holdsWord(block->where); }))
            return;
        for (const syntax::Symbol& symbol : alternative.symbols) addOccurrences(found, symbol);
        for (const Phrase* block : blocks) addBinders(found, *block);
    }

    void addOccurrences(Places& found, const syntax::Symbol& symbol) const {
        if (!symbol.label.text.empty())
            consider(found, symbol.label);
        else if (symbol.form == syntax::Symbol::Form::name)
            consider(found, symbol.word);
        for (const syntax::Symbol& part : symbol.parts) addOccurrences(found, part);
    }

    void addBinders(Places& found, const Phrase& phrase, bool isPattern = false) const {
        using Form = Phrase::Form;
        const bool binds = isPattern && phrase.form == Form::name && phrase.word.text == name_ && constants().empty();
        if (binds || phrase.form == Form::let || phrase.form == Form::letIn || phrase.form == Form::fold)
            consider(found, phrase.word);
        for (std::size_t i = 0; i < phrase.operands.size(); ++i) {
            const bool startsPattern = ((phrase.form == Form::is || phrase.form == Form::match) && i % 2 == 1) ||
                                       (phrase.form == Form::forClause && i + 1 < phrase.operands.size());
            addBinders(found, phrase.operands[i], isPattern || startsPattern);
        }
    }

    /// The last that stands before the word. A comprehension binds after its item, so failing that, the first.
    [[nodiscard]] Places nearest(const Places& places) const {
        if (places.empty()) return {};
        const auto before = std::find_if(places.rbegin(), places.rend(), [&](Location place) {
            return place.source != word_.source || place.span.begin <= word_.span.begin;
        });
        return {before != places.rend() ? *before : places.front()};
    }

    const syntax::Spec& spec_;
    Location word_;
    std::string_view name_;
};

} // namespace

std::vector<Location> findDefinitions(const syntax::Spec& spec, Location cursor) {
    const Location word = identifierAround(cursor);
    return word.span.size() != 0 ? Finder(spec, word).find() : Places{};
}

} // namespace ag::lsp
