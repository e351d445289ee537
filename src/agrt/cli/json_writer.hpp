#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace agrt {

/// Adds JSON to a text in place. There may be a million diagnostics, and a document for each is slow.
class JsonWriter {
public:
    explicit JsonWriter(std::string& out) : out_(out) {}

    /// Starts a member of an object. The name needs no escapes.
    JsonWriter& key(std::string_view name) {
        separate();
        ((out_ += '"') += name) += "\":";
        needsComma_ = false;
        return *this;
    }

    void value(std::string_view text) {
        separate();
        const auto isPlain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
        if (!std::ranges::all_of(text, isPlain)) return escape(text);
        ((out_ += '"') += text) += '"';
    }
    void value(std::size_t number) { verbatim(std::to_string(number)); }
    /// A value that is JSON already.
    void verbatim(std::string_view json) {
        separate();
        out_ += json;
    }

    void object(const auto& writeMembers) { enclose('{', '}', writeMembers); }
    /// Of an object for each item.
    void list(const auto& items, const auto& writeMembers) {
        enclose('[', ']', [&] {
            for (const auto& item : items) object([&] { writeMembers(item); });
        });
    }

private:
    void enclose(char opener, char closer, const auto& write) {
        separate();
        out_ += opener;
        needsComma_ = false;
        write();
        out_ += closer;
        needsComma_ = true;
    }
    void separate() {
        if (std::exchange(needsComma_, true)) out_ += ',';
    }
    /// Defined in json_report.cpp, so that the JSON library is compiled once.
    void escape(std::string_view text);

    std::string& out_;
    bool needsComma_ = false;
};

} // namespace agrt
