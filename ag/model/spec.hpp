#pragma once

// A spec with its names resolved and its sorts checked: what the later stages read.

#include "ag/model/production.hpp"
#include "ag/model/tokens.hpp"

#include <agrt/values/classification.hpp>

namespace ag {

enum class Associativity { left, right, nonassoc };

struct Nonterminal {
    std::string name;
    std::string description; ///< May be empty.
    std::vector<int> productions;
    std::vector<int> attributes; ///< The syn attributes that it has.
    Location where;
    agrt::Roles roles{};
};

struct Attribute {
    enum class Direction { synthesized, inherited, chain };
    std::string name;
    Direction direction = Direction::synthesized;
    Sort sort;
    std::optional<Body> root; ///< The first value of an inh or chain attribute.
    Location where;

    [[nodiscard]] bool isChain() const { return direction == Direction::chain; }
};

struct Part {
    std::string name; ///< Parts of one name have one sort, in all types.
    Sort sort;
    bool lazy = false;
    bool late = false; ///< Its sort is an option, and it is `none` until a rule completes it.
};

struct TypeConstructor {
    std::string name;
    bool nominal = false;
    std::vector<Part> parts;
    int base = absent;
    std::vector<int> baseParts; ///< For each part of the base, a different one of ours, of equal sort and laziness.
    std::optional<Body> show;   ///< Gives a Text. Its parameters are the parts.
};

struct Enum {
    std::string name;
    std::vector<std::string> values;
};

struct EntryAttribute {
    std::string name;
    Sort sort;
    bool isCollected = false; ///< Then the next one, which no namespace lists, says whether it has been read.
};

/// What an editor is told of an entry, which is the body's one parameter.
struct EditorAspect {
    int aspect = 0; ///< An agrt::EditorAspect.
    Body body;
};

struct Namespace {
    std::string name;
    std::string description;                   ///< "name" unless the spec gives one.
    std::vector<int> attributes;               ///< Indices in Spec::entryAttributes.
    std::vector<std::optional<Body>> defaults; ///< One for each attribute.
    int overloadedBy = absent;                 ///< An index in Spec::entryAttributes.
    bool redeclared = false;
    std::vector<EditorAspect> editor;
};

struct Builtin {
    std::string name;
    int space = 0;
    Body body; ///< A statement that sets every attribute of its one parameter, the Entry.
};

struct Function {
    enum class Form { function, rule, external };
    Form form = Form::function;
    std::string name; ///< A replaced function stays, under the same name, for `super` to call.
    int parameterCount = 0;
    Sort result;
    Body body;
    Location where;
    bool isConstant = false; ///< It has no parameters, and is computed once.
};

/// A regular expression in a rule. See agrt::PatternInfo.
struct TextPattern {
    std::string written;
    std::vector<std::uint8_t> byteClasses;
    std::vector<std::uint32_t> transitions;
    std::vector<std::uint8_t> accepts;
    int start = 0;
};

struct Spec {
    std::string name;
    std::vector<Token> tokens;
    int classified = absent; ///< The token that `classify` names.
    std::vector<Skip> skips;
    Scanning scanning;
    std::vector<Associativity> levels;     ///< Level n is at n - 1.
    std::vector<Nonterminal> nonterminals; ///< The first is the start.
    std::vector<Production> productions;
    std::vector<Attribute> attributes;
    std::vector<TypeConstructor> types;
    std::vector<Enum> enums;
    std::vector<EntryAttribute> entryAttributes;
    std::vector<Namespace> namespaces;
    std::vector<Builtin> builtins;
    std::vector<std::string> preludes;
    std::vector<Function> functions;
    std::vector<TextPattern> patterns;
    const agrt::Source* source = nullptr; ///< The file that was named, rather than imported.
};

/// Visits every term of the spec.
template <class Visit>
void forEachTermOf(const Spec& spec, const Visit& visit) {
    const auto inBody = [&](const std::optional<Body>& body) {
        if (body) forEachTerm(body->term, visit);
    };
    for (const Production& production : spec.productions) forEachTermOf(production, visit);
    for (const Attribute& attribute : spec.attributes) inBody(attribute.root);
    for (const TypeConstructor& type : spec.types) inBody(type.show);
    for (const Namespace& space : spec.namespaces)
        for (const EditorAspect& each : space.editor) forEachTerm(each.body.term, visit);
    for (const Builtin& builtin : spec.builtins) forEachTerm(builtin.body.term, visit);
    for (const Function& function : spec.functions) forEachTerm(function.body.term, visit);
}

} // namespace ag
