#include <agrt/lsp/answers.hpp>

#include <agrt/lsp/words.hpp>

#include <set>

namespace agrt::lsp {

namespace {

/// A request about one document.
class Question {
public:
    Question(Workspace& workspace, const Json& params)
        : workspace_(workspace), params_(params), document_(workspace.at(uriIn(params))),
          insight_(document_.insight()) {}

    Json definition() { return placesOf(insight_.definitions(cursor())); }

    Json references() {
        return placesOf(insight_.references(cursor(), params_.at("context").at("includeDeclaration").get<bool>()));
    }

    Json highlights() {
        constexpr int read = 2, write = 3;
        Json all = Json::array();
        for (const auto& [span, declares] : insight_.highlights(cursor()))
            all.push_back({{"range", rangeOf(span)}, {"kind", declares ? write : read}});
        return all;
    }

    Json hover() {
        const auto found = insight_.hover(cursor());
        if (!found) return nullptr;
        return {{"contents", {{"kind", "plaintext"}, {"value", found->text}}}, {"range", rangeOf(found->span)}};
    }

    Json completion() {
        Json items = Json::array();
        for (auto& [name, kind, detail] : insight_.suggestions(cursor())) {
            Json& item = items.emplace_back();
            item["label"] = std::move(name);
            item["kind"] = numbersOf(kind).completion;
            if (!detail.empty()) item["detail"] = std::move(detail);
        }
        return items;
    }

    Json prepareRename() { return rangeOf(insight_.nameToRename(cursor())); }
    Json rename() { return editOf(insight_.rename(cursor(), params_.at("newName").get<std::string>())); }

    Json codeActions() {
        const Span asked = within();
        Json actions = Json::array();
        for (const Diagnostic& each : insight_.diagnostics()) {
            if (each.fixes.empty() || each.where.span.end < asked.begin || asked.end < each.where.span.begin) continue;
            const Place place = workspace_.placesOf(document_, {each.where}).front();
            if (place.uri != document_.uri()) continue;
            const Json finding =
                toJson({place.range, each.severity, each.code, each.message}, workspace_.service().name);
            for (const Fix& fix : each.fixes)
                actions.push_back({{"title", fix.title},
                                   {"kind", "quickfix"},
                                   {"diagnostics", Json::array({finding})},
                                   {"isPreferred", &fix == &each.fixes.front()},
                                   {"edit", editOf(fix.replacements)}});
        }
        return actions;
    }

    Json outline() {
        Json top = Json::array();
        // The path to the last heading. A list grows only when none of its items is on the path.
        std::vector<std::pair<int, Json*>> path;
        for (int index = 0; Heading & heading : insight_.outline()) {
            while (!path.empty() && (path.back().first > heading.parent || path.size() == maxOutlineDepth))
                path.pop_back();
            Json& symbol = (path.empty() ? top : (*path.back().second)["children"]).emplace_back();
            symbol["name"] = std::move(heading.name);
            symbol["detail"] = std::move(heading.detail);
            symbol["kind"] = numbersOf(heading.kind).symbol;
            symbol["range"] = rangeOf(heading.whole);
            symbol["selectionRange"] = rangeOf(heading.where.span);
            path.emplace_back(index++, &symbol);
        }
        return top;
    }

    Json folds() {
        std::map<std::uint32_t, std::pair<std::uint32_t, bool>> byLine;
        for (const auto& [span, isComment] : insight_.folds()) {
            const std::uint32_t first = document_.positions().lineOf(span.begin);
            std::uint32_t last = document_.positions().lineOf(span.end);
            // A line of closers stays in sight.
            const std::string_view text = document_.source().text(span);
            if (first < last && !isComment && text.find_first_not_of(" \t)]};", text.rfind('\n') + 1) == text.npos)
                --last;
            if (first < last) byLine[first] = std::max(byLine[first], std::pair(last, isComment));
        }
        Json all = Json::array();
        for (const auto& [first, rest] : byLine) {
            Json& fold = all.emplace_back();
            fold["startLine"] = first;
            fold["endLine"] = rest.first;
            if (rest.second) fold["kind"] = "comment";
        }
        return all;
    }

    /// Five numbers for each piece of a line, whose place is told from that of the one before it.
    Json colours() {
        const std::string_view text = document_.source().text();
        Json::array_t data;
        Position last;
        for (const Colour& colour : insight_.colours(within())) {
            const auto type = std::ranges::find(colourNames, numbersOf(colour.kind).colour) - colourNames.begin();
            const int modifiers =
                (colour.declares ? 1 : 0) | (colour.kind == "constant" ? 2 : 0) | (colour.isPredeclared ? 4 : 0);
            for (std::uint32_t begin = colour.span.begin, end = 0; begin < colour.span.end; begin = end + 1) {
                end = static_cast<std::uint32_t>(
                    std::min<std::size_t>(text.substr(0, colour.span.end).find('\n', begin), colour.span.end));
                if (begin == end) continue;
                const Position start = document_.positions().positionOf(begin);
                data.emplace_back(start.line - last.line);
                data.emplace_back(start.character - (start.line == last.line ? last.character : 0));
                data.emplace_back(document_.positions().positionOf(end).character - start.character);
                data.emplace_back(type);
                data.emplace_back(modifiers);
                last = start;
            }
        }
        Json result;
        result["data"] = std::move(data);
        return result;
    }

