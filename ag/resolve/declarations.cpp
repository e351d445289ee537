#include "ag/resolve/declarations.hpp"

#include "ag/resolve/sort_algebra.hpp"
#include "ag/resolve/written_sorts.hpp"

#include <fmt/format.h>

namespace ag {
namespace {

using syntax::Word;

bool isWritten(const syntax::Phrase& phrase) { return phrase.form != syntax::Phrase::Form::absent; }

bool agree(const Sort& a, const Sort& b) { return sorts::isBroken(a) || sorts::isBroken(b) || sorts::same(a, b); }

class DeclarationResolver {
public:
    DeclarationResolver(Resolved& resolved, Problems& problems)
        : resolved_(resolved), spec_(resolved.spec), problems_(problems) {}

    void run(const syntax::Spec& written) {
        for (const auto& enumeration : written.enums) addEnum(enumeration);
        addAliases(written.sorts);
        for (const auto& type : written.types) addType(type);
        for (int type = 0; type < sizeOf(spec_.types); ++type) resolveBase(type);
        for (const auto& attribute : written.attributes) addAttribute(attribute);
        for (const auto& space : written.namespaces) addNamespace(space);
        for (const auto& function : written.functions) addFunction(function);
        for (const Word& prelude : written.preludes) spec_.preludes.push_back(prelude.text);
    }

private:
    void refuseBuiltIn(const Word& name, std::initializer_list<std::string_view> builtIn) {
        if (std::ranges::count(builtIn, name.text) > 0)
            problems_.error(name.where, "duplicate-name",
                            fmt::format("'{}' has a built-in meaning here; choose another name", name.text));
    }

    void refuseBuiltInValue(const Word& name) {
        refuseBuiltIn(name, {"true", "false", "none", "some", "typeError", "super", "_"});
    }

    Sort sort(const syntax::Sort& written) { return resolveSort(resolved_, problems_, written); }

    void addAliases(const std::vector<syntax::Field>& aliases) {
        for (int i = 0; const syntax::Field& alias : aliases) {
            for (const auto& [builtIn, kind] : sorts::names) refuseBuiltIn(alias.name, {builtIn});
            if (resolved_.enumNames.isFree(alias.name, problems_)) resolved_.aliasNames.add(alias.name, i, problems_);
            ++i;
        }
        for (int i = 0; i < sizeOf(aliases); ++i) resolveAlias(resolved_, problems_, i, aliases[i].name.where);
    }

    Sort sortWithoutOccurrence(const syntax::Sort& written, std::string_view use) {
        Sort resolved = sort(written);
        if (!sorts::holdsOccurrence(resolved)) return resolved;
        problems_.error(written.where, "sort",
                        fmt::format("a {} cannot be {} its text or its attributes",
                                    sorts::spell(sorts::core(resolved), spec_), use));
        return sorts::broken;
    }

    Sort storedSort(const syntax::Field& field, std::string_view holder) {
        return sortWithoutOccurrence(field.sort, fmt::format("stored in {}; store", holder));
    }

    Sort sortOfPart(const syntax::Field& field, const syntax::Type& type) {
        const Sort own = storedSort(field, "a type");
        if (!field.late) return own;
        if (!type.nominal) problems_.error(field.name.where, "misplaced", "only a nominal type can have a late part");
        if (own.kind == Sort::Kind::option)
            problems_.error(field.sort.where, "sort", "a late part is read as an option, and options do not nest");
        return sorts::optionOf(own);
    }

    /// A Token may travel through the tree, but a Node lasts only as long as its parent's rules.
    Sort sortOfAttribute(const syntax::Field& field) {
        const syntax::Sort* core = &field.sort;
        while (core->form == syntax::Sort::Form::list || core->form == syntax::Sort::Form::option)
            core = &core->element.front();
        return core->name.text == "Token" ? sort(field.sort) : storedSort(field, "an attribute");
    }

    /// Fields of one name share a sort. After a clash nothing is known of it.
    void unite(Sort& shared, const Sort& own, const syntax::Field& field, std::string_view elsewhere) {
        if (agree(shared, own)) return;
        problems_.error(field.sort.where, "sort",
                        fmt::format("'{}' is {} here but {} in another {}; one name has one sort", field.name.text,
                                    sorts::spell(own, spec_), sorts::spell(shared, spec_), elsewhere));
        shared = sorts::broken;
    }

    void addEnum(const syntax::Enum& written) {
        const int index = sizeOf(spec_.enums);
        for (const auto& [builtIn, kind] : sorts::names) refuseBuiltIn(written.name, {builtIn});
        resolved_.enumNames.add(written.name, index, problems_);
        if (written.values.empty())
            problems_.error(written.name.where, "incomplete", "an enum needs at least one value");
        Enum& enumeration = spec_.enums.emplace_back(Enum{written.name.text, {}});
        for (const Word& value : written.values) {
            refuseBuiltInValue(value);
            resolved_.enumeratorNames.add(value, sizeOf(resolved_.enumerators), problems_);
            resolved_.enumerators.push_back({index, sizeOf(enumeration.values)});
            enumeration.values.push_back(value.text);
        }
    }

