#include "ag/doc/declarations.hpp"

#include "ag/html/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace ag::doc {
namespace {

using Cells = std::vector<std::string>;

std::string code(std::string_view text) { return html::element("code", "", html::escape(text)); }
std::string row(const Cells& cells) { return fmt::format("<tr><td>{}</td></tr>\n", fmt::join(cells, "</td><td>")); }

std::string table(const Cells& headings, const std::string& rows) {
    if (rows.empty()) return "";
    return fmt::format("<table><thead><tr><th>{}</th></tr></thead>\n{}</table>\n", fmt::join(headings, "</th><th>"),
                       rows);
}

std::string fieldText(const syntax::Field& field) {
    const bool hasDefault = field.initial.form != syntax::Phrase::Form::absent;
    return fmt::format("{}{}: {}{}{}",
                       field.lazy        ? "lazy "
                       : field.late      ? "late "
                       : field.collected ? "collect "
                                         : "",
                       field.name.text, field.sort.where.text(), hasDefault ? " = " : "",
                       hasDefault ? field.initial.where.text() : "");
}

std::string fieldsText(const std::vector<syntax::Field>& fields) {
    Cells texts;
    for (const syntax::Field& field : fields) texts.push_back(fieldText(field));
    return fmt::format("{}", fmt::join(texts, ", "));
}

/// What a declaration says besides its name and its pattern.
std::string tokenDetails(const syntax::Token& token) {
    std::string text;
    const auto list = [&](const std::vector<syntax::Symbol>& symbols) {
        for (const syntax::Symbol& symbol : symbols)
            text += ' ' + (symbol.form == syntax::Symbol::Form::literal ? literal(symbol.word.text)
                                                                        : symbolName(symbol.word.text));
    };
    list(token.symbols);
    for (const syntax::Clause& clause : token.clauses) {
        text += ' ' + clause.keyword.text;
        list(clause.symbols);
    }
    return token.mode.text.empty() ? text : text + " (in mode " + symbolName(token.mode.text) + ")";
}

std::string tokenRow(const syntax::Token& token) {
    using Form = syntax::Token::Form;
    const std::string name = token.name.text.empty() ? "" : symbolName(token.name.text);
    const std::string pattern = token.pattern.text + (token.closer.text.empty() ? "" : " … " + token.closer.text);
    const auto meaning = [&](const std::string& text) {
        return row({name, text, (pattern.empty() ? "" : code(pattern)) + tokenDetails(token)});
    };
    switch (token.form) {
    case Form::named:
    case Form::nameClass:
    case Form::subset: return meaning(html::escape(token.description.text));
    case Form::skip:
    case Form::balancedSkip: return meaning("skipped");
    case Form::nestedSkip: return meaning("skipped, and nests");
    case Form::region: return meaning("matched whole, and scanned again");
    case Form::mode: return meaning(token.symbols.empty() ? "a mode" : "a mode that extends");
    case Form::guest: return meaning("in a mode");
    case Form::soft: return meaning("may also be");
    case Form::split: return meaning("may be taken apart");
    case Form::anyCase: return meaning("keywords may be in any case");
    case Form::layout: return meaning("layout");
    case Form::classify: return meaning("gets its class from declarations");
    default: return "";
    }
}

std::string precedenceTable(const Spec& spec) {
    constexpr std::array<const char*, 3> groupings{"to the left", "to the right", "not at all"};
    std::string rows;
    for (int level = 1; level <= std::ssize(spec.levels); ++level) {
        std::string cell;
        for (const Token& token : spec.tokens)
            if (token.precedence == level)
                cell += (token.form == Token::Form::literal ? literal(token.name) : symbolName(token.name)) + " &ensp;";
        for (const Production& production : spec.productions)
            if (production.precedence == level) cell += code(production.where.text()) + " &ensp;";
        if (!cell.empty()) rows += row({cell, groupings.at(static_cast<std::size_t>(spec.levels[level - 1]))});
    }
    return table({"Operators, loosest first", "They group"}, rows);
}

} // namespace

std::string describeTokens(const syntax::Spec& written, const Spec& spec) {
    std::string rows;
    for (const syntax::Token& token : written.tokens) rows += tokenRow(token);
    std::set<std::string> literals;
    for (const Token& token : spec.tokens)
        if (token.form == Token::Form::literal) literals.insert(token.name);
    std::string words;
    for (const std::string& text : literals) words += literal(text) + " &ensp;";
    return table({"Token", "Meaning", "Pattern"}, rows) +
           table({"Keywords and signs"}, words.empty() ? "" : row({words})) + precedenceTable(spec);
}

