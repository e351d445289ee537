#pragma once

// What a language tells the server about one text.

#include <agrt/diagnostics/diagnostic.hpp>

#include <functional>
#include <optional>

namespace agrt::lsp {

/// One of entryKindNames, or "keyword", "operator", "number", "string" or "comment".
using Kind = std::string_view;

struct Hover {
    Span span;
    std::string text;
};

struct Suggestion {
    std::string name;
    Kind kind;
    std::string detail{};
};

struct Highlight {
    Span span;
    bool declares;
};

/// A line of an outline.
struct Heading {
    std::string name;
    Kind kind;
    std::string detail;
    Location where;  ///< Of the name.
    Span whole;      ///< It covers the name, and lies in its parent's.
    int parent = -1; ///< An earlier heading, if any.
};

struct Colour {
    Span span;
    Kind kind;
    bool declares = false;
    bool isPredeclared = false;
};

struct Fold {
    Span span;
    bool isComment = false;
};

struct Hint {
    std::uint32_t offset;
    std::string text;
};

/// Says why a name cannot be renamed.
struct RenameRefused : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What is known about one version of a document. Offsets are in its Source. Locations last until the next question.
class Insight {
public:
    virtual ~Insight() = default;

    /// Some may lie in other files.
    virtual const Diagnostics& diagnostics() = 0;
    /// Those whose change could change what is known, as Service::changedFiles calls them.
    virtual std::vector<std::string> files() { return {}; }

    virtual std::vector<Location> definitions(std::uint32_t offset) = 0;
    virtual std::vector<Location> references(std::uint32_t offset, bool withDeclaration) = 0;
    virtual std::vector<Highlight> highlights(std::uint32_t offset) = 0;
    virtual std::optional<Hover> hover(std::uint32_t offset) = 0;
    virtual std::vector<Suggestion> suggestions(std::uint32_t offset) = 0;

    // Both throw RenameRefused.
    virtual Span nameToRename(std::uint32_t offset) = 0;
    virtual std::vector<Replacement> rename(std::uint32_t offset, const std::string& name) = 0;

    // These are in source order.
    virtual std::vector<Heading> outline() = 0;
    /// The outlines of this file and of others that may declare a name that holds the text. Details may be left out.
    virtual std::vector<Heading> outlinesWith(const std::string& text) = 0;
    virtual std::vector<Colour> colours(Span within) = 0;
    virtual std::vector<Hint> hints(Span within) = 0;
    /// In any order. Of those that start on one line, the server takes the longest.
    virtual std::vector<Fold> folds() = 0;
};

struct Service {
    std::string name;
    /// The name of the source is the document's path.
    std::function<std::unique_ptr<Insight>(Source)> study;
    /// Saving one document can change what is known about another.
    bool readsOtherFiles = false;
    /// Typing one of these asks for suggestions.
    std::vector<std::string> triggers{};
    /// If there is one, it is asked between messages, and now and then. When it says yes, all is studied again.
    std::function<bool()> rulesChanged{};

    // Only for a service that holds a project.
    /// Hears of each document's text before any is studied, and with null that it has been closed.
    std::function<void(const std::string& path, const Source* text)> edited{};
    /// Those that have changed since it was last asked. Unless it looks thoroughly, it may name some only later.
    std::function<std::vector<std::string>(bool thoroughly)> changedFiles{};
};

} // namespace agrt::lsp