    Json hints() {
        constexpr int ofType = 1;
        Json all = Json::array();
        for (const auto& [offset, text] : insight_.hints(within()))
            all.push_back(
                {{"position", toJson(document_.positions().positionOf(offset))}, {"label", text}, {"kind", ofType}});
        return all;
    }

private:
    std::uint32_t cursor() { return document_.positions().offsetOf(positionFrom(params_.at("position"))); }

    /// All of the document, unless the request has a range.
    Span within() {
        if (!params_.contains("range")) return {0, static_cast<std::uint32_t>(document_.source().text().size())};
        const Range range = rangeFrom(params_["range"]);
        const std::uint32_t begin = document_.positions().offsetOf(range.start);
        return {begin, std::max(begin, document_.positions().offsetOf(range.end))};
    }

    Json rangeOf(Span span) {
        return toJson(Range{document_.positions().positionOf(span.begin), document_.positions().positionOf(span.end)});
    }

    Json placesOf(const std::vector<Location>& locations) {
        Json places = Json::array();
        for (const Place& place : workspace_.placesOf(document_, locations)) places.push_back(toJson(place));
        return places;
    }

    Json editOf(const std::vector<Replacement>& replacements) {
        std::vector<Location> locations;
        for (const Replacement& each : replacements) locations.push_back(each.where);
        Json changes = Json::object();
        for (std::size_t i = 0; const Place& place : workspace_.placesOf(document_, locations))
            changes[place.uri].push_back({{"range", toJson(place.range)}, {"newText", replacements[i++].text}});
        return {{"changes", std::move(changes)}};
    }

    Workspace& workspace_;
    const Json& params_;
    Document& document_;
    Insight& insight_;
};

constexpr std::array<std::pair<std::string_view, Json (Question::*)()>, 13> methods{{
    {"textDocument/definition", &Question::definition},
    {"textDocument/references", &Question::references},
    {"textDocument/documentHighlight", &Question::highlights},
    {"textDocument/hover", &Question::hover},
    {"textDocument/completion", &Question::completion},
    {"textDocument/prepareRename", &Question::prepareRename},
    {"textDocument/rename", &Question::rename},
    {"textDocument/codeAction", &Question::codeActions},
    {"textDocument/documentSymbol", &Question::outline},
    {"textDocument/foldingRange", &Question::folds},
    {"textDocument/semanticTokens/full", &Question::colours},
    {"textDocument/semanticTokens/range", &Question::colours},
    {"textDocument/inlayHint", &Question::hints},
}};

Json workspaceSymbols(Workspace& workspace, const std::string& query) {
    Json symbols = Json::array();
    std::set<std::string> answered; // The files that an earlier document has spoken for.
    for (auto& [uri, document] : workspace.documents()) {
        if (answered.contains(uri)) continue;
        const std::vector<Heading> headings = document.insight().outlinesWith(query);
        std::vector<const Heading*> chosen;
        std::vector<Location> locations;
        for (const Heading& each : headings) {
            if (!containsInAnyCase(each.name, query)) continue;
            chosen.push_back(&each);
            locations.push_back(each.where);
        }
        std::set<std::string> files;
        for (std::size_t i = 0; const Place& place : workspace.placesOf(document, locations)) {
            const Heading& heading = *chosen[i++];
            if (symbols.size() == maxWorkspaceSymbols) return symbols;
            if (answered.contains(place.uri)) continue;
            files.insert(place.uri);
            symbols.push_back(
                {{"name", heading.name}, {"kind", numbersOf(heading.kind).symbol}, {"location", toJson(place)}});
            if (heading.parent >= 0) symbols.back()["containerName"] = headings[heading.parent].name;
        }
        answered.merge(files);
    }
    return symbols;
}

} // namespace

Json featuresOf(const Service& service) {
    const Json legend = {{"tokenTypes", colourNames},
                         {"tokenModifiers", {"declaration", "readonly", "defaultLibrary"}}};
    Json offered = {{"completionProvider", {{"triggerCharacters", service.triggers}}},
                    {"renameProvider", {{"prepareProvider", true}}},
                    {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}}},
                    {"semanticTokensProvider", {{"legend", legend}, {"full", true}, {"range", true}}}};
    for (const char* feature : {"definition", "references", "documentHighlight", "hover", "documentSymbol",
                                "workspaceSymbol", "foldingRange", "inlayHint"})
        offered[feature + std::string("Provider")] = true;
    return offered;
}

std::optional<Json> answerAbout(Workspace& workspace, const std::string& method, const Json& params) {
    if (method == "workspace/symbol") return workspaceSymbols(workspace, params.at("query").get<std::string>());
    for (const auto& [name, answer] : methods)
        if (name == method) return (Question(workspace, params).*answer)();
    return std::nullopt;
}

} // namespace agrt::lsp
