// What the generated header x_views.hpp is built on. See docs/views.md.
#pragma once

#include <agrt/api/check.hpp>
#include <agrt/api/integer.hpp>
#include <agrt/api/view_cases.hpp>

#include <map>
#include <set>
#include <tuple>

namespace agrt::views {

/// A value or a symbol, with the tree in which its names are declared.
template <class T>
struct InTree {
    T untyped;
    Tree tree;
};

/// Any node.
class Node : public Convertible<Node, TreeNode> {
public:
    using Convertible::Convertible;

    [[nodiscard]] TreeNode untyped() const { return viewedBy(*this); }
    [[nodiscard]] Span span() const { return untyped().span(); }
    [[nodiscard]] std::string_view text() const { return untyped().text(); }
    /// The nearest such node, of this one and those around it.
    template <std::derived_from<Node> View>
    [[nodiscard]] std::optional<View> enclosing() const {
        for (std::optional<TreeNode> node = untyped(); node; node = node->parent())
            if (Node(*node).is<View>()) return View(*node);
        return std::nullopt;
    }

    friend bool operator==(const Node& a, const Node& b) { return a.untyped() == b.untyped(); }
    friend auto operator<=>(const Node& a, const Node& b) { return a.untyped().id() <=> b.untyped().id(); }
};

/// Any type.
class Type : public Convertible<Type, InTree<Value>> {
public:
    using Convertible::Convertible;

    [[nodiscard]] Value untyped() const { return viewedBy(*this).untyped; }
    [[nodiscard]] std::string text() const { return untyped().text(); }
    [[nodiscard]] bool isError() const { return untyped().isError(); }

    /// As `==` in a rule.
    friend bool operator==(const Type& a, const Type& b) { return a.untyped().equals(b.untyped()); }
    /// Serves for the keys that a spec can have, and means nothing else.
    friend auto operator<=>(const Type& a, const Type& b) { return a.untyped().word() <=> b.untyped().word(); }
};

/// Any entry.
class Entry : public Convertible<Entry, InTree<Symbol>> {
public:
    using Convertible::Convertible;

    [[nodiscard]] Symbol untyped() const { return viewedBy(*this).untyped; }
    /// Its name.
    [[nodiscard]] std::string text() const { return std::string(untyped().name()); }
    /// The smallest node that holds the name in its declaration, in whichever file; nothing if it is not in the tree.
    [[nodiscard]] std::optional<Node> declaration() const {
        const auto span = untyped().declaration();
        const auto node = span ? viewedBy(*this).tree.nodeAt(*span) : std::nullopt;
        return node ? std::optional(Node(*node)) : std::nullopt;
    }

    friend bool operator==(const Entry& a, const Entry& b) { return a.untyped() == b.untyped(); }
    friend auto operator<=>(const Entry& a, const Entry& b) { return a.untyped() <=> b.untyped(); }
};

inline constexpr int variableCase = -1;
inline constexpr int errorCase = -2;

inline int caseOf(const Node& node) { return node.untyped().productionIndex(); }
inline int caseOf(const Entry& entry) { return entry.untyped().spaceIndex(); }
inline int caseOf(const Type& type) {
    return type.isError() ? errorCase : type.untyped().constructorIndex().value_or(variableCase);
}

template <class View>
std::vector<View> entriesAmong(const std::vector<Symbol>& symbols, Tree tree) {
    std::vector<View> entries;
    for (const Symbol symbol : symbols)
        if (const auto entry = Entry({symbol, tree}).as<View>()) entries.push_back(*entry);
    return entries;
}

template <class AnyEntry>
class Token {
public:
    Token(TreeToken token, Tree tree)
        : span_(token.span), text_(token.text), symbols_(std::move(token.symbols)), tree_(tree) {}
    explicit Token(InTree<Value> value)
        : Token({value.untyped.span(), value.untyped.text(), value.tree.symbolsAt(value.untyped.span().begin)},
                value.tree) {}

    [[nodiscard]] Span span() const { return span_; }
    [[nodiscard]] std::string text() const { return text_; }
    /// What it declares, and then what it means: several if it is overloaded, and none if it is no name.
    template <std::derived_from<Entry> View = AnyEntry>
    [[nodiscard]] std::vector<View> entries() const {
        return entriesAmong<View>(symbols_, tree_);
    }
    /// The first of them. Throws std::logic_error if there is none.
    template <std::derived_from<Entry> View = AnyEntry>
    [[nodiscard]] View entry() const {
        const std::vector<View> all = entries<View>();
        if (all.empty()) throw std::logic_error("'" + text_ + "' names no such entry");
        return all.front();
    }
    /// That of its first entry, if it has one.
    [[nodiscard]] std::optional<Node> declaration() const {
        return symbols_.empty() ? std::nullopt : entry().declaration();
    }

    friend bool operator==(const Token& a, const Token& b) { return a.span_ == b.span_; }
    friend auto operator<=>(const Token& a, const Token& b) { return a.span_.begin <=> b.span_.begin; }

private:
    Span span_;
    std::string text_;
    std::vector<Symbol> symbols_;
    Tree tree_;
};

template <class AnyEntry>
class Scope {
public:
    explicit Scope(InTree<Value> value) : value_(value) {}

    [[nodiscard]] Value untyped() const { return value_.untyped; }
    /// Its own, in order.
    template <std::derived_from<Entry> View = AnyEntry>
    [[nodiscard]] std::vector<View> entries() const {
        return entriesAmong<View>(untyped().symbols(), value_.tree);
    }

    friend bool operator==(const Scope& a, const Scope& b) { return a.untyped().word() == b.untyped().word(); }
    friend auto operator<=>(const Scope& a, const Scope& b) { return a.untyped().word() <=> b.untyped().word(); }

private:
    InTree<Value> value_;
};

/// Throws std::logic_error if the result has no tree, and std::invalid_argument if it is of another language.
std::vector<TreeNode> rootsOf(const Result& result, const Language& language);

template <class View>
std::vector<View> roots(const Result& result, const Language& language) {
    std::vector<View> views;
    for (const TreeNode root : rootsOf(result, language))
        if (const auto view = Node(root).as<View>()) views.push_back(*view);
    return views;
}

template <class View>
View root(const Result& result, const Language& language) {
    const std::vector<View> all = roots<View>(result, language);
    if (all.empty()) throw std::logic_error("the text could not be parsed, or was parsed as another nonterminal");
    return all.front();
}

} // namespace agrt::views
