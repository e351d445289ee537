#pragma once

// A spec as it is written. Names are still text.

#include <agrt/text/source.hpp>

#include <optional>
#include <string>
#include <vector>

namespace ag::syntax {

using agrt::Location;

/// An identifier, or the decoded contents of a literal, string or pattern. Empty where it is optional and absent.
struct Word {
    std::string text;
    Location where;
};

/// `Type`, `[X]`, `X?`, `(X, Y)`, `{X}` or `{X: Y}`.
struct Sort {
    enum class Form { named, list, option, tuple, braces };
    Form form = Form::named;
    Word name;
    std::vector<Sort> element;
    Location where;
    std::vector<Word> fields{}; ///< The names in a tuple.
};

/// An expression, pattern or statement. Each form lists its word and then its operands.
struct Phrase {
    enum class Form {
        absent,        ///< An optional operand that is not there.
        name,          ///< name. Also `true`, `false`, `none`, `typeError`, `super` and `_`.
        number,        ///< digits
        text,          ///< contents: one plain piece of a string
        string,        ///< ; text pieces and interpolated expressions
        list,          ///< ; items
        tuple,         ///< ; fields
        braces,        ///< ; a list or comprehension, whose items make a set or, if they are pairs, a map
        pair,          ///< ; key, value
        regex,         ///< the pattern, undecoded
        sorted,        ///< ; a value, which must have `sort`
        fold,          ///< name; first value, forClause or condition phrases, next value
        member,        ///< name; object
        call,          ///< name; arguments. Also `zip(...)`, and a constructor pattern.
        index,         ///< ; object, key, scope after `of` or absent
        silentIndex,   ///< The same with `?` after it.
        entries,       ///< namespace; scope
        unary,         ///< operator; operand
        binary,        ///< operator; left, right
        conditional,   ///< ; condition, then, else
        is,            ///< ; value, pattern
        either,        ///< ; patterns
        match,         ///< ; value, then a pattern and a result for each arm
        letIn,         ///< name; value, body
        comprehension, ///< ; item, then forClause or condition phrases
        forClause,     ///< ; names..., source
        error,         ///< code; message, place or absent, then a message and a place for each note, then fixes
        warning,       ///< The same.
        fix,           ///< ; title, edits
        edit,          ///< "replace"; place, text. Or "before" or "after"; text, place. Or "delete"; place