std::string describeGrammar(const syntax::Spec& written, const Vocabulary& vocabulary) {
    std::string rows;
    for (const syntax::Nonterminal& nonterminal : written.nonterminals) {
        const std::string link = linkedSymbol(nonterminal.name.text, vocabulary);
        for (const syntax::Alternative& alternative : nonterminal.alternatives) {
            const bool isFirst = &alternative == &nonterminal.alternatives.front();
            const std::string& label = alternative.label.text;
            rows += row({isFirst ? link : "", isFirst ? "→" : "|",
                         rightSide(alternative.symbols, Labels::leftOut, vocabulary),
                         fmt::format(R"(<a href="#{}">{}</a>)", anchorOf(nonterminal, alternative),
                                     label.empty() ? "rule" : label)});
        }
    }
    return html::element("table", "grammar", rows);
}

std::string describeTypes(const syntax::Spec& written) {
    std::string rows;
    for (const syntax::Type& type : written.types) {
        const std::string parts = type.parts.empty() ? "" : '(' + fieldsText(type.parts) + ')';
        const std::string base = type.base.text.empty() ? "" : " extends " + type.base.text;
        rows += row({html::element("span", "type", type.name.text) + html::escape(parts + base),
                     type.nominal ? "by declaration" : "by structure", prose(type.comment)});
    }
    std::string enums;
    for (const syntax::Enum& each : written.enums) {
        Cells values;
        for (const syntax::Word& value : each.values) values.push_back(value.text);
        enums += row({each.name.text, fmt::format("{}", fmt::join(values, ", "))});
    }
    std::string sorts;
    for (const syntax::Field& each : written.sorts) sorts += row({each.name.text, code(each.sort.where.text())});
    return table({"Type", "Compared", ""}, rows) + table({"Enum", "Values"}, enums) +
           table({"Sort", "Stands for"}, sorts);
}

std::string describeAttributes(const syntax::Spec& written) {
    std::string rows;
    for (const syntax::Attribute& attribute : written.attributes) {
        const std::string& direction = attribute.direction.text;
        const char* const inward = direction == "inh" ? "down" : "left to right";
        rows += row({code(fieldText(attribute.field)), direction == "syn" ? "up" : inward, prose(attribute.comment)});
    }
    return table({"Attribute", "Flows", ""}, rows);
}

std::string describeNames(const syntax::Spec& written, const Vocabulary& vocabulary) {
    std::string spaces;
    for (const syntax::Namespace& space : written.namespaces) {
        const std::string& key = space.overloadedBy.text;
        spaces += row({code(space.name.text),
                       html::escape(space.description.text) + (key.empty() ? "" : ", overloaded by " + code(key)) +
                           (space.redeclared ? ", which may be declared again" : ""),
                       code(fieldsText(space.attributes))});
    }
    std::string builtins;
    for (const syntax::Builtin& builtin : written.builtins) {
        Cells names;
        Cells equations;
        for (const syntax::Word& name : builtin.names) names.push_back(literal(name.text));
        for (const syntax::Phrase& equation : builtin.block.operands)
            equations.push_back(formula(equation, vocabulary));
        builtins += row({fmt::format("{}", fmt::join(names, ", ")), code(builtin.space.text),
                         fmt::format("{}", fmt::join(equations, "; "))});
    }
    std::string preludes;
    for (const syntax::Word& prelude : written.preludes)
        preludes += row({html::element("pre", "", html::escape(prelude.text))});
    return table({"Namespace", "An entry is", "Its attributes"}, spaces) + table({"Built in", "", ""}, builtins) +
           table({"Declared before every program"}, preludes);
}

std::string describeFunctions(const syntax::Spec& written, const Vocabulary& vocabulary) {
    std::string markup;
    std::set<std::string> seen;
    // A link leads to the newest version, and the older ones follow it.
    std::vector<const syntax::Function*> functions;
    for (const syntax::Function& function : written.functions) {
        const auto older =
            std::ranges::find(functions, function.name.text, [](const auto* each) { return each->name.text; });
        functions.insert(older, &function);
    }
    for (const syntax::Function* function : functions) {
        const bool isNewest = seen.insert(function->name.text).second;
        markup += fmt::format("<div class=\"function\"{}>{}<pre>{}</pre></div>\n",
                              isNewest ? fmt::format(R"( id="fn-{}")", function->name.text) : "",
                              html::element("p", "", isNewest ? prose(function->comment) : "That replaces:"),
                              linkedCode(function->where.text(), vocabulary));
    }
    return markup;
}

} // namespace ag::doc
