#pragma once

#include <agrt/lsp/positions.hpp>
#include <agrt/lsp/service.hpp>

#include <deque>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace agrt::lsp {

/// More would only slow the editor down, on each key.
inline constexpr std::size_t maxDiagnosticsForOneDocument = 500;

struct Range {
    Position start;
    Position end;

    friend bool operator==(Range, Range) = default;
};

/// A location as the client names it.
struct Place {
    std::string uri;
    Range range;

    friend bool operator==(const Place&, const Place&) = default;
};

/// A diagnostic as the client is to show it.
struct Finding {
    Range range;
    Severity severity;
    std::string code;
    std::string message;
    std::vector<std::pair<Place, std::string>> notes{};

    friend bool operator==(const Finding&, const Finding&) = default;
};

struct Publication {
    std::string uri;
    std::optional<std::int64_t> version;
    std::vector<Finding> findings;
};

class Document;

/// Lists of documents by URI, so that an edit costs the same however many are open.
struct DocumentLists {
    std::set<std::string> unannounced;
    std::set<std::string> stale;     ///< Their findings are those of an earlier text.
    std::deque<std::string> studied; ///< Those that may hold an insight, oldest first.
    /// By file: those whose findings a change to it could change.
    std::unordered_map<std::string, std::unordered_set<Document*>> dependents;
};

/// A document that the client owns. It is studied only when something is asked about it.
class Document {
public:
    Document(const Service& service, DocumentLists& lists, std::string uri);
    Document(const Document&) = delete;
    ~Document();

    /// Without a range, replaces all of the text.
    void edit(std::optional<Range> range, std::string_view text);
    /// Drops what is known, so that it is studied again.
    void forget();
    /// The same, and the service must be told the text again.
    void forgetAll();
    /// Its findings stay, and a question studies it again.
    void dropInsight() { insight_.reset(); }

    [[nodiscard]] const std::string& uri() const { return uri_; }
    const Source& source();
    Positions& positions();
    Insight& insight();

    std::int64_t version = 0;
    std::map<std::string, std::vector<Finding>> findings; ///< By the URI that they lie in.

private:
    void dependOn(const std::vector<std::string>& files);

    const Service& service_;
    DocumentLists& lists_;
    std::string uri_;
    std::string text_;
    std::vector<std::unordered_set<Document*>*> dependentIn_;
    std::optional<Source> source_;
    std::optional<Positions> positions_;
    std::unique_ptr<Insight> insight_;
};

/// The open documents.
class Workspace {
public:
    explicit Workspace(const Service& service) : service_(service) {}

    Document& open(const std::string& uri);
    /// Throws std::invalid_argument unless it is open.
    Document& at(const std::string& uri);
    void close(const std::string& uri);
    void saved();
    void forgetAll();
    [[nodiscard]] const Service& service() const { return service_; }
    std::map<std::string, Document>& documents() { return documents_; }

    /// Locations that the document's insight gave.
    std::vector<Place> placesOf(Document& document, const std::vector<Location>& locations);
    /// Studies the stale documents, and gives all the findings of each file that this bears on.
    std::vector<Publication> refresh();

private:
    class Placer;

    void followChanges(bool thoroughly);
    void diagnose(Document& document);
    void withdrawFindings(Document& document);
    void dropOldInsights();

    const Service& service_;
    DocumentLists lists_;
    std::map<std::string, Document> documents_;
    std::set<std::string> withFindings_;
    std::vector<std::string> affected_; ///< The URIs whose findings must be published again.
};

} // namespace agrt::lsp
