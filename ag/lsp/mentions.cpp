#include "ag/lsp/mentions.hpp"

#include "ag/model/wording.hpp"
#include "ag/parse/lexeme.hpp"

#include <fmt/ranges.h>

namespace ag::lsp {

namespace {

using agrt::lsp::Kind;
using syntax::Phrase;
using syntax::Word;

std::string describe(const syntax::Field& field) {
    return field.name.text + ": " + (field.sort.where.source != nullptr ? oneLine(field.sort.where.text()) : "?");
}

std::string inParentheses(const std::vector<syntax::Field>& fields) {
    std::vector<std::string> all;
    for (const syntax::Field& field : fields) all.push_back(describe(field));
    return fmt::format("({})", fmt::join(all, ", "));
}

class Collector {
public:
    std::vector<Mention> run(const syntax::Spec& spec) && {
        use(spec.start);
        endItem();
        each(spec.tokens, spec.precedences, spec.types, spec.enums, spec.sorts, spec.attributes, spec.namespaces,
             spec.builtins, spec.functions, spec.nonterminals, spec.refinements, spec.tests);
        return std::move(mentions_);
    }

private:
    template <class... Lists>
    void each(const Lists&... lists) {
        const auto inList = [&](const auto& list) {
            for (const auto& item : list) {
                add(item);
                endItem();
            }
        };
        (inList(lists), ...);
    }

    void endItem() {
        for (Mention& mention : std::span(mentions_).subspan(firstOfItem_)) mention.item = mention.where.span;
        for (Mention& mention : std::span(mentions_).subspan(firstOfItem_))
            if (mention.where.source == extent_.source) mention.item = extent_.span;
        firstOfItem_ = mentions_.size();
        extent_ = {};
    }

    void extend(agrt::Location where) {
        if (extent_.source == nullptr) extent_ = where;
        if (where.source == extent_.source)
            extent_.span = {std::min(extent_.span.begin, where.span.begin), std::max(extent_.span.end, where.span.end)};
    }

    /// Null for a word that is not written as a name.
    Mention* use(const Word& word) {
        if (word.text.empty() || word.where.source == nullptr || word.where.text() != word.text ||
            !std::ranges::all_of(word.text, parse::isWordCharacter))
            return nullptr;
        extend(word.where);
        return &mentions_.emplace_back(Mention{word.where, {}});
    }

    void declare(const Word& word, Kind kind, std::string detail = {}, std::string comment = {}) {
        const bool isInner = mentions_.size() != firstOfItem_;
        if (Mention* const mention = use(word))
            *mention = {word.where, {}, false, kind, std::move(detail), std::move(comment), isInner};
    }

    void add(const syntax::Sort& sort) {
        extend(sort.where);
        use(sort.name);
        for (const syntax::Sort& inner : sort.element) add(inner);
    }

    void add(const Phrase& phrase) {
        using Form = Phrase::Form;
        const Form form = phrase.form;
        if (form == Form::absent) return;
        extend(phrase.where);
        if (form == Form::let || form == Form::letIn || form == Form::fold) declare(phrase.word, "variable");
        if (form == Form::name || form == Form::member || form == Form::call || form == Form::entries)
            if (Mention* const mention = use(phrase.word)) mention->isMember = form == Form::member;
        for (const Phrase& operand : phrase.operands) add(operand);
        for (const syntax::Sort& sort : phrase.sort) add(sort);
    }

    void add(const syntax::Symbol& symbol) {
        extend(symbol.where);
        declare(symbol.label, "parameter");
        if (symbol.form == syntax::Symbol::Form::name) use(symbol.word);
        for (const syntax::Symbol& part : symbol.parts) add(part);
    }

    void add(const syntax::Field& field, Kind kind, std::string detail, std::string comment = {}) {
        declare(field.name, kind, std::move(detail), std::move(comment));
        add(field.sort);
        add(field.initial);
    }

