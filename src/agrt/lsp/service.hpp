#pragma once

// What a language tells the server about one text.

#include <agrt/diagnostics/diagnostic.hpp>

#include <functional>
#include <optional>

namespace agrt::lsp {

struct Hover {
    Span span;
    std::string text;
};

struct Suggestion {
    std::string name;
    std::string detail;
};

/// What is known about one version of a document. Offsets are in its Source, and locations last as long as this does.
class Insight {
public:
    virtual ~Insight() = default;

    /// Some may lie in other files.
    virtual const Diagnostics& diagnostics() = 0;
    virtual std::vector<Location> definitions(std::uint32_t offset) = 0;

    /// Whether a change to the file, as Service::changedFiles calls it, could change what is known.
    virtual bool dependsOn(const std::string& /*file*/) { return false; }

    // Only for a Service that knows names.
    virtual std::optional<Hover> hover(std::uint32_t) { return std::nullopt; }
    virtual std::vector<Location> references(std::uint32_t, bool /*withDeclaration*/) { return {}; }
    virtual std::vector<Suggestion> suggestions(std::uint32_t) { return {}; }
};

struct Service {
    std::string name;
    /// The name of the source is the document's path.
    std::function<std::unique_ptr<Insight>(Source)> study;
    bool knowsNames = false;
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
