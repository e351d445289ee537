#pragma once

#include <agrt/lsp/channel.hpp>
#include <agrt/lsp/server.hpp>

#include <nlohmann/json.hpp>

#include <sstream>

namespace support {

using Json = nlohmann::json;

/// Writes a whole session, and then plays it to a server.
class LspClient {
public:
    explicit LspClient(agrt::lsp::Service service) : service_(std::move(service)) {}

    void raw(const std::string& bytes) { in_ << bytes; }
    void frame(const std::string& content) { agrt::lsp::writeMessage(in_, content); }
    void notify(const std::string& method, const Json& params = Json::object()) {
        frame(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump());
    }
    void request(const std::string& method, const Json& params = Json::object()) {
        frame(Json{{"jsonrpc", "2.0"}, {"id", ++lastId_}, {"method", method}, {"params", params}}.dump());
    }
    void open(const std::string& uri, const std::string& text) {
        notify("textDocument/didOpen", {{"textDocument", {{"uri", uri}, {"version", 1}, {"text", text}}}});
    }
    void ask(const std::string& method, const std::string& uri, int line, int character) {
        request("textDocument/" + method, {{"textDocument", {{"uri", uri}}},
                                           {"position", {{"line", line}, {"character", character}}},
                                           {"context", {{"includeDeclaration", true}}}});
    }

    /// All that the server sends.
    std::vector<Json> play() {
        std::stringstream out;
        status = agrt::lsp::serve(service_, in_, out);
        std::vector<Json> messages;
        while (const auto content = agrt::lsp::readMessage(out)) messages.push_back(Json::parse(*content));
        return messages;
    }

    /// For each publication its URI, and then a line for each diagnostic.
    std::string playDiagnostics() {
        std::string text;
        for (const Json& message : play()) {
            if (message.value("method", "") != "textDocument/publishDiagnostics") continue;
            text += message["params"]["uri"].get<std::string>() + '\n';
            for (const Json& each : message["params"]["diagnostics"])
                text += "  " + shortRange(each) + ' ' + each["message"].get<std::string>() + '\n';
        }
        return text;
    }

    /// "LINE:START-END".
    static std::string shortRange(const Json& holder) {
        const Json& range = holder["range"];
        return range["start"]["line"].dump() + ':' + range["start"]["character"].dump() + '-' +
               range["end"]["character"].dump();
    }

    int status = -1;

private:
    agrt::lsp::Service service_;
    std::stringstream in_;
    int lastId_ = 0;
};

} // namespace support
