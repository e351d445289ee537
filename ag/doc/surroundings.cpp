#include "ag/doc/surroundings.hpp"

#include "ag/html/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace ag::doc {
namespace {

constexpr std::string_view blanks = " \t\n";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string linkTo(std::vector<std::string>& all, std::string_view kind, const std::string& markup) {
    const auto index = std::ranges::find(all, markup) - all.begin();
    if (index == std::ssize(all)) all.push_back(markup);
    return fmt::format(R"(<a href="#{0}-{1}">{0} {1}</a>)", kind, index + 1);
}

std::string listOf(const std::vector<std::string>& all, std::string_view kind) {
    std::string markup;
    for (std::size_t i = 0; i < all.size(); ++i)
        markup += fmt::format("<div class=\"function\" id=\"{0}-{1}\"><h4>{0} {1}</h4><pre>{2}</pre></div>\n", kind,
                              i + 1, all[i]);
    return markup;
}

} // namespace

std::string Surroundings::linksFor(const testing::Test& test) {
    std::vector<std::string> links;
    for (const testing::Program& preamble : test.preambles)
        links.push_back("after " + linkTo(preambles_, "preamble", html::escape(trimmed(preamble.text))));
    const std::string_view text = testing::ownText(test);
    const std::string_view before = trimmed(text.substr(0, test.program.own.begin));
    const std::string_view after = trimmed(text.substr(test.program.own.end));
    if (!before.empty() || !after.empty()) {
        const std::string frame =
            fmt::format("{}\n<mark>the example</mark>\n{}", html::escape(before), html::escape(after));
        links.push_back("within " + linkTo(frames_, "frame", std::string(trimmed(frame))));
    }
    return fmt::format("{}", fmt::join(links, ", "));
}

std::string Surroundings::markup() const {
    if (preambles_.empty() && frames_.empty()) return "";
    return "<p>An example may use what its preambles and its frame declare.</p>\n" + listOf(preambles_, "preamble") +
           listOf(frames_, "frame");
}

} // namespace ag::doc
