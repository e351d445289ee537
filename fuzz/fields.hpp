#pragma once

#include <string>
#include <string_view>

namespace fuzz {

/// Takes an input apart from the front. Any bytes will do.
class Fields {
public:
    explicit Fields(std::string_view input) : rest_(input) {}

    std::size_t byte() { return rest_.empty() ? 0 : static_cast<unsigned char>(take(1, 1).front()); }
    /// Up to a zero byte.
    std::string text() { return take(rest_.find('\0'), rest_.substr(0, rest_.find('\0')).size() + 1); }
    std::string rest() { return take(rest_.size(), rest_.size()); }

private:
    std::string take(std::size_t kept, std::size_t consumed) {
        std::string taken(rest_.substr(0, kept));
        rest_.remove_prefix(std::min(consumed, rest_.size()));
        return taken;
    }

    std::string_view rest_;
};

} // namespace fuzz
