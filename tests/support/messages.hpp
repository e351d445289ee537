#pragma once

#include <agrt/api/check.hpp>

namespace support {

/// The messages of a check, each on a line, without the last line break.
inline std::string messagesOf(const agrt::Result& result) {
    std::string text;
    for (const agrt::Diagnostic& diagnostic : result.diagnostics())
        text += (text.empty() ? "" : "\n") + diagnostic.message;
    return text;
}

/// The message of the exception that the action throws.
template <class Exception, class Action>
std::string refusalOf(const Action& action) {
    try {
        action();
    } catch (const Exception& refusal) {
        return refusal.what();
    }
    return "nothing was thrown";
}

} // namespace support
