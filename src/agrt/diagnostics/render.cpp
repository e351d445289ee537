#include <agrt/diagnostics/render.hpp>

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/diagnostics/fixing.hpp>
#include <agrt/text/environment.hpp>

#include <unistd.h>

#include <array>
#include <charconv>

namespace agrt {
namespace {

constexpr std::string_view bold = "\033[1m";
constexpr std::string_view red = "\033[1;31m";
constexpr std::string_view green = "\033[1;32m";
constexpr std::string_view magenta = "\033[1;35m";
constexpr std::string_view cyan = "\033[1;36m";
constexpr std::size_t excerptIndent = 4;
/// Showing a line as a fix would leave it takes a copy of the line, and a minified file is one line.
constexpr std::uint32_t maxPreviewedLine = 1000;

void appendPlace(std::string& out, Location where) {
    const auto [file, position] = where.source->origin(where.span.begin);
    appendPrintable(out, file);
    std::array<char, 2 * sizeof ":4294967295"> numbers;
    char* end = numbers.data();
    for (const std::uint32_t number : {position.line, position.column}) {
        *end++ = ':';
        end = std::to_chars(end, end + 10, number).ptr;
    }
    out.append(numbers.data(), static_cast<std::size_t>(end - numbers.data()));
}

/// Adds to one text in place, since there may be a million diagnostics.
struct Renderer {
    std::string& out;
    Colour colour;

    template <class Write>
    void paint(std::string_view style, const Write& write) const {
        if (colour == Colour::on) out += style;
        write();
        if (colour == Colour::on) out += "\033[0m";
    }

    void heading(Location where, std::string_view kind, std::string_view style) const {
        if (where.source != nullptr) {
            paint(bold, [&] {
                appendPlace(out, where);
                out += ':';
            });
            out += ' ';
        }
        paint(style, [&] { (out += kind) += ':'; });
        out += ' ';
    }

    void markedLine(Location where) const {
        out.append(excerptIndent, ' ');
        const Mark mark = appendExcerpt(out, where);
        (out += '\n').append(excerptIndent + mark.start, ' ');
        paint(green, [&] { (out += '^').append(mark.width - 1, '~'); });
        out += '\n';
    }

    /// The line as the fix would leave it, if it changes only one.
    void preview(const Fix& fix) const {
        const Location first = fix.replacements.front().where;
        const Span line = first.source->line(first.source->position(first.span.begin).line);
        if (line.size() > maxPreviewedLine) return;
        std::vector<Replacement> inLine = fix.replacements;
        for (auto& [where, text] : inLine) {
            if (where.source != first.source || !line.covers(where.span) || text.find('\n') != std::string::npos)
                return;
            where.span = {where.span.begin - line.begin, where.span.end - line.begin};
        }
        const Source fixed("", withReplacements(first.source->text(line), inLine));
        const std::uint32_t unchangedEnd = line.size() - inLine.back().where.span.end;
        markedLine({&fixed,
                    {inLine.front().where.span.begin, static_cast<std::uint32_t>(fixed.text().size()) - unchangedEnd}});
    }

    void write(const Diagnostic& diagnostic) const {
        heading(diagnostic.where, severityName(diagnostic.severity),
                diagnostic.severity == Severity::error ? red : magenta);
        paint(bold, [&] { appendPrintable(out, diagnostic.message); });
        out.append(" [").append(diagnostic.code).append("]\n");
        if (diagnostic.where.source != nullptr) markedLine(diagnostic.where);
        for (const Note& note : diagnostic.notes) {
            heading(note.where, "note", cyan);
            appendPrintable(out, note.message);
            out += '\n';
        }
        for (const Fix& fix : diagnostic.fixes) {
            if (fix.isInMessage || fix.replacements.empty()) continue;
            heading(fix.replacements.front().where, "fix", green);
            appendPrintable(out, fix.title);
            out += '\n';
            preview(fix);
        }
    }
};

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
    std::string text;
    appendPlace(text, where);
    return text;
}

void appendRendered(std::string& out, const Diagnostic& diagnostic, Colour colour) {
    Renderer{out, colour}.write(diagnostic);
}

std::string render(const Diagnostic& diagnostic, Colour colour) {
    std::string text;
    appendRendered(text, diagnostic, colour);
    return text;
}

std::string render(Diagnostics diagnostics, Colour colour) {
    sortInSourceOrder(diagnostics);
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) appendRendered(text, diagnostic, colour);
    return text;
}

} // namespace agrt
