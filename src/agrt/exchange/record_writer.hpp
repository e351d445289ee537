#pragma once

#include <agrt/exchange/identities.hpp>
#include <agrt/values/records.hpp>

namespace agrt::exchange {

/// What the formats write differently. They share the order of records, which `agc upgrade` relies on.
class Encoding {
public:
    virtual ~Encoding() = default;

    // The file's numbers for those of the spec.
    virtual std::size_t constructor(std::size_t index) = 0;
    virtual std::size_t space(std::size_t index) = 0;
    // In the order in which they are written.
    virtual std::vector<std::size_t> parts(std::size_t constructor) = 0;
    virtual std::vector<std::size_t> attributes(std::size_t space) = 0;

    virtual void identity(ByteWriter& out, Section section, Word word, std::size_t index) = 0;
    /// `written` is a value of sort `Scope?`, and then the other bases.
    virtual void bases(ByteWriter& out, std::string_view written, std::size_t others) = 0;
    virtual void enumerator(ByteWriter& out, const SortInfo& sort, std::size_t index) = 0;
    virtual void integer(ByteWriter& out, const std::string& digits) = 0;
};

struct Records {
    std::string bytes;                         ///< The file from its scopes on.
    std::vector<const EntryRecord*> unsettled; ///< The top-level entries that lead to a type variable.
};

/// Writes the entries and all that they lead to.
Records writeRecords(Check& check, std::span<EntryRecord* const> topLevel, Encoding& encoding);

} // namespace agrt::exchange
