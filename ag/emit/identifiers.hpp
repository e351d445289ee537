#pragma once

#include <map>
#include <set>
#include <string>

namespace ag::emit {

/// Letters and digits, with single underscores between them.
std::string wordsOf(std::string_view text);

/// Hands out distinct C++ names. A name from the spec always gets a prefix or a final underscore, which keeps it
/// from being a keyword, a macro or one of the generator's own.
class Namer {
public:
    std::string prefixed(std::string_view prefix, std::string_view name) { return unique(prefix, name, ""); }
    /// For a name of several words, the first of which is the generator's own.
    std::string phrase(std::string_view name);
    /// For members and variables.
    std::string plain(std::string_view name);

private:
    std::string unique(std::string_view prefix, std::string_view name, std::string_view suffix);

    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

} // namespace ag::emit
