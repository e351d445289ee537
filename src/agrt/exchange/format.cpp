#include <agrt/exchange/format.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <numeric>

namespace agrt::exchange {

namespace {
constexpr unsigned bitsInByte = 8;
constexpr unsigned bitsInWord = 64;
constexpr unsigned bitsInDigit = 7;
constexpr std::uint64_t moreDigits = 1U << bitsInDigit;
constexpr std::size_t maxShownName = 100;

std::vector<std::size_t> byName(std::vector<std::size_t> indices, std::span<const FieldInfo> fields) {
    std::ranges::sort(indices, {}, [&](std::size_t index) { return fields[index].name; });
    return indices;
}
} // namespace

std::string spell(const FieldInfo& field) { return (field.lazy ? "lazy " : "") + agrt::spell(*field.sort, false); }

std::vector<std::size_t> partsByName(const TypeInfo& type) {
    std::vector<std::size_t> indices(type.parts.size());
    std::iota(indices.begin(), indices.end(), 0);
    return byName(std::move(indices), type.parts);
}

std::vector<std::size_t> attributesByName(const Language& language, std::size_t space) {
    const auto indices = language.namespaces[space].attributes;
    return byName({indices.begin(), indices.end()}, language.entryAttributes);
}

Refusal::Refusal(const Interface& file, const std::string& cause)
    : BadInterface("cannot import '" + file.name + "': " + cause), cause(cause) {}

std::string inQuotes(std::string_view text) { return '\'' + std::string(text.substr(0, maxShownName)) + '\''; }

std::uint64_t checksumOf(std::string_view payload) { return XXH64(payload.data(), payload.size(), 0); }

std::string withHeader(std::string_view payload) {
    ByteWriter out{std::string(magic)};
    out.word(formatVersion);
    out.word(checksumOf(payload));
    return std::move(out.bytes.append(payload));
}

void ByteWriter::number(std::uint64_t value) {
    for (; value >= moreDigits; value >>= bitsInDigit) bytes += static_cast<char>(value | moreDigits);
    bytes += static_cast<char>(value);
}

void ByteWriter::word(std::uint64_t value) {
    for (unsigned shift = 0; shift < bitsInWord; shift += bitsInByte) bytes += static_cast<char>(value >> shift);
}

void ByteWriter::text(std::string_view value) {
    number(value.size());
    bytes += value;
}

ByteReader::ByteReader(const Interface& file) : file_(file), rest_(file.bytes) {
    if (!rest_.starts_with(magic)) refuse("it is not a file that --export wrote");
    take(magic.size());
    format_ = word();
    if (format_ > formatVersion)
        refuse("it has format " + std::to_string(format_) + ", which only a later release of ag reads");
    checksum_ = word();
    require(format_ != 0 && checksum_ == checksumOf(rest_));
}

std::uint64_t ByteReader::number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += bitsInDigit) {
        require(shift + bitsInDigit < bitsInWord);
        const std::uint64_t digit = static_cast<unsigned char>(take(1).front());
        value |= (digit % moreDigits) << shift;
        if (digit < moreDigits) return value;
    }
}

std::size_t ByteReader::below(std::size_t limit) {
    const std::uint64_t value = number();
    require(value < limit);
    return value;
}

std::size_t ByteReader::count() { return below(remaining()); }

std::uint64_t ByteReader::word() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < bitsInWord; shift += bitsInByte)
        value |= std::uint64_t{static_cast<unsigned char>(take(1).front())} << shift;
    return value;
}

std::string_view ByteReader::take(std::uint64_t size) {
    require(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
}

void ByteReader::expect(const Language& language) {
    if (const std::string_view name = text(); name != language.name)
        refuse("it is for the language " + std::string(name.substr(0, maxShownName)) + ", not " +
               std::string(language.name));
}

void ByteReader::require(bool sound) const {
    if (!sound) refuse("it is damaged; export it again");
}

void ByteReader::refuse(const std::string& cause) const { throw Refusal(file_, cause); }

} // namespace agrt::exchange
