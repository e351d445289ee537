#include <agrt/cli/json_report.hpp>

#include <agrt/cli/json_writer.hpp>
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

struct Region {
    LineColumn start;
    LineColumn end;
};

/// Where line markers put the end in another file or before the start, the region is empty.
Region regionOf(Location where, std::uint32_t leastLine = 0) {
    auto [file, start] = where.source->origin(where.span.begin);
    auto [lastFile, end] = where.source->origin(where.span.end);
    if (lastFile != file || std::pair(end.line, end.column) < std::pair(start.line, start.column)) end = start;
    if (start.line < leastLine) start = {leastLine, 1};
    if (end.line < leastLine) end = start;
    return {start, end};
}

/// A fix is for the text that was checked, whatever its line markers say.
Region regionOf(const Replacement& replacement) {
    const auto [source, span] = replacement.where;
    return {source->position(span.begin), source->position(span.end)};
}

// Members are written in the order of the alphabet, so others stand between the end and the start.
void writeRegion(JsonWriter& json, Region region, const auto& writeBetween) {
    json.key("endColumn").value(region.end.column);
    json.key("endLine").value(region.end.line);
    writeBetween();
    json.key("startColumn").value(region.start.column);
    json.key("startLine").value(region.start.line);
}

void writeRegion(JsonWriter& json, Region region) {
    writeRegion(json, region, [] {});
}

void writePlace(JsonWriter& json, Location where, const auto& writeBetween) {
    if (where.source == nullptr) return writeBetween();
    writeRegion(json, regionOf(where), [&] {
        json.key("file").value(fileOf(where));
        writeBetween();
    });
}

void writePlainFix(JsonWriter& json, const Fix& fix) {
    json.key("replacements").list(fix.replacements, [&](const Replacement& each) {
        writeRegion(json, regionOf(each), [&] { json.key("file").value(each.where.source->name()); });
        json.key("text").value(each.text);
    });
    json.key("title").value(fix.title);
}

void writePlainItem(JsonWriter& json, const Diagnostic& diagnostic) {
    json.key("code").value(diagnostic.code);
    writePlace(json, diagnostic.where, [&] {
        if (!diagnostic.fixes.empty())
            json.key("fixes").list(diagnostic.fixes, [&](const Fix& fix) { writePlainFix(json, fix); });
        json.key("message").value(diagnostic.message);
        json.key("notes").list(diagnostic.notes, [&](const Note& note) {
            writePlace(json, note.where, [&] { json.key("message").value(note.message); });
        });
        json.key("severity").value(severityName(diagnostic.severity));
    });
}

