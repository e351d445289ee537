#include <agrt/lsp/server.hpp>

#include <agrt/lsp/channel.hpp>
#include <agrt/lsp/workspace.hpp>
#include <agrt/platform/file.hpp>
#include <agrt/text/version.hpp>

#include <nlohmann/json.hpp>

#include <iostream>

namespace agrt::lsp {

namespace {

using Json = nlohmann::json;

enum ErrorCode : int {
    parseError = -32700,
    invalidRequest = -32600,
    methodNotFound = -32601,
    invalidParams = -32602,
    internalError = -32603,
    serverNotInitialized = -32002,
};

struct Refusal {
    ErrorCode code;
    std::string message;
};

Position positionFrom(const Json& json) {
    const auto number = [&](const char* name) {
        if (!json.at(name).is_number_unsigned())
            throw std::invalid_argument(name + std::string(" must be a whole number"));
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(json.at(name).get<std::uint64_t>(), UINT32_MAX));
    };
    return {number("line"), number("character")};
}

Json toJson(Position position) { return {{"line", position.line}, {"character", position.character}}; }
Json toJson(Range range) { return {{"start", toJson(range.start)}, {"end", toJson(range.end)}}; }
Json toJson(const Place& place) { return {{"uri", place.uri}, {"range", toJson(place.range)}}; }

Json toJson(const Finding& finding, const std::string& source) {
    Json json = {{"range", toJson(finding.range)},
                 {"severity", finding.severity == Severity::error ? 1 : 2},
                 {"code", finding.code},
                 {"source", source},
                 {"message", finding.message}};
    for (const auto& [place, message] : finding.notes)
        json["relatedInformation"].push_back({{"location", toJson(place)}, {"message", message}});
    return json;
}

class Server {
public:
    Server(const Service& service, std::ostream& out) : service_(service), out_(out), workspace_(service) {}

    /// `input` is the file that `in` reads, if there is one.
    int run(std::istream& in, const platform::File* input) {
        while (!exited_ && out_ && receive(in)) {
            // While more edits are waiting, the diagnostics of this one would be of no use.
            if (in.rdbuf()->in_avail() <= 0) publish();
            if ((service_.rulesChanged || service_.changedFiles) && input != nullptr && !exited_)
                followChanges(in, *input);
        }
        return stage_ == Stage::shutDown ? EXIT_SUCCESS : EXIT_FAILURE;
    }

private:
    enum class Stage { starting, running, shutDown };

    /// Until the next message comes.
    void followChanges(std::istream& in, const platform::File& input) {
        constexpr std::chrono::milliseconds betweenLooks{100};
        do {
            const auto failure = attempt([&] {
                if (stage_ != Stage::running) return;
                if (service_.rulesChanged && service_.rulesChanged()) workspace_.forgetAll();
                if (in.rdbuf()->in_avail() <= 0) publish();
            });
            if (failure) log(failure->message);
        } while (in.rdbuf()->in_avail() <= 0 && !input.awaitInput(betweenLooks));
    }

    /// False at the end of the input.
    bool receive(std::istream& in) {
        try {
            const auto content = readMessage(in);
            if (content) handle(Json::parse(withoutLoneSurrogates(*content), nullptr, false));
            return content.has_value();
        } catch (const BadFrame& error) {
            refuse(nullptr, {parseError, error.what()});
            return true;
        }
    }

    // No part of a message is copied or printed unless its type is known, because both recurse on nested JSON.
    void handle(const Json& message) {
        if (message.is_discarded()) return refuse(nullptr, {parseError, "the message is not JSON"});
        if (message.contains("result") || message.contains("error")) return;
        const bool isRequest = message.contains("id");
        const Json id = isRequest && (message["id"].is_number() || message["id"].is_string()) ? message["id"] : Json();
        if (!message.contains("method") || !message["method"].is_string() || (isRequest && id.is_null()))
            return refuse(id, {invalidRequest, "the message is neither a request nor a notification"});
        const Json none;
        const Json& params = message.contains("params") ? message["params"] : none;
        const auto refusal = attempt([&] {
            if (!isRequest) return notice(message["method"].get<std::string>(), params);
            publish();
            send({{"id", id}, {"result", answer(message["method"].get<std::string>(), params)}});
        });
        if (refusal) isRequest ? refuse(id, *refusal) : log(refusal->message);
    }

    static std::optional<Refusal> attempt(const std::function<void()>& action) {
        try {
            action();
            return std::nullopt;
        } catch (const Refusal& refusal) {
            return refusal;
        } catch (const Json::exception& error) {
            return Refusal{invalidParams, error.what()};
        } catch (const std::invalid_argument& error) {
            return Refusal{invalidParams, error.what()};
        } catch (const std::exception& error) {
            return Refusal{internalError, error.what()};
        }
    }

    Json answer(const std::string& method, const Json& params) {
        if (stage_ == Stage::shutDown) throw Refusal{invalidRequest, "the server has been shut down"};
        if (method == "initialize") return initialize();
        if (stage_ == Stage::starting) throw Refusal{serverNotInitialized, "the first request must be 'initialize'"};
        if (method == "shutdown") return shutDown();
        if (method == "textDocument/definition") return definition(params);
        if (method == "textDocument/hover" && service_.knowsNames) return hover(params);
        if (method == "textDocument/references" && service_.knowsNames) return references(params);
        if (method == "textDocument/completion" && service_.knowsNames) return completion(params);
        throw Refusal{methodNotFound, "this server does not offer " + method};
    }

