#include "ag/testing/snapshots.hpp"

#include "ag/testing/files.hpp"
#include "ag/toolchain/output_files.hpp"

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/diagnostics/render.hpp>

#include <fmt/format.h>

#include <sstream>

namespace ag::testing {
namespace {

namespace fs = std::filesystem;

struct Line {
    std::string text;
    Location where;
};

/// `3:5-3:9: error: message [code]`. It names no file, so that a program and its snapshot can be moved.
Line lineFor(const agrt::Result& result, const Location& where, std::string_view kind, std::string message) {
    std::ranges::replace(message, '\n', ' ');
    const auto rest = fmt::format("{}: {}", kind, agrt::printable(message));
    if (where.source != &result.source()) return {"-: " + rest, {&result.source(), {}}};
    const auto begin = where.source->position(where.span.begin);
    const auto end = where.source->position(where.span.end);
    return {fmt::format("{}:{}-{}:{}: {}", begin.line, begin.column, end.line, end.column, rest), where};
}

std::vector<Line> linesOf(const agrt::Result& result) {
    std::vector<Line> lines;
    for (const auto& diagnostic : result.diagnostics()) {
        lines.push_back(lineFor(result, diagnostic.where, agrt::severityName(diagnostic.severity),
                                fmt::format("{} [{}]", diagnostic.message, diagnostic.code)));
        for (const auto& note : diagnostic.notes) lines.push_back(lineFor(result, note.where, "note", note.message));
    }
    return lines;
}

struct Snapshot {
    explicit Snapshot(const fs::path& program) {
        if (!fs::exists(snapshotOf(program))) return;
        std::istringstream text{std::string(agrt::Source::read(snapshotOf(program)).text())};
        for (std::string line; std::getline(text, line);)
            if (!line.empty()) lines.push_back(line);
        rejects = lines.empty() || std::ranges::any_of(lines, [](const std::string& line) {
                      const auto space = line.find(' ');
                      return space != std::string::npos && space == line.find(" error: ");
                  });
    }

    std::vector<std::string> lines;
    bool rejects = false;
};

} // namespace

agrt::Source readSuiteProgram(const fs::path& program) {
    if (std::error_code missing; !fs::exists(program, missing) && fs::exists(snapshotOf(program), missing))
        throw agrt::UnreadableFile(
            fmt::format("the program of the snapshot '{}' is gone; restore it, or delete the snapshot",
                        snapshotOf(program).string()));
    return agrt::Source::read(program);
}

std::vector<Mismatch> judgeSnapshot(const fs::path& program, const agrt::Result& result) {
    const Snapshot snapshot(program);
    const auto lines = linesOf(result);
    const Location top{&result.source(), {}};
    if (snapshot.rejects && snapshot.lines.empty())
        return {{top, "errors, which --update records in the empty snapshot",
                 result.ok() ? "the program is accepted" : lines.front().text}};
    const auto [expected, actual] = std::ranges::mismatch(snapshot.lines, lines, {}, {}, &Line::text);
    if (expected == snapshot.lines.end() && actual == lines.end()) return {};
    const std::string nothing = expected == snapshot.lines.begin() ? "no diagnostic" : "no further diagnostic";
    Mismatch mismatch{actual == lines.end() ? top : actual->where,
                      expected == snapshot.lines.end() ? nothing : *expected,
                      actual == lines.end() ? nothing : actual->text};
    if (snapshot.rejects == result.ok())
        mismatch.actual += fmt::format(" (the program is now {}, which --update does not record)",
                                       result.ok() ? "accepted" : "rejected");
    return {mismatch};
}

bool updateSnapshot(const fs::path& program, const agrt::Result& result) {
    if (Snapshot(program).rejects == result.ok()) return false;
    std::string text;
    for (const auto& line : linesOf(result)) text += line.text + '\n';
    if (text.empty())
        fs::remove(snapshotOf(program));
    else
        writeFiles({{snapshotOf(program), text}});
    return true;
}

} // namespace ag::testing
