#pragma once

// The pieces of an interface file. docs/separate-checking.md describes the whole.

#include <agrt/api/interface.hpp>
#include <agrt/api/language.hpp>

namespace agrt::exchange {

/// Its line breaks and high bit show up a transfer that took the file for text.
inline constexpr std::string_view magic = "\x89"
                                          "agi\r\n\x1a\n";
inline constexpr std::uint64_t formatVersion = 1;

// The number that starts a value.
inline constexpr std::uint64_t errorCode = 0;
inline constexpr std::uint64_t noneCode = 1;
inline constexpr std::uint64_t firstValueCode = 2;

// The number that starts a type.
inline constexpr std::uint64_t quantifiedCode = 0;
inline constexpr std::uint64_t schemeCode = 1;
inline constexpr std::uint64_t firstConstructorCode = 2;

// Where an entry lives.
inline constexpr std::uint64_t noScopeCode = 0;
inline constexpr std::uint64_t topLevelCode = 1;
inline constexpr std::uint64_t firstScopeCode = 2;

/// A part that may lead back to its own type is written after all types.
inline bool comesLate(const TypeInfo& type, std::size_t part) { return type.nominal || type.parts[part].lazy; }

std::uint64_t checksumOf(std::string_view payload);
/// The whole file: the magic, the version, the checksum of the payload, and the payload.
std::string withHeader(std::string_view payload);

struct ByteWriter {
    std::string bytes;

    void number(std::uint64_t value);
    void word(std::uint64_t value);
    void text(std::string_view value);
};

/// Each method throws BadInterface rather than give what the bytes do not hold.
class ByteReader {
public:
    /// Stands after the header, once that is found sound.
    explicit ByteReader(const Interface& file);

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

    void require(bool sound) const;
    [[noreturn]] void refuse(const std::string& cause) const;

private:
    const Interface& file_;
    std::string_view rest_;
    std::uint64_t checksum_ = 0;
};

} // namespace agrt::exchange
