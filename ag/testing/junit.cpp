#include "ag/testing/junit.hpp"

#include "ag/html/page.hpp"

#include <fmt/format.h>

namespace ag::testing {
namespace {

/// Drops the colours of a terminal.
std::string plain(std::string_view text) {
    std::string result;
    for (auto escape = text.find('\033'); escape != std::string_view::npos; escape = text.find('\033')) {
        result += text.substr(0, escape);
        text.remove_prefix(std::min(text.find('m', escape), text.size() - 1) + 1);
    }
    return result += text;
}

std::string escape(std::string_view text) {
    std::string escaped = html::escape(text);
    // XML has no way to write these.
    for (const std::string_view character : {"\uFFFE", "\uFFFF"})
        for (std::size_t at = 0; (at = escaped.find(character, at)) != std::string::npos;)
            escaped.erase(at, character.size());
    return escaped;
}

} // namespace

std::string junitReport(std::string_view suite, const std::vector<Outcome>& outcomes) {
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                    "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n",
                    escape(suite), outcomes.size(), std::ranges::count(outcomes, false, &Outcome::passed));
    for (const auto& outcome : outcomes) {
        const auto& [source, span] = outcome.test->where;
        xml += fmt::format(R"(    <testcase classname="{}" name="{}" file="{}" line="{}")", escape(suite),
                           escape(outcome.test->name), escape(source->name()), source->position(span.begin).line);
        xml += outcome.passed()
                   ? "/>\n"
                   : fmt::format(">\n      <failure>{}</failure>\n    </testcase>\n", escape(plain(outcome.failure)));
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

} // namespace ag::testing