template <void (*WriteMembers)(JsonWriter&, const Diagnostic&)>
std::string item(const Diagnostic& diagnostic) {
    constexpr std::size_t usualSize = 512;
    std::string text;
    text.reserve(usualSize);
    JsonWriter json(text);
    json.object([&] { WriteMembers(json, diagnostic); });
    return text;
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

/// A single brace would start a placeholder.
void writeSarifText(JsonWriter& json, std::string_view key, std::string text) {
    for (auto at = text.find_first_of("{}"); at != std::string::npos; at = text.find_first_of("{}", at + 2))
        text.insert(at, 1, text[at]);
    json.key(key).object([&] { json.key("text").value(text); });
}

void writeSarifFile(JsonWriter& json, std::string_view path) {
    json.key("artifactLocation").object([&] { json.key("uri").value(uriOf(path)); });
}

void writeSarifLocation(JsonWriter& json, Location where) {
    if (where.source == nullptr) return;
    json.key("physicalLocation").object([&] {
        writeSarifFile(json, fileOf(where));
        json.key("region").object([&] { writeRegion(json, regionOf(where, 1)); });
    });
}

void writeSarifFix(JsonWriter& json, const Fix& fix) {
    std::map<std::string_view, std::vector<Replacement>> byFile;
    for (const Replacement& each : fix.replacements) byFile[each.where.source->name()].push_back(each);
    writeSarifText(json, "description", fix.title);
    json.key("artifactChanges").list(byFile, [&](const auto& file) {
        writeSarifFile(json, file.first);
        json.key("replacements").list(file.second, [&](const Replacement& each) {
            json.key("deletedRegion").object([&] { writeRegion(json, regionOf(each)); });
            json.key("insertedContent").object([&] { json.key("text").value(each.text); });
        });
    });
}

void writeSarifItem(JsonWriter& json, const Diagnostic& diagnostic) {
    json.key("level").value(severityName(diagnostic.severity));
    json.key("locations").list(std::array{diagnostic.where}, [&](Location where) { writeSarifLocation(json, where); });
    writeSarifText(json, "message", diagnostic.message);
    if (!diagnostic.notes.empty())
        json.key("relatedLocations").list(diagnostic.notes, [&](const Note& note) {
            json.key("id").value(static_cast<std::size_t>(&note - diagnostic.notes.data()));
            writeSarifText(json, "message", note.message);
            writeSarifLocation(json, note.where);
        });
    if (!diagnostic.fixes.empty())
        json.key("fixes").list(diagnostic.fixes, [&](const Fix& fix) { writeSarifFix(json, fix); });
    json.key("ruleId").value(diagnostic.code);
}

void writeSarifRule(JsonWriter& json, const std::string& code) {
    const CodeInfo* const known = findCode(checkerCodes, code);
    const std::string text =
        known != nullptr ? std::string(known->meaning) : "The program breaks the rule '" + code + "' of its language.";
    writeSarifText(json, "fullDescription", text);
    writeSarifText(json, "help", text);
    json.key("id").value(code);
    writeSarifText(json, "shortDescription", text);
}

void writeSarifNotification(JsonWriter& json, const UncheckedFile& unchecked) {
    json.key("level").value("error");
    json.key("locations").list(std::array{unchecked.file}, [&](const std::string& file) {
        json.key("physicalLocation").object([&] { writeSarifFile(json, file); });
    });
    writeSarifText(json, "message", unchecked.message);
}

std::string sarifClosing(const RunSummary& summary) {
    std::string text = "\n],";
    JsonWriter json(text);
    json.key("tool").object([&] {
        json.key("driver").object([&] {
            json.key("name").value(summary.tool);
            json.key("rules").list(summary.codes, [&](const std::string& code) { writeSarifRule(json, code); });
            json.key("version").value(version());
        });
    });
    json.key("invocations").list(std::array{summary.omittedErrors}, [&](std::size_t omitted) {
        json.key("executionSuccessful").verbatim(summary.unchecked.empty() ? "true" : "false");
        json.key("properties").object([&] { json.key("omittedErrors").value(omitted); });
        json.key("toolExecutionNotifications").list(summary.unchecked, [&](const UncheckedFile& each) {
            writeSarifNotification(json, each);
        });
    });
    return text + "}]}\n";
}

} // namespace

void JsonWriter::escape(std::string_view text) { out_ += dumped(text); }

const JsonFormat plainJsonFormat{R"({"diagnostics":[)", item<writePlainItem>, plainClosing};
const JsonFormat sarifFormat{
    R"({"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",)"
    R"("version":"2.1.0","runs":[{"columnKind":"unicodeCodePoints","results":[)",
    item<writeSarifItem>, sarifClosing};

std::string symbolsAsJson(const Result& result, const std::vector<Symbol>& symbols) {
    std::string items;
    for (const Symbol& symbol : symbols) {
        JsonWriter json(items += items.empty() ? "" : ",\n");
        json.object([&] {
            Json attributes = Json::object();
            for (const auto& [name, value] : symbol.attributes()) attributes[name] = plainValue(value);
            json.key("attributes").verbatim(dumped(attributes));
            if (symbol.space().redeclared)
                json.key("declarations").list(symbol.declarations(), [&](Span each) {
                    writeRegion(json, regionOf(result.locate(each)));
                });
            writePlace(json, result.locate(*symbol.declaration()), [&] {
                json.key("name").value(symbol.name());
                json.key("namespace").value(symbol.space().name);
            });
        });
    }
    return items;
}

} // namespace agrt
