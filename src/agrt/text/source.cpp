#include <agrt/text/source.hpp>

#include <agrt/text/file_bytes.hpp>
#include <agrt/text/utf8.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <vector>

namespace agrt {
namespace {

/// Makes LF of CRLF and of CR.
FileBytes withPlainLineEnds(const FileBytes& bytes) {
    std::string_view rest = bytes.view();
    std::size_t lineEnd = rest.find('\r');
    if (lineEnd == std::string_view::npos) return bytes;
    std::string text;
    text.reserve(rest.size());
    for (; lineEnd != std::string_view::npos; lineEnd = rest.find('\r')) {
        text += rest.substr(0, lineEnd);
        rest.remove_prefix(lineEnd + 1);
        if (!rest.starts_with('\n')) text += '\n';
    }
    text += rest;
    return FileBytes(std::move(text));
}

/// By its BOM or, without one, by two ASCII characters of two bytes each.
bool isUtf16(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
    if (bytes.size() < 4) return false;
    const auto zero = [&](std::size_t index) { return bytes[index] == '\0'; };
    return zero(0) == zero(2) && zero(1) == zero(3) && zero(0) != zero(1);
}

std::uint32_t countCharacters(std::string_view text) {
    return static_cast<std::uint32_t>(text.size() - std::count_if(text.begin(), text.end(), continuesCharacter));
}

bool isAscii(std::string_view text) {
    // Without an early exit, this is done a vector at a time.
    unsigned char all = 0;
    for (const char byte : text) all |= static_cast<unsigned char>(byte);
    return all < 0x80;
}

} // namespace

/// Turns offsets into lines and columns, at a cost that does not depend on the length of the line.
class LineTable {
public:
    LineTable() = default;
    explicit LineTable(std::string_view text) : text_(text), starts_{0}, blocks_{{0, 0}} {
        for (std::size_t start = 0; start <= text.size(); start += blockSize) {
            const std::string_view block = text.substr(start, blockSize);
            for (auto at = block.find('\n'); at != std::string_view::npos; at = block.find('\n', at + 1))
                starts_.push_back(static_cast<std::uint32_t>(start + at + 1));
            const auto characters = isAscii(block) ? static_cast<std::uint32_t>(block.size()) : countCharacters(block);
            blocks_.push_back({blocks_.back().characters + characters, static_cast<std::uint32_t>(starts_.size() - 1)});
        }
    }

    [[nodiscard]] LineColumn position(std::uint32_t offset) const {
        offset = std::min(offset, size());
        const Before* const block = &blocks_[offset / blockSize];
        const auto next =
            std::upper_bound(starts_.begin() + block[0].lineEnds, starts_.begin() + block[1].lineEnds + 1, offset);
        const std::uint32_t start = next[-1];
        const std::uint32_t first = start / blockSize * blockSize;
        const std::uint32_t last = std::min<std::size_t>(size(), (offset / blockSize + 1) * blockSize);
        const bool isNarrow = block[1].characters - blocks_[start / blockSize].characters == last - first;
        const std::uint32_t characters = isNarrow ? offset - start : charactersBefore(offset) - charactersBefore(start);
        return {static_cast<std::uint32_t>(next - starts_.begin()), characters + 1};
    }

    [[nodiscard]] Span line(std::uint32_t number) const {
        if (number == 0 || number > starts_.size()) return {size(), size()};
        return {starts_[number - 1], number < starts_.size() ? starts_[number] - 1 : size()};
    }

private:
    static constexpr std::size_t blockSize = 256;
    /// What the text holds before a block.
    struct Before {
        std::uint32_t characters;
        std::uint32_t lineEnds;
    };

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(text_.size()); }
    [[nodiscard]] std::uint32_t charactersBefore(std::uint32_t offset) const {
        const std::size_t block = offset / blockSize;
        return blocks_[block].characters + countCharacters(text_.substr(block * blockSize, offset % blockSize));
    }

    std::string_view text_;
    std::vector<std::uint32_t> starts_;
    std::vector<Before> blocks_;
};

struct Source::Contents {
    Contents(std::string sourceName, const FileBytes& raw)
        : name(std::move(sourceName)), bytes(withPlainLineEnds(raw)), text(bytes.view()) {
        if (text.starts_with(utf8Bom)) text.remove_prefix(utf8Bom.size());
    }

    Contents(std::string sourceName, FileBytes owner, std::string_view plain)
        : name(std::move(sourceName)), bytes(std::move(owner)), text(plain) {}

    /// A file without diagnostics never pays for the table.
    const LineTable& lines() {
        if (!hasTable.load(std::memory_order_acquire)) {
            std::call_once(tableBuilt, [this] { table = LineTable(text); });
            hasTable.store(true, std::memory_order_release);
        }
        return table;
    }

    std::string name;
    FileBytes bytes;
    std::string_view text;
    std::once_flag tableBuilt;
    std::atomic<bool> hasTable = false; ///< Several times quicker to ask than the flag.
    LineTable table;
};

Source::Source(std::shared_ptr<Contents> contents) : contents_(std::move(contents)) {}

Source::Source(std::string name, std::string text)
    : Source(std::make_shared<Contents>(std::move(name), FileBytes(std::move(text)))) {}

Source Source::copyOf(std::string name, std::string_view text) {
    const FileBytes bytes{std::string(text)};
    return Source(std::make_shared<Contents>(std::move(name), bytes, bytes.view()));
}

Source Source::viewing(std::string name, std::string_view text) {
    return Source(std::make_shared<Contents>(std::move(name), FileBytes(""), text));
}

Source Source::read(const std::string& path) { return ofFile(path, FileBytes::read(path)); }

Source Source::ofFile(const std::string& path, const FileBytes& bytes) {
    if (isUtf16(bytes.view())) refuseFile(path, "it is UTF-16; save it as UTF-8");
    Source source(std::make_shared<Contents>(path == "-" ? "<stdin>" : path, bytes));
    // A source that has made a copy lets go of the bytes.
    bytes.requireUnchanged(path);
    return source;
}

void Source::requireUnchanged() const { contents_->bytes.requireUnchanged(name()); }

const std::string& Source::name() const { return contents_->name; }
std::string_view Source::text() const { return contents_->text; }
LineColumn Source::position(std::uint32_t offset) const { return contents_->lines().position(offset); }
Span Source::line(std::uint32_t number) const { return contents_->lines().line(number); }

} // namespace agrt
