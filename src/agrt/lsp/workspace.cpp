#include <agrt/lsp/workspace.hpp>

#include <agrt/text/uri.hpp>
#include <agrt/text/utf8.hpp>

#include <filesystem>
#include <span>
#include <utility>

namespace agrt::lsp {

namespace {
/// Each insight keeps alive all that the project held when it was made.
constexpr std::size_t maxInsights = 8;
} // namespace

Document::Document(const Service& service, DocumentLists& lists, std::string uri)
    : service_(service), lists_(lists), uri_(std::move(uri)) {
    forgetAll();
}

Document::~Document() {
    lists_.unannounced.erase(uri_);
    lists_.stale.erase(uri_);
    dependOn({});
}

void Document::edit(std::optional<Range> range, std::string_view text) {
    if (range) {
        const Positions positions(text_);
        const std::uint32_t start = positions.offsetOf(range->start);
        text_.replace(start, std::max(start, positions.offsetOf(range->end)) - start, text);
    } else {
        text_ = text;
    }
    forgetAll();
}

void Document::forget() {
    insight_.reset();
    positions_.reset();
    source_.reset();
    lists_.stale.insert(uri_);
}

void Document::forgetAll() {
    lists_.unannounced.insert(uri_);
    forget();
}

void Document::dependOn(const std::vector<std::string>& files) {
    for (auto* dependents : std::exchange(dependentIn_, {})) dependents->erase(this);
    for (const std::string& file : files) dependentIn_.emplace_back(&lists_.dependents[file])->insert(this);
}

const Source& Document::source() { return source_ ? *source_ : source_.emplace(pathOf(uri_), text_); }

Positions& Document::positions() {
    // A Source has no BOM.
    return positions_ ? *positions_ : positions_.emplace(source().text(), text_.starts_with(utf8Bom) ? 1 : 0);
}

Insight& Document::insight() {
    if (insight_) return *insight_;
    insight_ = service_.study(source());
    dependOn(insight_->files());
    std::erase(lists_.studied, uri_);
    lists_.studied.push_back(uri_);
    return *insight_;
}

/// Turns the locations that one document's insight gives into places.
class Workspace::Placer {
public:
    Placer(Workspace& workspace, Document& document) : workspace_(workspace), document_(document) {}

    /// What lies in no file, such as a prelude, is placed at the start of the document.
    Place operator()(Location where) {
        if (where.source == nullptr || where.source->name().starts_with('<')) return {document_.uri(), {}};
        if (where.source->name() == document_.source().name())
            return {document_.uri(), rangeIn(document_.positions(), where.span)};
        Positions& positions = others_.try_emplace(where.source, where.source->text()).first->second;
        return {uriFor(where.source->name()), rangeIn(positions, where.span)};
    }

private:
    static Range rangeIn(Positions& positions, Span span) {
        return {positions.positionOf(span.begin), positions.positionOf(span.end)};
    }

    /// The client's own spelling, if it has the file open.
    std::string uriFor(const std::string& name) {
        const std::string path = std::filesystem::absolute(name).lexically_normal();
        if (workspace_.documents_.contains(uriOf(path))) return uriOf(path);
        for (const auto& [uri, document] : workspace_.documents_)
            if (pathOf(uri) == path) return uri;
        return uriOf(path);
    }

    Workspace& workspace_;
    Document& document_;
    std::map<const Source*, Positions> others_;
};

Document& Workspace::open(const std::string& uri) {
    return documents_.try_emplace(uri, service_, lists_, uri).first->second;
}

Document& Workspace::at(const std::string& uri) {
    const auto found = documents_.find(uri);
    if (found == documents_.end()) throw std::invalid_argument("the document " + uri + " is not open");
    return found->second;
}

void Workspace::close(const std::string& uri) {
    withdrawFindings(at(uri));
    if (service_.edited) service_.edited(pathOf(uri), nullptr);
    documents_.erase(uri);
}

void Workspace::saved() {
    if (service_.readsOtherFiles) forgetAll();
    followChanges(true);
}

void Workspace::forgetAll() {
    for (auto& [uri, document] : documents_) document.forgetAll();
}

void Workspace::followChanges(bool thoroughly) {
    if (!service_.edited) return;
    for (const std::string& uri : std::exchange(lists_.unannounced, {}))
        service_.edited(at(uri).source().name(), &at(uri).source());
    for (const std::string& file : service_.changedFiles(thoroughly))
        for (Document* document : lists_.dependents[file]) document->forget();
}

void Workspace::dropOldInsights() {
    for (; lists_.studied.size() > maxInsights; lists_.studied.pop_front())
        if (const auto open = documents_.find(lists_.studied.front()); open != documents_.end())
            open->second.dropInsight();
}

std::vector<Place> Workspace::placesOf(Document& document, const std::vector<Location>& locations) {
    Placer place(*this, document);
    std::vector<Place> places;
    for (const Location where : locations) places.push_back(place(where));
    return places;
}

void Workspace::withdrawFindings(Document& document) {
    affected_.push_back(document.uri());
    withFindings_.erase(document.uri());
    for (const auto& [uri, findings] : std::exchange(document.findings, {})) affected_.push_back(uri);
}

void Workspace::diagnose(Document& document) {
    withdrawFindings(document);
    const Diagnostics& all = document.insight().diagnostics();
    if (!all.empty()) withFindings_.insert(document.uri());
    Placer place(*this, document);
    for (const Diagnostic& diagnostic : std::span(all).first(std::min(all.size(), maxDiagnosticsForOneDocument))) {
        auto [uri, range] = place(diagnostic.where);
        Finding finding{range, diagnostic.severity, diagnostic.code, diagnostic.message};
        for (const Note& note : diagnostic.notes) finding.notes.emplace_back(place(note.where), note.message);
        document.findings[uri].push_back(std::move(finding));
        affected_.push_back(std::move(uri));
    }
    if (all.size() > maxDiagnosticsForOneDocument)
        document.findings[document.uri()].push_back({{},
                                                     Severity::warning,
                                                     "limit",
                                                     "only the first " + std::to_string(maxDiagnosticsForOneDocument) +
                                                         " of " + std::to_string(all.size()) +
                                                         " diagnostics are shown"});
}

std::vector<Publication> Workspace::refresh() {
    followChanges(false);
    dropOldInsights();
    while (!lists_.stale.empty()) {
        diagnose(at(lists_.stale.extract(lists_.stale.begin()).value()));
        dropOldInsights();
    }
    std::ranges::sort(affected_);
    affected_.erase(std::unique(affected_.begin(), affected_.end()), affected_.end());
    std::vector<Publication> publications;
    for (const std::string& uri : std::exchange(affected_, {})) {
        const auto open = documents_.find(uri);
        Publication publication{uri, open != documents_.end() ? std::optional(open->second.version) : std::nullopt, {}};
        // Others have read an open document from the disk, where it may be older.
        const std::set<std::string> itself{uri};
        for (const std::string& owner : publication.version ? itself : withFindings_) {
            const Document& document = at(owner);
            const auto found = document.findings.find(uri);
            if (found == document.findings.end()) continue;
            for (const Finding& finding : found->second)
                if (std::ranges::count(publication.findings, finding) == 0) publication.findings.push_back(finding);
        }
        publications.push_back(std::move(publication));
    }
    return publications;
}

} // namespace agrt::lsp