        block,         ///< ; statements. An error, warning or call is a statement too.
        equation,      ///< ; target, value
        afterEquation, ///< ; target, value
        contribution,  ///< ; target, value
        let,           ///< name; value, which may be a scope or a declare
        require,       ///< ; condition, error or absent
        ifElse,        ///< ; condition, block, block or absent
        forEach,       ///< ; forClause, block
        declare,       ///< "hoisted" or empty; name, then what follows `at`, `in`, `of` and `from`, or absent
        scope,         ///< "onward" or empty; list of namespaces, base, reopened scope, then the names after `over`
        complete,      ///< ; part, value
    };
    Form form = Form::absent;
    Word word;
    std::vector<Phrase> operands;
    Location where;
    std::vector<Sort> sort{};
};

struct Symbol {
    enum class Form { name, literal, sequence, choice, optional, star, plus, separated };
    Form form = Form::sequence;
    Word word;
    Word label;                ///< Before `=`.
    std::vector<Symbol> parts; ///< For `separated`: the item and the separator.
    Location where;
};

/// The block of a `refine`, attached to its alternative by composition.
struct Refinement {
    Word nonterminal;
    Word label;
    Phrase block;
};

struct Alternative {
    Word label;
    std::vector<Symbol> symbols;
    std::optional<Symbol> precedence;
    bool avoid = false;
    bool greedy = false; ///< It never gives back what it can take, even if the program then fails.
    Phrase block;
    std::vector<Refinement> refinements; ///< Oldest first.
    Location where;                      ///< The symbols, without the block.
    std::string comment;                 ///< The `//` lines above it, or the one at the end of its last line.
};

struct Nonterminal {
    Word name;
    Word description;
    bool extends = false; ///< `|=`. Composition merges these away.
    std::vector<Alternative> alternatives;
    std::string comment;
};

/// A keyword in the declaration of a token, and what follows it: `push code`, `named lower(text)`, `after id ')'`.
struct Clause {
    Word keyword;
    std::vector<Symbol> symbols;
};

/// A declaration for the scanner. Each form lists what its symbols are.
struct Token {
    enum class Form {
        named,
        skip,
        nestedSkip,
        reserved,
        subset,       ///< The token before `except`.
        balancedSkip, ///< What stands before the brackets.
        region,
        mode,      ///< The base, if any.
        guest,     ///< Tokens that a mode lists.
        soft,      ///< The keywords. Its name is the one after `as`.
        split,     ///< The literals.
        anyCase,   ///< `keywords ignore case`
        layout,    ///< Its tokens. Its pattern is the one after `joining`.
        ofLayout,  ///< One of those.
        nameClass, ///< The token before `after`.
        classify,  ///< Its name is that of the token.
    };
    Form form = Form::named;
    Word name{};
    Word description{};
    Word pattern{}; ///< Undecoded, without the slashes; or a reserved literal; or the opener of a nested comment.
    Word closer{};
    Word mode{}; ///< The one in whose braces it stands.
    std::vector<Symbol> symbols{};
    std::vector<Clause> clauses{};
    std::vector<Token> members{}; ///< Of a mode. The parser moves them to the list that holds the mode.
};

struct Precedence {
    Word associativity;
    std::vector<Symbol> symbols;
};

/// A parameter, a part of a type, or an attribute of entries.
struct Field {
    Word name;
    Sort sort;
    bool lazy = false;
    bool late = false;
    Phrase initial;
    bool collected = false;
};

struct Type {
    Word name;
    bool nominal = false;
    std::vector<Field> parts;
    Word base;
    std::vector<Word> baseArguments;
    Phrase show;
    std::string comment;
};

struct Enum {
    Word name;
    std::vector<Word> values;
};

struct Attribute {
    Word direction; ///< syn, inh or chain
    Field field;
    bool copy = false;
    std::string comment;
};

struct Namespace {
    Word name;
    Word description;
    Word overloadedBy;
    bool redeclared = false;
    std::vector<Field> attributes;
    std::vector<Field> editor; ///< Each `editor NAME = INITIAL;`.
};

struct Builtin {
    std::vector<Word> names;
    Word space;
    Phrase block; ///< The targets of its equations are plain names.
};

struct Function {
    enum class Form { function, rule, external, constant };
    Form form = Form::function;
    bool refines = false; ///< After composition, it replaces the nearest earlier function of its name.
    Word name;
    std::vector<Field> parameters;
    Sort result;
    Phrase body;
    Location where;
    std::string comment;
};

/// What a test expects. Marks are digits, and empty where they are left to the order.
struct Expectation {
    enum class Form { error, warning, note, fix, attribute, resolves };
    Form form = Form::error;
    Word name; ///< A diagnostic's code, or an attribute.
    std::optional<Word> text;
    bool partial = false; ///< `containing`
    Word mark;
    Word declaration; ///< The mark after `resolves to`.
    Word program;     ///< What a fix gives.
    std::vector<Expectation> notes;
    std::vector<Expectation> fixes;
    Location where;
};

/// A test or a directive for tests. Each form lists the fields that it uses.
struct TestItem {
    enum class Form {
        test,       ///< name, start, program, expectations; items: its other files
        group,      ///< name, items
        preamble,   ///< program, or name: the path of a file
        file,       ///< name: the path; program
        together,   ///< nothing
        start,      ///< start
        within,     ///< program
        marks,      ///< words: the opener and the closer
        suite,      ///< name: the path
        base,       ///< name: the file; words: the tests that change
        equivalent, ///< program: the mutant; name: the reason
    };
    Form form = Form::test;
    Word name;
    Word start;
    Word program; ///< Without the backticks.
    std::vector<Word> words;
    std::vector<Expectation> expectations;
    std::vector<TestItem> items;
    Location where;
};

/// One file or, after composition, a file with all that it imports, imports first.
struct Spec {
    Word language;
    Word start; ///< Composition puts that nonterminal first.
    std::vector<Word> imports;
    std::vector<Token> tokens;
    std::vector<Precedence> precedences;
    std::vector<Type> types;
    std::vector<Enum> enums;
    std::vector<Field> sorts;
    std::vector<Attribute> attributes;
    std::vector<Namespace> namespaces;
    std::vector<Builtin> builtins;
    std::vector<Word> preludes;
    std::vector<Function> functions;
    std::vector<Nonterminal> nonterminals;
    std::vector<Refinement> refinements; ///< Composition moves these to their alternatives.
    std::vector<TestItem> tests;         ///< Composition leaves these out.
};

} // namespace ag::syntax
