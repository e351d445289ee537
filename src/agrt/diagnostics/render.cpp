#include <agrt/diagnostics/render.hpp>

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/text/environment.hpp>

#include <unistd.h>

namespace agrt {
namespace {

constexpr std::string_view bold = "\033[1m";
constexpr std::string_view red = "\033[1;31m";
constexpr std::string_view green = "\033[1;32m";
constexpr std::string_view magenta = "\033[1;35m";
constexpr std::string_view cyan = "\033[1;36m";
constexpr std::string_view excerptIndent = "    ";

std::string paint(Colour colour, std::string_view style, const std::string& text) {
    return colour == Colour::on ? std::string(style) + text + "\033[0m" : text;
}

std::string heading(Location where, std::string_view kind, std::string_view style, Colour colour) {
    const std::string place = where.source != nullptr ? paint(colour, bold, describe(where) + ":") + " " : "";
    return place + paint(colour, style, std::string(kind) + ":") + " ";
}

std::string markedLine(Location where, Colour colour) {
    const Excerpt excerpt = excerptOf(where);
    const std::string indent(excerptIndent);
    const std::string mark = '^' + std::string(excerpt.markWidth - 1, '~');
    return indent + excerpt.line + '\n' + indent + std::string(excerpt.markStart, ' ') + paint(colour, green, mark) +
           '\n';
}

} // namespace

Colour colourFor(int descriptor) {
    return Colour{::isatty(descriptor) != 0 && environmentVariable("NO_COLOR").empty() &&
                  environmentVariable("TERM") != "dumb"};
}

void sortInSourceOrder(Diagnostics& diagnostics) {
    std::ranges::stable_sort(diagnostics, comesBefore, &Diagnostic::where);
}

std::string_view severityName(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

std::string describe(Location where) {
    const auto [line, column] = where.source->position(where.span.begin);
    return printable(where.source->name()) + ':' + std::to_string(line) + ':' + std::to_string(column);
}

std::string render(const Diagnostic& diagnostic, Colour colour) {
    const std::string_view style = diagnostic.severity == Severity::error ? red : magenta;
    std::string text = heading(diagnostic.where, severityName(diagnostic.severity), style, colour);
    text += paint(colour, bold, printable(diagnostic.message)) + " [" + diagnostic.code + "]\n";
    if (diagnostic.where.source != nullptr) text += markedLine(diagnostic.where, colour);
    for (const Note& note : diagnostic.notes)
        text += heading(note.where, "note", cyan, colour) + printable(note.message) + '\n';
    return text;
}

std::string render(Diagnostics diagnostics, Colour colour) {
    sortInSourceOrder(diagnostics);
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += render(diagnostic, colour);
    return text;
}

} // namespace agrt
