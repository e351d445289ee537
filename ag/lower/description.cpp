#include "ag/lower/moves.hpp"
#include "ag/lower/parts.hpp"
#include "ag/model/wording.hpp"
#include "ag/primitives/table.hpp"

#include <algorithm>

namespace ag::lower {

namespace {

using Direction = Attribute::Direction;

bool holdsEntry(const Sort& sort) {
    return sort.kind == Sort::Kind::entry || std::ranges::any_of(sort.inner, holdsEntry);
}

bool storesEntries(const Spec& spec) {
    const auto any = [](const auto& fields) {
        return std::ranges::any_of(fields, [](const auto& field) { return holdsEntry(field.sort); });
    };
    return any(spec.attributes) || any(spec.entryAttributes) ||
           std::ranges::any_of(spec.types, [&](const TypeConstructor& type) { return any(type.parts); });
}

bool loadsFiles(const Spec& spec) {
    bool found = false;
    forEachTermOf(spec,
                  [&](const Term& term) { found |= term.op == Term::Op::builtin && infoOf(term.primitive).usesFiles; });
    return found;
}

class Description {
public:
    explicit Description(Shared& shared) : shared_(shared), spec_(shared.spec), tables_(shared.tables) {}

    agrt::Language run(const lexer::Automaton& automaton) {
        const auto all = [&](const auto& items) {
            return tables_.keepRows(items, [&](const auto& each) { return describe(each); });
        };
        return {.name = describe(spec_.name),
                .lexicon = &tables_.keep(lexer::LexiconView(*tables_.keep(automaton)))->lexicon(),
                .tokens = all(spec_.tokens),
                .classification = classification(),
                .nonterminals = all(spec_.nonterminals),
                .productions = all(spec_.productions),
                .synthesized = attributes(Direction::synthesized),
                .inherited = attributes(Direction::inherited),
                .chains = attributes(Direction::chain),
                .types = all(spec_.types),
                .namespaces = all(spec_.namespaces),
                .entryAttributes = fields(spec_.entryAttributes),
                .collected = collected(),
                .externs = externs(),
                .patterns = all(spec_.patterns),
                .texts = all(shared_.texts),
                .preludes = all(spec_.preludes),
                .storesEntries = storesEntries(spec_),
                .loadsFiles = loadsFiles(spec_),
                .hasExactChecker = false,
                .makeCheck = nullptr};
    }

private:
    std::string_view describe(const std::string& text) { return tables_.keepText(text); }

    agrt::Classification classification() {
        if (spec_.classified == absent) return {};
        return {static_cast<agrt::TokenKind>(spec_.classified), tables_.keepRows(spec_.tokens, [](const Token& token) {
                    return token.classAfter != absent ? static_cast<agrt::TokenKind>(token.classAfter)
                                                      : agrt::endOfFile;
                })};
    }

    template <class Fields>
    std::span<const agrt::FieldInfo> fields(const Fields& fields) {
        return tables_.keepRows(fields, [&](const auto& field) {
            return agrt::FieldInfo{describe(field.name), shared_.describe(field.sort)};
        });
    }

    std::span<const agrt::FieldInfo> attributes(Direction direction) {
        std::vector<Variable> chosen;
        for (const Attribute& attribute : spec_.attributes)
            if (attribute.direction == direction) chosen.push_back({attribute.name, attribute.sort});
        return fields(chosen);
    }

    std::span<const std::uint16_t> collected() {
        std::vector<std::uint16_t> indices;
        for (std::size_t i = 0; i < spec_.entryAttributes.size(); ++i)
            if (spec_.entryAttributes[i].isCollected) indices.push_back(static_cast<std::uint16_t>(i));
        return tables_.keepAll(std::move(indices));
    }

    agrt::PatternInfo describe(const TextPattern& pattern) {
        return {tables_.keepAll(pattern.byteClasses), tables_.keepAll(pattern.transitions),
                tables_.keepAll(pattern.accepts),
                static_cast<std::uint32_t>(pattern.transitions.size() / pattern.accepts.size()),
                static_cast<std::uint32_t>(pattern.start)};
    }

    agrt::TokenInfo describe(const Token& token) {
        const bool isLiteral = token.form == Token::Form::literal;
        const bool hasOneSpelling = isLiteral && token.naming.isPlain() && !spec_.scanning.ignoresCase;
        return {describe(token.name), describe(token.description), isLiteral,
                static_cast<agrt::NameId>(hasOneSpelling && token.isName ? shared_.idOf(token.name) : 0)};
    }

    agrt::NonterminalInfo describe(const Nonterminal& nonterminal) {
        const auto placeAmongSynthesized = [&](int attribute) {
            return static_cast<std::uint16_t>(std::ranges::count(std::span(spec_.attributes).first(attribute),
                                                                 Direction::synthesized, &Attribute::direction));
        };
        return {describe(nonterminal.name), describe(nonterminal.description),
                tables_.keepRows(nonterminal.attributes, placeAmongSynthesized)};
    }

    agrt::ProductionInfo describe(const Production& production) {
        return {static_cast<std::uint16_t>(production.nonterminal), describe(production.label),
                describe(production.items.empty() ? "" : oneLine(production.where.text())),
                tables_.keepRows(production.occurrences, [&](const Occurrence& each) { return describe(each.name); }),
                tables_.keepAll(movesOf(production))};
    }

    agrt::TypeInfo describe(const TypeConstructor& type) {
        return {describe(type.name), type.nominal, tables_.keepRows(type.parts, [&](const Part& part) {
                    return agrt::FieldInfo{describe(part.name), shared_.describe(part.sort), part.lazy, part.late};
                })};
    }

    agrt::NamespaceInfo describe(const Namespace& space) {
        return {describe(space.name), describe(space.description),
                tables_.keepRows(space.attributes, [](int each) { return static_cast<std::uint16_t>(each); }),
                space.overloadedBy, space.redeclared};
    }

    std::span<const agrt::ExternInfo> externs() {
        std::vector<agrt::ExternInfo> rows;
        for (const Function& function : spec_.functions)
            if (function.form == Function::Form::external)
                rows.push_back({describe(function.name),
                                fields(std::span(function.body.variables).first(function.parameterCount)),
                                shared_.describe(function.result)});
        return tables_.keepAll(std::move(rows));
    }

    Shared& shared_;
    const Spec& spec_;
    Tables& tables_;
};

} // namespace

agrt::Language describeLanguage(Shared& shared, const lexer::Automaton& automaton) {
    return Description(shared).run(automaton);
}

} // namespace ag::lower
