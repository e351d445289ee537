#include <agrt/lsp/protocol.hpp>

namespace agrt::lsp {

std::string uriIn(const Json& params) { return params.at("textDocument").at("uri").get<std::string>(); }

Position positionFrom(const Json& json) {
    const auto number = [&](const char* name) {
        if (!json.at(name).is_number_unsigned())
            throw std::invalid_argument(name + std::string(" must be a whole number"));
        return static_cast<std::uint32_t>(std::min<std::uint64_t>(json.at(name).get<std::uint64_t>(), UINT32_MAX));
    };
    return {number("line"), number("character")};
}

Range rangeFrom(const Json& json) { return {positionFrom(json.at("start")), positionFrom(json.at("end"))}; }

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

const KindNumbers& numbersOf(Kind kind) { return *std::ranges::find(kindNumbers, kind, &KindNumbers::kind); }

} // namespace agrt::lsp
