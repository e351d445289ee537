#pragma once

#include <agrt/exchange/record_writer.hpp>

namespace agrt::exchange {

/// Today's encoding. It describes only what the records use, in the order of first use, so that the same declarations
/// give the same bytes whatever else the spec has.
class Catalogue final : public Encoding {
public:
    Catalogue(const Language& language, const Identities& identities) : language_(language), identities_(identities) {}

    std::size_t constructor(std::size_t index) override;
    std::size_t space(std::size_t index) override;
    std::vector<std::size_t> parts(std::size_t constructor) override;
    std::vector<std::size_t> attributes(std::size_t space) override;
    void identity(ByteWriter& out, Section section, Word word, std::size_t index) override;
    void bases(ByteWriter& out, std::string_view written, std::size_t others) override;
    void enumerator(ByteWriter& out, const SortInfo& sort, std::size_t index) override;
    void integer(ByteWriter& out, const std::string& digits) override;

    /// The identity of a record that is not the file's own.
    void foreign(ByteWriter& out, const Identity& identity);
    /// What stands between the heading and the records.
    [[nodiscard]] std::string bytes() const;

private:
    template <class Key>
    struct Table {
        std::map<Key, std::size_t> numbers;
        ByteWriter rows;
    };

    std::size_t route(Routes::Id id);

    const Language& language_;
    const Identities& identities_;
    Table<const Module*> modules_;
    Table<Routes::Id> routes_;
    Table<std::size_t> types_;
    Table<std::size_t> namespaces_;
};

} // namespace agrt::exchange
