#include "ag/html/page.hpp"

#include <agrt/diagnostics/excerpt.hpp>

#include <fmt/format.h>

namespace ag::html {
namespace {

constexpr std::string_view commonStyle =
#include "ag/html/common.css.inc"
    ;

} // namespace

std::string escape(std::string_view text) {
    std::string escaped;
    for (const char each : agrt::printable(text)) {
        switch (each) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        default: escaped += each;
        }
    }
    return escaped;
}

std::string element(std::string_view name, std::string_view style, std::string_view content) {
    if (style.empty()) return fmt::format("<{0}>{1}</{0}>", name, content);
    return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", name, style, content);
}

std::string dataElement(std::string_view id, std::string_view json) {
    std::string text = fmt::format(R"(<script type="application/json" id="{}">)", id);
    for (const char& each : json) text += each == '<' ? std::string_view("\\u003c") : std::string_view(&each, 1);
    return text + "</script>";
}

std::string render(const Page& page) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}{}</style>
</head>
<body>
{}
{}</body>
</html>
)",
                       escape(page.title), commonStyle, page.style, page.body,
                       page.script.empty() ? "" : element("script", "", page.script) + '\n');
}

} // namespace ag::html
