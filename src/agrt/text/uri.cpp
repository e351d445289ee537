#include <agrt/text/uri.hpp>

#include <charconv>

namespace agrt {

std::string uriOf(std::string_view path) {
    constexpr std::string_view unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    constexpr std::string_view hex = "0123456789ABCDEF";
    std::string uri = path.starts_with('/') ? "file://" : "";
    for (const char character : path) {
        const auto byte = static_cast<unsigned char>(character);
        if (unreserved.find(character) != std::string_view::npos)
            uri += character;
        else
            uri += {'%', hex[byte / hex.size()], hex[byte % hex.size()]};
    }
    return uri;
}

std::string pathOf(std::string_view uri) {
    constexpr int hexadecimal = 16;
    const std::string_view prefix = uri.starts_with("file://localhost/") ? "file://localhost/"
                                    : uri.starts_with("file://")         ? "file:///"
                                                                         : "file:/";
    if (!uri.starts_with(prefix)) return std::string(uri);
    std::string path = "/";
    for (std::size_t i = prefix.size(); i < uri.size(); ++i) {
        unsigned char byte = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, hexadecimal).ptr == &uri[i + 1] + 2;
        path += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return path;
}

} // namespace agrt
