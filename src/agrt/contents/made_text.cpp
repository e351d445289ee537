#include <agrt/contents/made_text.hpp>

namespace agrt {

void allowText(std::size_t bytes) {
    if (bytes > maxTextBytes)
        throw LimitExceeded{"a text is longer than the limit of " + std::to_string(maxTextBytes / mebibyte) + " MiB"};
}

Text makeText(Situation& situation, NameTable& texts, std::string_view text) {
    allowText(text.size());
    const std::uint32_t known = texts.size();
    const Text made = texts.textOf(text);
    if (texts.size() != known && (situation.madeTextBytes += text.size()) > situation.valueBytes)
        throw LimitExceeded{"texts and large numbers need more than the limit of " +
                            std::to_string(situation.valueBytes / mebibyte) + " MiB"};
    return made;
}

} // namespace agrt
