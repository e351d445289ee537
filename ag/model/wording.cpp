#include "ag/model/wording.hpp"

namespace ag {

std::string oneLine(std::string_view text) {
    std::string line;
    for (const char each : text) {
        if (std::string_view(" \t\n").find(each) == std::string_view::npos)
            line += each;
        else if (!line.empty() && line.back() != ' ')
            line += ' ';
    }
    return line;
}

std::string headingOf(const Spec& spec, const Production& production) {
    const std::string symbols = production.items.empty() ? "/* empty */" : oneLine(production.where.text());
    return spec.nonterminals[production.nonterminal].name + " : " + symbols;
}

} // namespace ag
