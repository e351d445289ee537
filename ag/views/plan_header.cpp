#include "ag/model/wording.hpp"
#include "ag/primitives/table.hpp"
#include "ag/views/cpp_names.hpp"
#include "ag/views/header.hpp"

#include <agrt/api/views.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace ag::views {

namespace {

using Direction = Attribute::Direction;

/// The names of its first few symbols, which stay the same when another alternative is added.
void addFirstWords(const Spec& spec, const std::vector<Symbol>& symbols, std::vector<std::string>& words) {
    constexpr std::size_t maxWords = 3;
    for (const Symbol& symbol : symbols) {
        if (words.size() == maxWords) return;
        if (symbol.form == Symbol::Form::nonterminal) words.push_back(spec.nonterminals[symbol.nonterminal].name);
        if (symbol.form == Symbol::Form::tokens) words.push_back(spec.tokens[symbol.tokens.front()].name);
        addFirstWords(spec, symbol.parts, words);
    }
}

bool hasTypeVariables(const Spec& spec) {
    bool found = false;
    forEachTermOf(spec, [&](const Term& term) {
        found |=
            term.op == Term::Op::builtin && (infoOf(term.primitive).makesVariable || infoOf(term.primitive).infers);
    });
    return found;
}

class Planner {
public:
    explicit Planner(const Spec& spec) : spec_(spec), own_("::" + spec.name + "_views::") {}

    Header run() && {
        header_.language = spec_.name;
        planEnums();
        CppNames spaces = members({"Entry", "Token", "Scope", "declaration"});
        for (const Namespace& space : spec_.namespaces) spaces_.push_back(spaces(space.name));
        for (const Nonterminal& nonterminal : spec_.nonterminals) nonterminals_.push_back(topLevel_(nonterminal.name));
        header_.start = nonterminals_.front();
        planTypes();
        planNames();
        planInputs();
        for (std::size_t i = 0; i < spec_.nonterminals.size(); ++i)
            planNonterminal(spec_.nonterminals[i], nonterminals_[i]);
        return std::move(header_);
    }

private:
    CppNames scope(std::set<std::string> taken = {}) { return {header_.mayBeMacros, std::move(taken)}; }

    /// For the members of a view, and for views, since a class cannot have a member of its own name.
    CppNames members(std::set<std::string> taken = {}) {
        taken.insert({"admits", "as", "caseIndex", "is", "text", "untyped", "visit", "Handlers", "Result"});
        return scope(std::move(taken));
    }

    static std::set<std::string> ofNodes(std::set<std::string> taken) {
        taken.insert({"chainsOut", "enclosing", "inputs", "span"});
        return taken;
    }

    std::string typeOf(const Sort& sort) {
        using Kind = Sort::Kind;
        switch (sort.kind) {
        case Kind::boolean: return "bool";
        case Kind::integer: return "agrt::Integer";
        case Kind::text: return "std::string";
        case Kind::type: return own_ + "types::Type";
        case Kind::scope: return own_ + "names::Scope";
        case Kind::token: return own_ + "names::Token";
        case Kind::entry: return own_ + "names::" + (sort.index != absent ? spaces_[sort.index] : "Entry");
        case Kind::enumeration: return own_ + "enums::" + header_.enums[sort.index].name;
        case Kind::list: return "std::vector<" + typeOf(sort.element()) + ">";
        case Kind::option: return "std::optional<" + typeOf(sort.element()) + ">";
        case Kind::set: return "std::set<" + typeOf(sort.element()) + ">";
        case Kind::map: return fmt::format("std::map<{}>", fmt::join(typesOf(sort.element().inner), ", "));
        case Kind::tuple: return tupleOf(sort);
        case Kind::nothing:
        case Kind::node: break;
        }
        throw std::logic_error("a value of this sort cannot be stored");
    }

    std::vector<std::string> typesOf(const std::vector<Sort>& sorts) {
        std::vector<std::string> types;
        for (const Sort& sort : sorts) types.push_back(typeOf(sort));
        return types;
    }

