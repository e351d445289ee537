#pragma once

// The X3 primitives, directives and actions that the grammar of specs is written in.

#include "ag/parse/guards.hpp"
#include "ag/parse/terminals.hpp"

#include <boost/spirit/home/x3/auxiliary/eps.hpp>
#include <boost/spirit/home/x3/core/action.hpp>
#include <boost/spirit/home/x3/nonterminal/rule.hpp>
#include <boost/spirit/home/x3/operator/alternative.hpp>
#include <boost/spirit/home/x3/operator/kleene.hpp>
#include <boost/spirit/home/x3/operator/list.hpp>
#include <boost/spirit/home/x3/operator/optional.hpp>
#include <boost/spirit/home/x3/operator/plus.hpp>
#include <boost/spirit/home/x3/operator/sequence.hpp>

namespace ag::parse {

namespace x3 = boost::spirit::x3;

using Iterator = const char*;
using Context = x3::context<Reader, Reader>;

Reader& readerOf(const auto& context) { return x3::get<Reader>(context); }

template <class Value, class Attribute>
void deliver(Value& value, Attribute& attribute) {
    if constexpr (std::is_same_v<Value, Attribute>) attribute = std::move(value);
}

/// Any terminal. They share one type, which keeps the compile time low.
struct Terminal : x3::parser<Terminal> {
    using attribute_type = syntax::Word;
    static constexpr bool has_attribute = true;
    using Read = read::Result (*)(Reader&, std::string_view);
    using Guard = bool (*)(const Reader&);

    constexpr Terminal(Read read, std::string_view argument, Guard guard = nullptr)
        : read_(read), argument_(argument), guard_(guard) {}
    [[nodiscard]] constexpr Terminal when(Guard guard) const { return {read_, argument_, guard}; }

    template <class Value, class Attribute>
    bool parse(Iterator& first, const Iterator&, const Context& context, Value&, Attribute& attribute) const {
        auto& reader = readerOf(context);
        if (!reader.isAt(first) || (guard_ && !guard_(reader))) return false;
        auto word = read_(reader, argument_);
        if (!word) return false;
        deliver(*word, attribute);
        first = reader.position();
        return true;
    }

private:
    Read read_;
    std::string_view argument_;
    Guard guard_;
};

constexpr Terminal token(std::string_view spellings) { return {read::spelling, spellings}; }
constexpr Terminal unlisted(std::string_view spellings) { return {read::unlisted, spellings}; }
constexpr Terminal before(std::string_view spellings) { return {read::before, spellings}; }
constexpr Terminal nameOf(std::string_view what) { return {read::name, what}; }
/// For what other languages would write here.
constexpr Terminal refused(Terminal::Guard guard, std::string_view message) { return {read::refusal, message, guard}; }
inline constexpr Terminal name = nameOf("a name");
inline constexpr Terminal literal{read::literal, "a literal"};
/// Takes nothing, but succeeds only before a name.
inline constexpr Terminal beforeAName{[](Reader& reader, std::string_view) {
                                          return reader.peek().isWord() ? read::Result(syntax::Word{}) : std::nullopt;
                                      },
                                      ""};

/// Runs its subject as `around(reader, first, parseSubject)` sees fit.
template <class Subject, class Around>
struct Directive : x3::unary_parser<Subject, Directive<Subject, Around>> {
    static constexpr bool is_pass_through_unary = true;

    constexpr Directive(const Subject& subject, Around around)
        : x3::unary_parser<Subject, Directive>(subject), around_(around) {}