    void add(const syntax::Token& token) {
        using enum syntax::Token::Form;
        const syntax::Token::Form form = token.form;
        if (form == named || form == subset || form == ofLayout || form == nameClass || form == region)
            declare(token.name, "constant", "token " + token.name.text);
        else if (form == soft || form == classify)
            use(token.name);
        if (!token.pattern.text.empty()) extend(token.pattern.where);
        if (form != layout && form != mode)
            for (const syntax::Symbol& symbol : token.symbols) add(symbol);
        for (const syntax::Clause& clause : token.clauses)
            for (const syntax::Symbol& symbol : clause.symbols) add(symbol);
    }

    void add(const syntax::Precedence& line) {
        for (const syntax::Symbol& symbol : line.symbols) add(symbol);
    }

    void add(const syntax::Type& type) {
        const std::string head = (type.nominal ? "nominal type " : "type ") + type.name.text;
        declare(type.name, "type", head + (type.parts.empty() ? "" : inParentheses(type.parts)), type.comment);
        for (const syntax::Field& part : type.parts) add(part, "field", type.name.text + '.' + describe(part));
        use(type.base);
        for (const Word& argument : type.baseArguments) use(argument);
        add(type.show);
    }

    void add(const syntax::Enum& enumeration) {
        declare(enumeration.name, "enum", "enum " + enumeration.name.text);
        for (const Word& value : enumeration.values)
            declare(value, "variant", value.text + ": " + enumeration.name.text);
    }

    void add(const syntax::Field& alias) { add(alias, "type", "sort " + describe(alias)); }

    void add(const syntax::Attribute& attribute) {
        add(attribute.field, "field", attribute.direction.text + ' ' + describe(attribute.field), attribute.comment);
    }

    void add(const syntax::Namespace& space) {
        declare(space.name, "module", "names " + space.name.text);
        use(space.overloadedBy);
        for (const syntax::Field& field : space.attributes)
            add(field, "field", space.name.text + '.' + describe(field));
        for (const syntax::Field& aspect : space.editor) add(aspect.initial);
    }

    void add(const syntax::Builtin& builtin) {
        use(builtin.space);
        add(builtin.block);
    }

    void add(const syntax::Function& function) {
        using Form = syntax::Function::Form;
        std::string head = function.form == Form::constant
                               ? "const " + function.name.text
                               : (function.form == Form::rule ? "rule " : "fn ") + function.name.text +
                                     inParentheses(function.parameters);
        if (function.result.where.source != nullptr) head += ": " + oneLine(function.result.where.text());
        declare(function.name, function.form == Form::constant ? "constant" : "function", std::move(head),
                function.comment);
        for (const syntax::Field& parameter : function.parameters) add(parameter, "parameter", "");
        add(function.result);
        add(function.body);
    }

    void add(const syntax::Nonterminal& nonterminal) {
        const std::size_t head = mentions_.size();
        const std::string& description = nonterminal.description.text;
        declare(nonterminal.name, "class",
                nonterminal.name.text + (description.empty() ? "" : " \"" + description + '"'), nonterminal.comment);
        const bool hasHead = mentions_.size() != head;
        for (const syntax::Alternative& alternative : nonterminal.alternatives) {
            endItem();
            extend(alternative.where);
            const std::size_t label = mentions_.size();
            if (alternative.where.source != nullptr)
                declare(alternative.label, "method", nonterminal.name.text + " : " + oneLine(alternative.where.text()),
                        alternative.comment);
            if (mentions_.size() != label) mentions_.back().isInner = true;
            for (const syntax::Symbol& symbol : alternative.symbols) add(symbol);
            if (alternative.precedence) add(*alternative.precedence);
            add(alternative.block);
            if (hasHead && extent_.source == mentions_[head].where.source)
                mentions_[head].item.end = std::max(mentions_[head].item.end, extent_.span.end);
        }
    }

    void add(const syntax::Refinement& refinement) {
        use(refinement.nonterminal);
        use(refinement.label);
        add(refinement.block);
    }

    void add(const syntax::TestItem& test) {
        use(test.start);
        for (const syntax::Expectation& expected : test.expectations)
            if (expected.form == syntax::Expectation::Form::attribute) use(expected.name);
        each(test.items);
    }

    std::vector<Mention> mentions_;
    std::size_t firstOfItem_ = 0;
    agrt::Location extent_;
};

} // namespace

std::vector<Mention> mentionsIn(const syntax::Spec& spec) { return Collector().run(spec); }

} // namespace ag::lsp
