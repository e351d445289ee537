#pragma once

#include <agrt/lsp/channel.hpp>
#include <agrt/lsp/positions.hpp>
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
    void ask(const std::string& method, const std::string& uri, int line, int character, Json params = Json::object()) {
        params.update({{"textDocument", {{"uri", uri}}},
                       {"position", {{"line", line}, {"character", character}}},
                       {"context", {{"includeDeclaration", true}}}});
        request("textDocument/" + method, params);
    }

    /// Opens the text and gives the result, or the message of the error, at its `|` or else at its start.
    Json answerAt(const std::string& method, const std::string& uri, std::string text,
                  const Json& params = Json::object(), char mark = '|') {
        const std::size_t cursor = text.find(mark);
        if (cursor != std::string::npos) text.erase(cursor, 1);
        const auto [line, character] =
            agrt::lsp::Positions(text).positionOf(cursor != std::string::npos ? static_cast<std::uint32_t>(cursor) : 0);
        request("initialize");
        open(uri, text);
        ask(method, uri, static_cast<int>(line), static_cast<int>(character), params);
        Json answer;
        for (const Json& message : play())
            if (message.contains("id")) answer = message;
        return answer.contains("error") ? answer["error"]["message"] : answer.at("result");
    }

    /// "FILE LINE:START-END TEXT; " for each change of a WorkspaceEdit. A refusal is given as it is.
    static std::string changesIn(const Json& edit) {
        if (edit.is_string()) return edit;
        std::string text;
        for (const auto& file : edit.at("changes").items())
            for (const Json& change : file.value())
                text += file.key().substr(file.key().rfind('/') + 1) + ' ' + shortRange(change) + ' ' +
                        change["newText"].get<std::string>() + "; ";
        return text;
    }

    /// "NAME FIRST-LAST{CHILDREN} " for each symbol of an outline.
    static std::string outlineIn(const Json& symbols) {
        std::string text;
        for (const Json& each : symbols)
            text += each["name"].get<std::string>() + ' ' + each["range"]["start"]["line"].dump() + '-' +
                    each["range"]["end"]["line"].dump() +
                    (each.contains("children") ? '{' + outlineIn(each["children"]) + "} " : " ");
        return text;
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