    std::string tupleOf(const Sort& sort) {
        const std::vector<std::string> types = typesOf(sort.inner);
        if (sort.fields.empty()) return fmt::format("std::tuple<{}>", fmt::join(types, ", "));
        std::string& name = tuples_[{sort.fields, types}];
        if (name.empty()) {
            TupleView tuple{name = tupleNames_(fmt::to_string(fmt::join(sort.fields, "_"))), {}};
            CppNames fields = scope({"Fields", name});
            for (std::size_t i = 0; i < types.size(); ++i) tuple.fields.emplace_back(types[i], fields(sort.fields[i]));
            header_.tuples.push_back(std::move(tuple));
        }
        return own_ + "tuples::" + name;
    }

    static Accessor reading(std::string type, std::string name, std::string_view reader, std::size_t index,
                            std::string_view from = "*this") {
        std::string body = fmt::format("agrt::views::{}<{}>({}, {})", reader, type, from, index);
        return {std::move(type), std::move(name), std::move(body)};
    }

    void planEnums() {
        CppNames enums = scope({"nameOf"});
        for (const Enum& each : spec_.enums) {
            EnumView& view = header_.enums.emplace_back(EnumView{enums(each.name), {}});
            CppNames values = scope();
            for (const std::string& value : each.values) view.values.emplace_back(values(value), value);
        }
    }

    void planTypes() {
        std::vector<View>& views = header_.types.views;
        views.push_back({.name = "Type", .base = header_.types.root, .admits = "true", .isMadeFromCase = true});
        CppNames constructors = members({"Type", "Variable", "isError"});
        for (int index = 0; const TypeConstructor& type : spec_.types) {
            View view{.name = constructors(type.name), .base = header_.types.root, .caseIndex = index++};
            CppNames parts = members({view.name, "isError"});
            for (const Part& part : type.parts)
                view.accessors.push_back(reading(typeOf(part.sort), parts(part.name), "part", view.accessors.size()));
            views.push_back(std::move(view));
        }
        if (hasTypeVariables(spec_))
            views.push_back({.name = "Variable",
                             .comment = "A type variable.",
                             .base = header_.types.root,
                             .caseIndex = agrt::views::variableCase});
        for (const View& view : std::span(views).subspan(1))
            views.front().cases.push_back(own_ + "types::" + view.name);
    }

    void planNames() {
        const auto attributeOf = [&](CppNames& names, int index) {
            const EntryAttribute& attribute = spec_.entryAttributes[index];
            return reading(typeOf(attribute.sort), names(attribute.name), "entryAttribute", index);
        };
        std::vector<View>& views = header_.names.views;
        views.push_back({.name = "Entry", .base = header_.names.root, .admits = "true", .isMadeFromCase = true});
        CppNames ofAny = members({"Entry", "declaration"});
        std::set<int> seen;
        for (int index = 0; const Namespace& space : spec_.namespaces) {
            View view{.name = spaces_[index], .base = header_.names.root, .caseIndex = index};
            CppNames ofOne = members({view.name, "declaration"});
            for (const int attribute : space.attributes) {
                view.accessors.push_back(attributeOf(ofOne, attribute));
                if (seen.insert(attribute).second) views.front().accessors.push_back(attributeOf(ofAny, attribute));
            }
            views.front().cases.push_back(own_ + "names::" + view.name);
            views.push_back(std::move(view));
            ++index;
        }
    }

    void planInputs() {
        View inputs{.name = "Inputs", .comment = "The inh and chain values that came into a node."};
        View outputs{.name = "ChainsOut", .comment = "The chain values that went out of a node."};
        CppNames names = scope({"Inputs", "ChainsOut", "viewed"});
        for (const Direction direction : {Direction::inherited, Direction::chain})
            for (const Attribute& attribute : spec_.attributes) {
                if (attribute.direction != direction) continue;
                const std::string type = typeOf(attribute.sort);
                const std::string name = names(attribute.name);
                inputs.accessors.push_back(reading(type, name, "input", inputs.accessors.size(), "viewed"));
                if (attribute.isChain())
                    outputs.accessors.push_back(reading(type, name, "chainOut", outputs.accessors.size(), "viewed"));
            }
        View any{.name = "Node", .base = header_.nodes.root, .admits = "true"};
        any.accessors = {{own_ + "Inputs", "inputs", "{untyped()}"}, {own_ + "ChainsOut", "chainsOut", "{untyped()}"}};
        header_.nodes.views = {inputs, outputs, any};
    }

