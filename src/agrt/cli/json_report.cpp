#include <agrt/cli/json_report.hpp>

#include <agrt/cli/program.hpp>
#include <agrt/cli/symbol_table.hpp>
#include <agrt/diagnostics/codes.hpp>
#include <agrt/diagnostics/render.hpp>
#include <agrt/text/uri.hpp>

#include <nlohmann/json.hpp>

namespace agrt {
namespace {

using Json = nlohmann::json;

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string_view fileOf(Location where) { return where.source->origin(where.span.begin).file; }

/// Where line markers put the end in another file or before the start, the region is empty.
Json regionOf(Location where, std::uint32_t leastLine = 0) {
    auto [file, start] = where.source->origin(where.span.begin);
    auto [lastFile, end] = where.source->origin(where.span.end);
    if (lastFile != file || std::pair(end.line, end.column) < std::pair(start.line, start.column)) end = start;
    if (start.line < leastLine) start = {leastLine, 1};
    if (end.line < leastLine) end = start;
    return {{"startLine", start.line}, {"startColumn", start.column}, {"endLine", end.line}, {"endColumn", end.column}};
}

Json plainMessage(Location where, const std::string& message) {
    Json json = {{"message", message}};
    if (where.source == nullptr) return json;
    json["file"] = fileOf(where);
    json.update(regionOf(where));
    return json;
}

std::string plainItem(const Diagnostic& diagnostic) {
    Json json = plainMessage(diagnostic.where, diagnostic.message);
    json["severity"] = severityName(diagnostic.severity);
    json["code"] = diagnostic.code;
    json["notes"] = Json::array();
    for (const Note& note : diagnostic.notes) json["notes"].push_back(plainMessage(note.where, note.message));
    return dumped(json);
}

std::string plainClosing(const RunSummary& summary) {
    Json unchecked = Json::array();
    for (const auto& [file, message] : summary.unchecked) unchecked.push_back({{"file", file}, {"message", message}});
    const std::string symbols = summary.symbols ? "\"symbols\":[" + *summary.symbols + "\n]," : "";
    return "\n]," + symbols + "\"omittedErrors\":" + std::to_string(summary.omittedErrors) +
           ",\"unchecked\":" + dumped(unchecked) + "}\n";
}

Json plainValue(const Value& value) {
    using Kind = SortInfo::Kind;
    if (value.isError()) return nullptr;
    switch (value.sort().kind) {
    case Kind::boolean: return value.boolean();
    case Kind::integer: {
        // Past 64 bits a JSON number would be rounded, so it is a string of digits.
        const Json number = Json::parse(value.text(), nullptr, false);
        return number.is_number_integer() ? number : Json(value.text());
    }
    case Kind::option: return value.items().empty() ? Json() : plainValue(value.items().front());
    case Kind::list:
    case Kind::tuple:
    case Kind::set:
    case Kind::map: {
        Json items = Json::array();
        for (const Value& item : value.items()) items.push_back(plainValue(item));
        return items;
    }
    default: return value.text();
    }
}

Json sarifFile(std::string_view path) { return {{"physicalLocation", {{"artifactLocation", {{"uri", uriOf(path)}}}}}}; }

Json sarifLocation(Location where) {
    if (where.source == nullptr) return Json::object();
    Json json = sarifFile(fileOf(where));
    json["physicalLocation"]["region"] = regionOf(where, 1);
    return json;
}

/// A single brace would start a placeholder.
Json sarifText(std::string_view text) {
    std::string doubled;
    for (const char character : text) doubled.append(character == '{' || character == '}' ? 2 : 1, character);
    return {{"text", doubled}};
}

Json sarifRule(const std::string& code) {
    const CodeInfo* const known = findCode(checkerCodes, code);
    const Json text = sarifText(known != nullptr ? std::string(known->meaning)
                                                 : "The program breaks the rule '" + code + "' of its language.");
    return {{"id", code}, {"shortDescription", text}, {"fullDescription", text}, {"help", text}};
}

Json sarifMessage(std::string_view level, const std::string& text, const Json& location) {
    return {{"level", level}, {"message", sarifText(text)}, {"locations", Json::array({location})}};
}

std::string sarifItem(const Diagnostic& diagnostic) {
    Json json = sarifMessage(severityName(diagnostic.severity), diagnostic.message, sarifLocation(diagnostic.where));
    json["ruleId"] = diagnostic.code;
    for (std::size_t index = 0; const Note& note : diagnostic.notes) {
        Json related = sarifLocation(note.where);
        related["id"] = index++;
        related["message"] = sarifText(note.message);
        json["relatedLocations"].push_back(std::move(related));
    }
    return dumped(json);
}

std::string sarifClosing(const RunSummary& summary) {
    Json notifications = Json::array();
    for (const auto& [file, message] : summary.unchecked)
        notifications.push_back(sarifMessage("error", message, sarifFile(file)));
    const Json invocation = {{"executionSuccessful", summary.unchecked.empty()},
                             {"toolExecutionNotifications", notifications},
                             {"properties", {{"omittedErrors", summary.omittedErrors}}}};
    Json rules = Json::array();
    for (const std::string& code : summary.codes) rules.push_back(sarifRule(code));
    const Json tool = {{"driver", {{"name", summary.tool}, {"version", version()}, {"rules", rules}}}};
    return "\n],\"tool\":" + dumped(tool) + ",\"invocations\":[" + dumped(invocation) + "]}]}\n";
}

} // namespace

const JsonFormat plainJsonFormat{R"({"diagnostics":[)", plainItem, plainClosing};
const JsonFormat sarifFormat{
    R"({"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",)"
    R"("version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","results":[)",
    sarifItem, sarifClosing};

std::string symbolsAsJson(const Result& result, const std::vector<Symbol>& symbols) {
    std::string items;
    for (const Symbol& symbol : symbols) {
        const Location where = result.locate(*symbol.declaration());
        Json json = regionOf(where);
        json["file"] = fileOf(where);
        json["name"] = symbol.name();
        json["namespace"] = symbol.space().name;
        if (symbol.space().redeclared)
            for (const Span each : symbol.declarations()) json["declarations"].push_back(regionOf(result.locate(each)));
        json["attributes"] = Json::object();
        for (const auto& [name, value] : symbol.attributes()) json["attributes"][name] = plainValue(value);
        items += (items.empty() ? "" : ",\n") + dumped(json);
    }
    return items;
}

} // namespace agrt
