#pragma once

// The protocol's JSON for places, diagnostics and kinds.

#include <agrt/lsp/workspace.hpp>

#include <nlohmann/json.hpp>

namespace agrt::lsp {

using Json = nlohmann::json;

// These throw Json::exception or std::invalid_argument.
std::string uriIn(const Json& params);
Position positionFrom(const Json& json);
Range rangeFrom(const Json& json);

Json toJson(Position position);
Json toJson(Range range);
Json toJson(const Place& place);
Json toJson(const Finding& finding, const std::string& source);

/// The protocol has three lists of kinds.
struct KindNumbers {
    Kind kind;
    int symbol;              ///< A SymbolKind.
    int completion;          ///< A CompletionItemKind.
    std::string_view colour; ///< One of `colourNames`.
};

inline constexpr std::array<std::string_view, 17> colourNames{
    "variable",      "parameter",  "property",  "function", "method",   "type",   "interface", "class",  "enum",
    "typeParameter", "enumMember", "namespace", "keyword",  "operator", "number", "string",    "comment"};

inline constexpr std::array<KindNumbers, 20> kindNumbers{{
    {"variable", 13, 6, "variable"},   {"constant", 14, 21, "variable"}, {"parameter", 13, 6, "parameter"},
    {"field", 8, 5, "property"},       {"function", 12, 3, "function"},  {"method", 6, 2, "method"},
    {"constructor", 9, 4, "method"},   {"type", 23, 22, "type"},         {"interface", 11, 8, "interface"},
    {"class", 5, 7, "class"},          {"enum", 10, 13, "enum"},         {"typeParameter", 26, 25, "typeParameter"},
    {"variant", 22, 20, "enumMember"}, {"module", 2, 9, "namespace"},    {"label", 20, 18, "variable"},
    {"keyword", 20, 14, "keyword"},    {"operator", 25, 24, "operator"}, {"number", 16, 12, "number"},
    {"string", 15, 12, "string"},      {"comment", 15, 1, "comment"},
}};

const KindNumbers& numbersOf(Kind kind);

} // namespace agrt::lsp
