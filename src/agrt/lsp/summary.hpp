#pragma once

#include <agrt/host/value.hpp>

namespace agrt::lsp {

/// The attributes of an entry on one line, such as "int, writable = true". A first attribute that is a Type has no
/// label.
inline std::string summaryOf(const Symbol& symbol) {
    std::string text;
    for (const auto& [name, value] : symbol.attributes()) {
        const SortInfo::Kind kind = value.sort().kind;
        if (!text.empty() || kind != SortInfo::Kind::type)
            text += (text.empty() ? "" : ", ") + std::string(name) + " = ";
        text += kind == SortInfo::Kind::list ? '[' + value.text() + ']' : value.text();
    }
    return text;
}

} // namespace agrt::lsp