    std::vector<Accessor> occurrencesOf(const Production& production, CppNames names) {
        std::vector<Accessor> accessors;
        for (const Occurrence& each : production.occurrences) {
            std::string type = own_ + (each.nonterminal != absent ? nonterminals_[each.nonterminal] : "names::Token");
            if (each.count == Occurrence::Count::optional) type = "std::optional<" + type + ">";
            if (each.count == Occurrence::Count::many) type = "std::vector<" + type + ">";
            accessors.push_back(reading(type, names(each.name), "occurrence", accessors.size()));
        }
        return accessors;
    }

    std::string caseNameOf(const Production& production) {
        std::vector<std::string> words;
        if (production.label.empty()) addFirstWords(spec_, production.items, words);
        if (words.empty()) words = {production.label.empty() ? "empty" : production.label};
        return topLevel_(fmt::format("{}_{}", spec_.nonterminals[production.nonterminal].name, fmt::join(words, "_")));
    }

    void planNonterminal(const Nonterminal& nonterminal, const std::string& name) {
        std::vector<View>& views = header_.nodes.views;
        const bool isAlone = nonterminal.productions.size() == 1;
        std::vector<std::string> caseNames;
        if (!isAlone)
            for (const int index : nonterminal.productions) caseNames.push_back(caseNameOf(spec_.productions[index]));
        View shared{.name = isAlone ? name : topLevel_(nonterminal.name + "_attributes"), .base = own_ + "Node"};
        std::set<std::string> taken = ofNodes({name, shared.name});
        taken.insert(caseNames.begin(), caseNames.end());
        CppNames names = members(std::move(taken));
        for (const int index : nonterminal.attributes) {
            const Attribute& attribute = spec_.attributes[index];
            shared.accessors.push_back(
                reading(typeOf(attribute.sort), names(attribute.name), "attribute", shared.accessors.size()));
        }
        if (isAlone) {
            const Production& production = spec_.productions[*(shared.caseIndex = nonterminal.productions.front())];
            shared.comment = headingOf(spec_, production);
            shared.cases = {own_ + name};
            std::ranges::move(occurrencesOf(production, names), std::back_inserter(shared.accessors));
            return views.push_back(std::move(shared));
        }
        shared.admits =
            fmt::format("view.untyped().production().nonterminal == {}", &nonterminal - spec_.nonterminals.data());
        View general{.name = name, .base = own_ + shared.name, .isMadeFromCase = true};
        for (const std::string& each : caseNames) general.cases.push_back(own_ + each);
        views.insert(views.end(), {shared, general});
        for (std::size_t i = 0; const int index : nonterminal.productions)
            views.push_back({.name = caseNames[i++],
                             .comment = headingOf(spec_, spec_.productions[index]),
                             .base = general.base,
                             .caseIndex = index,
                             .accessors = occurrencesOf(spec_.productions[index], names)});
    }

    const Spec& spec_;
    std::string own_; ///< A name of the spec may hide any other, so the header's own are written in full.
    Header header_;
    CppNames topLevel_ =
        members(ofNodes({"ChainsOut", "Inputs", "Node", "enums", "names", "root", "roots", "tuples", "types"}));
    CppNames tupleNames_ = scope({"Fields"});
    std::vector<std::string> spaces_;
    std::vector<std::string> nonterminals_;
    std::map<std::pair<std::vector<std::string>, std::vector<std::string>>, std::string> tuples_;
};

} // namespace

Header planHeader(const Spec& spec) { return Planner(spec).run(); }

} // namespace ag::views
