#pragma once

// The pieces of an interface file. docs/separate-checking.md describes the whole.

#include <agrt/host/interface.hpp>
#include <agrt/values/language.hpp>

#include <vector>

namespace agrt::exchange {

/// Its line breaks and high bit show up a transfer that took the file for text.
inline constexpr std::string_view magic = "\x89"
                                          "agi\r\n\x1a\n";
inline constexpr std::uint64_t formatVersion = 2;

// The number that starts a value.
inline constexpr std::uint64_t errorCode = 0;
inline constexpr std::uint64_t noneCode = 1;
inline constexpr std::uint64_t firstValueCode = 2;

// The number that starts a type.
inline constexpr std::uint64_t quantifiedCode = 0;
inline constexpr std::uint64_t schemeCode = 1;
inline constexpr std::uint64_t firstConstructorCode = 2;

// The number that starts an identity.
inline constexpr std::uint64_t ownCode = 0;
inline constexpr std::uint64_t predeclaredCode = 1;
inline constexpr std::uint64_t firstModuleCode = 2;

// Where an entry lives.
inline constexpr std::uint64_t noScopeCode = 0;
inline constexpr std::uint64_t topLevelCode = 1;
inline constexpr std::uint64_t firstScopeCode = 2;

/// A part that may lead back to its own type is written after all types.
inline bool comesLate(const TypeInfo& type, std::size_t part) { return type.nominal || type.parts[part].lazy; }

/// How a file describes the sort of a part or an attribute, such as `lazy [Type]`.
std::string spell(const FieldInfo& field);

// A file has fields in the order of their names, so that reordering them in the spec changes nothing.
std::vector<std::size_t> partsByName(const TypeInfo& type);
/// Indices in Language::entryAttributes.
std::vector<std::size_t> attributesByName(const Language& language, std::size_t space);

std::uint64_t checksumOf(std::string_view payload);
/// The whole file: the magic, the version, the checksum of the payload, and the payload.
std::string withHeader(std::string_view payload);

struct ByteWriter {
    std::string bytes;

    void number(std::uint64_t value);
    void word(std::uint64_t value);
    void text(std::string_view value);
};

/// A BadInterface whose cause can be put into another sentence.
struct Refusal : BadInterface {
    Refusal(const Interface& file, const std::string& cause);
    std::string cause;
};

/// A text from a file, cut to a length that suits a message.
std::string inQuotes(std::string_view text);

/// Each method throws BadInterface rather than give what the bytes do not hold.
class ByteReader {
public:
    /// Stands after the header, once that is found sound. The format may be an older one.
    explicit ByteReader(const Interface& file);

    [[nodiscard]] const Interface& file() const { return file_; }
    [[nodiscard]] std::uint64_t format() const { return format_; }
    [[nodiscard]] std::uint64_t checksum() const { return checksum_; }
    std::uint64_t number();
    /// A number that is less than the limit.
    std::size_t below(std::size_t limit);
    /// How many items follow, each of at least one byte.
    std::size_t count();
    std::uint64_t word();
    std::string_view take(std::uint64_t size);
    std::string_view text() { return take(number()); }
    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

    /// Reads the name of a language, which must be this one.
    void expect(const Language& language);
    void require(bool sound) const;
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    const Interface& file_;
    std::string_view rest_;
    std::uint64_t format_ = 0;
    std::uint64_t checksum_ = 0;
};

} // namespace agrt::exchange