    void notice(const std::string& method, const Json& params) {
        exited_ = method == "exit";
        if (stage_ != Stage::running) return;
        if (method == "textDocument/didOpen") open(params);
        if (method == "textDocument/didChange") change(params);
        if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") workspace_.saved();
        if (method == "textDocument/didClose") workspace_.close(uriIn(params));
    }

    Json initialize() {
        constexpr int incremental = 2;
        if (stage_ != Stage::starting) throw Refusal{invalidRequest, "the server is initialized already"};
        stage_ = Stage::running;
        Json offered = {{"textDocumentSync",
                         {{"openClose", true},
                          {"change", incremental},
                          {"save", service_.readsOtherFiles || service_.changedFiles}}},
                        {"definitionProvider", true}};
        if (service_.knowsNames)
            offered.update({{"hoverProvider", true},
                            {"referencesProvider", true},
                            {"completionProvider", {{"triggerCharacters", service_.triggers}}}});
        return {{"capabilities", offered}, {"serverInfo", {{"name", service_.name}, {"version", version()}}}};
    }

    Json shutDown() {
        stage_ = Stage::shutDown;
        return nullptr;
    }

    static std::string uriIn(const Json& params) { return params.at("textDocument").at("uri").get<std::string>(); }

    static std::int64_t versionIn(const Json& params) {
        const Json& document = params.at("textDocument");
        return document.contains("version") && document["version"].is_number_integer()
                   ? document["version"].get<std::int64_t>()
                   : 0;
    }

    void open(const Json& params) {
        const auto& text = params.at("textDocument").at("text").get_ref<const std::string&>();
        Document& document = workspace_.open(uriIn(params));
        document.version = versionIn(params);
        document.edit(std::nullopt, text);
    }

    void change(const Json& params) {
        Document& document = workspace_.at(uriIn(params));
        document.version = versionIn(params);
        for (const Json& edit : params.at("contentChanges")) {
            std::optional<Range> range;
            if (edit.contains("range"))
                range = {positionFrom(edit["range"].at("start")), positionFrom(edit["range"].at("end"))};
            document.edit(range, edit.at("text").get_ref<const std::string&>());
        }
    }

    std::pair<Document&, std::uint32_t> cursorIn(const Json& params) {
        Document& document = workspace_.at(uriIn(params));
        return {document, document.positions().offsetOf(positionFrom(params.at("position")))};
    }

    Json placesOf(Document& document, const std::vector<Location>& locations) {
        Json places = Json::array();
        for (const Place& place : workspace_.placesOf(document, locations)) places.push_back(toJson(place));
        return places;
    }

    Json definition(const Json& params) {
        const auto [document, offset] = cursorIn(params);
        return placesOf(document, document.insight().definitions(offset));
    }

    Json references(const Json& params) {
        const auto [document, offset] = cursorIn(params);
        const bool withDeclaration = params.at("context").at("includeDeclaration").get<bool>();
        return placesOf(document, document.insight().references(offset, withDeclaration));
    }

    Json hover(const Json& params) {
        const auto [document, offset] = cursorIn(params);
        const auto found = document.insight().hover(offset);
        if (!found) return nullptr;
        const Range range = workspace_.placesOf(document, {{&document.source(), found->span}}).front().range;
        return {{"contents", {{"kind", "plaintext"}, {"value", found->text}}}, {"range", toJson(range)}};
    }

    Json completion(const Json& params) {
        const auto [document, offset] = cursorIn(params);
        Json items = Json::array();
        for (const auto& [name, detail] : document.insight().suggestions(offset))
            items.push_back({{"label", name}, {"detail", detail}});
        return items;
    }

    void publish() {
        const auto failure = attempt([&] {
            for (const Publication& publication : workspace_.refresh()) {
                Json params = {{"uri", publication.uri}, {"diagnostics", Json::array()}};
                if (publication.version) params["version"] = *publication.version;
                for (const Finding& each : publication.findings)
                    params["diagnostics"].push_back(toJson(each, service_.name));
                send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
            }
        });
        if (failure) log(failure->message);
    }

    void refuse(const Json& id, const Refusal& refusal) {
        send({{"id", id}, {"error", {{"code", static_cast<int>(refusal.code)}, {"message", refusal.message}}}});
    }

    void log(const std::string& error) {
        send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", error}}}});
    }

    void send(Json message) {
        message["jsonrpc"] = "2.0";
        writeMessage(out_, message.dump(-1, ' ', false, Json::error_handler_t::replace));
    }

    const Service& service_;
    std::ostream& out_;
    Workspace workspace_;
    Stage stage_ = Stage::starting;
    bool exited_ = false;
};

} // namespace

int serve(const Service& service, std::istream& in, std::ostream& out) { return Server(service, out).run(in, nullptr); }

int serveOnStandardStreams(const Service& service) {
    // Only a stream with a buffer of its own can tell whether more input is waiting.
    std::ios::sync_with_stdio(false);
    const auto input = platform::File::duplicate(0);
    return Server(service, std::cout).run(std::cin, &input);
}

} // namespace agrt::lsp