    template <class Value, class Attribute>
    bool parse(Iterator& first, const Iterator& last, const Context& context, Value& value,
               Attribute& attribute) const {
        auto& reader = readerOf(context);
        return reader.isAt(first) &&
               around_(reader, first, [&] { return this->subject.parse(first, last, context, value, attribute); });
    }

private:
    Around around_;
};

/// A syntax error says `what` instead of listing all that the subject may start with.
constexpr auto called(std::string_view what, const auto& subject) {
    return Directive(subject, [what](Reader& reader, Iterator& first, const auto& parse) {
        const auto known = reader.expectations();
        if (parse()) return true;
        if (reader.isAt(first)) {
            reader.keepExpectations(known);
            reader.expect(std::string(what));
        }
        return false;
    });
}

/// Counts towards the nesting limit. Every cycle of rules passes through one of these.
constexpr auto nested(const auto& subject) {
    return Directive(subject, [](Reader& reader, Iterator&, const auto& parse) {
        const bool matched = reader.enter() && parse();
        reader.leave();
        return matched;
    });
}

/// If the subject fails, reports why and skips the unit. It fails only where a list of such units has to end.
constexpr auto recovering(Unit unit, const auto& subject) {
    return Directive(subject, [unit](Reader& reader, Iterator& first, const auto& parse) {
        const auto begin = reader.offset();
        const auto start = reader.peek();
        if (unit != Unit::alternative && start.kind == Lexeme::Kind::end) return false;
        if (unit == Unit::statement && start.is("}")) return false;
        if (!parse() || !reader.isAt(first)) reader.recover(unit, begin);
        first = reader.position();
        return unit == Unit::alternative || reader.offset() > begin;
    });
}

/// Makes a node of the syntax tree, which is the `_val` of the actions in its subject, and notes where it stands.
template <class Node, class Subject, class Form>
struct Build : x3::parser<Build<Node, Subject, Form>> {
    using attribute_type = Node;
    static constexpr bool has_attribute = true;

    constexpr Build(const Subject& subject, Form form) : subject_(subject), form_(form) {}

    template <class Value, class Attribute>
    bool parse(Iterator& first, const Iterator& last, const Context& context, Value&, Attribute& attribute) const {
        auto& reader = readerOf(context);
        const auto begin = reader.peek().span.begin;
        Node node{};
        if constexpr (std::is_enum_v<Form>) node.form = form_;
        if (!subject_.parse(first, last, context, node, x3::unused)) return false;
        if constexpr (requires { node.where; }) node.where = reader.since(begin);
        deliver(node, attribute);
        return true;
    }

private:
    Subject subject_;
    Form form_;
};

template <class Node, class Subject, class Form>
constexpr auto build(Form form, const Subject& subject) {
    return Build<Node, Subject, Form>(subject, form);
}

template <class Node>
constexpr auto build(const auto& subject) {
    return build<Node>(nullptr, subject);
}

/// `head link*`, grouped to the left: each link is a node that lacks its first child, which is all that came before.
template <class Node, class Head, class Link>
struct Chain : x3::parser<Chain<Node, Head, Link>> {
    using attribute_type = Node;
    static constexpr bool has_attribute = true;

    constexpr Chain(std::vector<Node> Node::*children, const Head& head, const Link& link)
        : children_(children), head_(head), link_(link) {}

    template <class Value, class Attribute>
    bool parse(Iterator& first, const Iterator& last, const Context& context, Value&, Attribute& attribute) const {
        auto& reader = readerOf(context);
        const auto begin = reader.peek().span.begin;
        const int outerHeight = reader.beginChain();
        Node left{};
        bool matched = head_.parse(first, last, context, x3::unused, left);
        while (matched) {
            const auto mark = reader.peek().span;
            Node link{};
            if (!link_.parse(first, last, context, x3::unused, link)) break;
            (link.*children_).insert((link.*children_).begin(), std::move(left));
            link.where = reader.since(begin);
            left = std::move(link);
            matched = reader.lengthenChain(mark);
        }
        reader.endChain(outerHeight);
        if (matched) deliver(left, attribute);
        return matched;
    }

private:
    std::vector<Node> Node::*children_;
    Head head_;
    Link link_;
};

// Actions. Each stores what its parser gave in the node that is being built.

template <class Node, class Member>
constexpr auto set(Member Node::*member) {
    return [member](auto& context) { x3::_val(context).*member = std::move(x3::_attr(context)); };
}

template <class Node, class Member>
constexpr auto set(Member Node::*member, Member value) {
    return [member, value](auto& context) { x3::_val(context).*member = value; };
}

template <class Node, class Item>
constexpr auto add(std::vector<Item> Node::*member) {
    return [member](auto& context) { (x3::_val(context).*member).push_back(std::move(x3::_attr(context))); };
}

/// A choice of parsers that have the same action.
constexpr auto anyOf(const auto& action, const auto&... choices) { return (... | choices[action]); }

inline constexpr auto become = [](auto& context) { x3::_val(context) = std::move(x3::_attr(context)); };

} // namespace ag::parse
