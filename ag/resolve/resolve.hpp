#pragma once

#include "ag/model/spec.hpp"
#include "ag/resolve/name_index.hpp"

namespace ag {

/// The Occurrence::nonterminal of a symbol that could not be resolved.
inline constexpr int unresolvedSymbol = -2;

/// A spec with its declarations and grammar resolved, but with no terms yet. It points into the syntax tree.
struct Resolved {
    struct FunctionSource {
        const syntax::Function* written;
        int replaced = absent; ///< What `super` calls.
    };
    struct Enumerator {
        int enumeration;
        int number;
    };

    Spec spec;
    /// The tokens, nonterminals and items of productions are fit to analyse, whatever else is wrong.
    bool grammarIsSound = false;

    const syntax::Spec* written = nullptr;
    // Each of these runs beside the model's list of the same things.
    std::vector<const syntax::Alternative*> writtenProductions;
    std::vector<const syntax::Attribute*> writtenAttributes;
    std::vector<const syntax::Type*> writtenTypes;
    std::vector<const syntax::Namespace*> writtenNamespaces;
    std::vector<std::vector<const syntax::Field*>> writtenEntryAttributes; ///< By namespace.
    std::vector<FunctionSource> writtenFunctions;

    std::vector<Enumerator> enumerators;
    std::vector<Sort> partSorts;
    std::map<int, Sort> aliases; ///< By `sort` declaration. One that is being resolved is open.

    NameIndex aliasNames{"sort"};
    NameIndex attributeNames{"attribute"};
    NameIndex entryAttributeNames{"entry attribute"};
    NameIndex enumNames{"sort"};
    NameIndex enumeratorNames{"enum value"}; ///< Into `enumerators`.
    NameIndex functionNames{"function"};
    NameIndex namespaceNames{"namespace"};
    NameIndex partNames{"part"}; ///< Into `partSorts`.
    NameIndex typeNames{"type"};
};

/// Takes a composed spec, which must outlive the result.
Resolved resolve(const syntax::Spec& written, agrt::Diagnostics& diagnostics);

} // namespace ag