    void addType(const syntax::Type& written) {
        refuseBuiltInValue(written.name);
        if (!resolved_.enumeratorNames.isFree(written.name, problems_)) return;
        if (!resolved_.typeNames.add(written.name, sizeOf(spec_.types), problems_)) return;
        TypeConstructor& type = spec_.types.emplace_back();
        type.name = written.name.text;
        type.nominal = written.nominal;
        resolved_.writtenTypes.push_back(&written);
        NameIndex ownParts("part");
        for (const syntax::Field& field : written.parts) {
            const Part& part =
                type.parts.emplace_back(Part{field.name.text, sortOfPart(field, written), field.lazy, field.late});
            if (!ownParts.add(field.name, 0, problems_)) continue;
            if (const int known = resolved_.partNames.find(part.name); known != absent) {
                unite(resolved_.partSorts[known], part.sort, field, "type");
            } else {
                resolved_.partNames.add(field.name, sizeOf(resolved_.partSorts), problems_);
                resolved_.partSorts.push_back(part.sort);
            }
        }
    }

    void resolveBase(int index) {
        const syntax::Type& written = *resolved_.writtenTypes[index];
        if (written.base.text.empty()) return;
        const int base = resolved_.typeNames.require(written.base, problems_);
        if (base == absent) return;
        for (int ancestor = base; ancestor != absent; ancestor = spec_.types[ancestor].base)
            if (ancestor == index)
                return problems_.error(written.base.where, "cycle",
                                       fmt::format("the type '{}' extends itself", written.name.text));
        const std::vector<Part>& baseParts = spec_.types[base].parts;
        if (baseParts.size() != written.baseArguments.size())
            return problems_.error(written.base.where, "arity",
                                   fmt::format("'{}' has {}, not {}", written.base.text,
                                               counted(baseParts.size(), "part"), written.baseArguments.size()));
        spec_.types[index].base = base;
        for (std::size_t i = 0; i < baseParts.size(); ++i)
            passToBase(spec_.types[index], written.baseArguments[i], baseParts[i]);
    }

    void passToBase(TypeConstructor& type, const Word& argument, const Part& basePart) {
        const auto part = std::ranges::find(type.parts, argument.text, &Part::name);
        if (part == type.parts.end()) {
            agrt::Spelling spelling(argument.text);
            for (const Part& known : type.parts) spelling.consider(known.name);
            return problems_.misspelt(argument.where, "unknown-name",
                                      fmt::format("'{}' has no part '{}'", type.name, argument.text), spelling);
        }
        const auto spell = [&](const Part& p) {
            return (p.lazy ? "lazy " : p.late ? "late " : "") + sorts::spell(p.sort, spec_);
        };
        const int index = static_cast<int>(part - type.parts.begin());
        if (std::ranges::count(type.baseParts, index) > 0)
            problems_.error(argument.where, "duplicate-name",
                            fmt::format("'{}' already stands for another part of the base", part->name));
        else if (!agree(part->sort, basePart.sort) || part->lazy != basePart.lazy || part->late != basePart.late)
            problems_.error(argument.where, "sort",
                            fmt::format("'{}' is {}, but the base's '{}' is {}", part->name, spell(*part),
                                        basePart.name, spell(basePart)));
        type.baseParts.push_back(index);
    }

    void addAttribute(const syntax::Attribute& written) {
        using Direction = Attribute::Direction;
        const Word& name = written.field.name;
        refuseBuiltIn(name, {"text"});
        if (!resolved_.attributeNames.add(name, sizeOf(spec_.attributes), problems_)) return;
        const Direction direction = written.direction.text == "syn"   ? Direction::synthesized
                                    : written.direction.text == "inh" ? Direction::inherited
                                                                      : Direction::chain;
        spec_.attributes.push_back({name.text, direction, sortOfAttribute(written.field), {}, name.where});
        resolved_.writtenAttributes.push_back(&written);
        if (direction == Direction::synthesized) return;
        if (written.copy) problems_.error(name.where, "misplaced", "only a syn attribute can be marked 'copy'");
        if (!isWritten(written.field.initial))
            problems_.error(name.where, "missing-equation",
                            fmt::format("'{}' needs a value at the root; add '= VALUE'", name.text));
    }

