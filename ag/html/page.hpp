#pragma once

#include <string>
#include <string_view>

namespace ag::html {

/// Any bytes as text, for an element or a quoted attribute.
std::string escape(std::string_view text);

/// `<name class="style">content</name>`. The content is HTML.
std::string element(std::string_view name, std::string_view style, std::string_view content);

/// JSON as an element that a script can find by its id, and that no text in it can end.
std::string dataElement(std::string_view id, std::string_view json);

struct Page {
    std::string title; ///< Plain text.
    std::string_view style;
    std::string body;
    std::string_view script{};
};

/// One file that needs no other, and that the browser forbids to fetch any.
std::string render(const Page& page);

} // namespace ag::html
