#include <agrt/lsp/server.hpp>

#include <agrt/lsp/answers.hpp>
#include <agrt/lsp/channel.hpp>
#include <agrt/platform/file.hpp>
#include <agrt/text/version.hpp>

#include <iostream>

namespace agrt::lsp {

namespace {

enum ErrorCode : int {
    parseError = -32700,
    invalidRequest = -32600,
    methodNotFound = -32601,
    invalidParams = -32602,
    internalError = -32603,
    serverNotInitialized = -32002,
    requestFailed = -32803,
};

struct Refusal {
    ErrorCode code;
    std::string message;
};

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
            Json response = {{"id", id}};
            response["result"] = answer(message["method"].get<std::string>(), params);
            send(std::move(response));
        });
        if (refusal) isRequest ? refuse(id, *refusal) : log(refusal->message);
    }

    static std::optional<Refusal> attempt(const std::function<void()>& action) {
        try {
            action();
            return std::nullopt;
        } catch (const Refusal& refusal) {
            return refusal;
        } catch (const RenameRefused& error) {
            return Refusal{requestFailed, error.what()};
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
        if (auto result = answerAbout(workspace_, method, params)) return std::move(*result);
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
        Json offered = featuresOf(service_);
        offered["textDocumentSync"] = {
            {"openClose", true}, {"change", incremental}, {"save", service_.readsOtherFiles || service_.changedFiles}};
        return {{"capabilities", offered}, {"serverInfo", {{"name", service_.name}, {"version", version()}}}};
    }

    Json shutDown() {
        stage_ = Stage::shutDown;
        return nullptr;
    }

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
            if (edit.contains("range")) range = rangeFrom(edit["range"]);
            document.edit(range, edit.at("text").get_ref<const std::string&>());
        }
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