    int entryAttribute(const syntax::Field& field) {
        refuseBuiltIn(field.name, {"text", "hides"});
        const Sort own = storedSort(field, "an entry");
        if (const int known = resolved_.entryAttributeNames.find(field.name.text); known != absent) {
            unite(spec_.entryAttributes[known].sort, own, field, "namespace");
            if (spec_.entryAttributes[known].isCollected != field.collected)
                problems_.error(field.name.where, "sort",
                                fmt::format("'{}' must be collected in all namespaces or in none", field.name.text));
            return known;
        }
        resolved_.entryAttributeNames.add(field.name, sizeOf(spec_.entryAttributes), problems_);
        const int index = sizeOf(spec_.entryAttributes);
        spec_.entryAttributes.push_back({field.name.text, own, field.collected});
        if (!field.collected) return index;
        spec_.entryAttributes.push_back({field.name.text + " is read", sorts::boolean});
        using enum Sort::Kind;
        if (!sorts::isBroken(own) && own.kind != integer && own.kind != boolean && own.kind != list &&
            !sorts::hasKeys(own))
            problems_.error(field.sort.where, "sort", "only an Int, a Bool, a list, a set or a map can be collected");
        return index;
    }

    void addNamespace(const syntax::Namespace& written) {
        if (!resolved_.namespaceNames.add(written.name, sizeOf(spec_.namespaces), problems_)) return;
        Namespace& space = spec_.namespaces.emplace_back();
        space.name = written.name.text;
        space.description = written.description.text.empty() ? "name" : written.description.text;
        space.redeclared = written.redeclared;
        resolved_.writtenNamespaces.push_back(&written);
        auto& fields = resolved_.writtenEntryAttributes.emplace_back();
        NameIndex own("entry attribute");
        for (const syntax::Field& field : written.attributes) {
            if (!own.isFree(field.name, problems_)) continue;
            own.add(field.name, space.attributes.emplace_back(entryAttribute(field)), problems_);
            fields.push_back(&field);
        }
        space.defaults.resize(space.attributes.size());
        if (const int key = own.find(written.overloadedBy.text);
            key != absent && spec_.entryAttributes[key].isCollected)
            problems_.error(written.overloadedBy.where, "misplaced",
                            "a collected attribute cannot tell overloads apart");
        // It stays overloaded after a mistake, so that its look-ups keep their sort.
        if (!written.overloadedBy.text.empty())
            space.overloadedBy = std::max(0, own.require(written.overloadedBy, problems_));
    }

    Function signature(const syntax::Function& written) {
        using Form = syntax::Function::Form;
        Function function;
        function.form = written.form == Form::external ? Function::Form::external
                        : written.form == Form::rule   ? Function::Form::rule
                                                       : Function::Form::function;
        function.isConstant = written.form == Form::constant;
        function.name = written.name.text;
        function.parameterCount = sizeOf(written.parameters);
        const auto passedSort = [&](const syntax::Sort& passed) {
            return written.form == Form::external
                       ? sortWithoutOccurrence(passed, "passed to or from an extern function; pass")
                       : sort(passed);
        };
        if (written.form != Form::rule)
            function.result = function.isConstant ? sorts::open : passedSort(written.result);
        function.where = written.where;
        NameIndex parameters("parameter");
        for (const syntax::Field& parameter : written.parameters) {
            parameters.add(parameter.name, 0, problems_);
            function.body.variables.push_back({parameter.name.text, passedSort(parameter.sort), parameter.name.where});
        }
        return function;
    }

    void addFunction(const syntax::Function& written) {
        Function function = signature(written);
        if (written.refines) return refineFunction(written, std::move(function));
        refuseBuiltInValue(written.name);
        if (resolved_.typeNames.isFree(written.name, problems_) &&
            (!function.isConstant || resolved_.enumeratorNames.isFree(written.name, problems_)))
            resolved_.functionNames.add(written.name, sizeOf(spec_.functions), problems_);
        spec_.functions.push_back(std::move(function));
        resolved_.writtenFunctions.push_back({&written});
    }

    /// The new function takes over the index that calls reach, and the old one moves to the end.
    void refineFunction(const syntax::Function& written, Function function) {
        const int index = resolved_.functionNames.require(written.name, problems_);
        if (index == absent) return;
        Function& old = spec_.functions[index];
        if (!agree(old.result, function.result) ||
            !std::ranges::equal(old.body.variables, function.body.variables, agree, &Variable::sort, &Variable::sort))
            return problems_.error(
                written.name.where, "sort",
                fmt::format("a refinement of '{}' must keep the sorts of its parameters and result", old.name),
                {{resolved_.writtenFunctions[index].written->name.where, "it is defined here"}});
        std::swap(old, function);
        Resolved::FunctionSource source{&written, sizeOf(spec_.functions)};
        std::swap(resolved_.writtenFunctions[index], source);
        spec_.functions.push_back(std::move(function));
        resolved_.writtenFunctions.push_back(source);
    }

    Resolved& resolved_;
    Spec& spec_;
    Problems& problems_;
};

} // namespace

void resolveDeclarations(Resolved& resolved, Problems& problems) {
    DeclarationResolver(resolved, problems).run(*resolved.written);
}

} // namespace ag
