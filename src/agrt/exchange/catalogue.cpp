#include <agrt/exchange/catalogue.hpp>

namespace agrt::exchange {

namespace {

/// Describes the key if it is new.
template <class Table, class Key, class Describe>
std::size_t numberIn(Table& table, Key key, const Describe& describe) {
    const auto [row, isNew] = table.numbers.emplace(key, table.numbers.size());
    if (isNew) describe(table.rows);
    return row->second;
}

void describeFields(ByteWriter& out, std::span<const FieldInfo> fields, const std::vector<std::size_t>& chosen) {
    out.number(chosen.size());
    for (const std::size_t index : chosen) {
        out.text(fields[index].name);
        out.text(spell(fields[index]));
    }
}

} // namespace

std::size_t Catalogue::constructor(std::size_t index) {
    return numberIn(types_, index, [&](ByteWriter& out) {
        const TypeInfo& type = language_.types[index];
        out.text(type.name);
        out.number(type.nominal ? 1 : 0);
        describeFields(out, type.parts, parts(index));
    });
}

std::size_t Catalogue::space(std::size_t index) {
    return numberIn(namespaces_, index, [&](ByteWriter& out) {
        out.text(language_.namespaces[index].name);
        describeFields(out, language_.entryAttributes, attributes(index));
    });
}

std::vector<std::size_t> Catalogue::parts(std::size_t constructor) { return partsByName(language_.types[constructor]); }

std::vector<std::size_t> Catalogue::attributes(std::size_t space) { return attributesByName(language_, space); }

void Catalogue::identity(ByteWriter& out, Section section, Word word, std::size_t /*index*/) {
    const auto known = identities_.identityOf(section, word);
    known ? foreign(out, *known) : out.number(ownCode);
}

void Catalogue::foreign(ByteWriter& out, const Identity& identity) {
    if (identity.module == nullptr) {
        out.number(predeclaredCode);
        return out.number(route(identity.place));
    }
    out.number(firstModuleCode +
               numberIn(modules_, identity.module, [&](ByteWriter& rows) { writeModule(rows, *identity.module); }));
    out.number(identity.place);
}

std::size_t Catalogue::route(Routes::Id id) {
    const Routes& all = identities_.routes;
    const auto numberOf = [&](Routes::Id each) { return each == Routes::root ? 0 : routes_.numbers.at(each) + 1; };
    std::vector<Routes::Id> missing;
    for (Routes::Id each = id; each != Routes::root && !routes_.numbers.contains(each); each = all.before(each))
        missing.push_back(each);
    for (; !missing.empty(); missing.pop_back())
        numberIn(routes_, missing.back(), [&](ByteWriter& out) {
            out.number(numberOf(all.before(missing.back())));
            out.text(all.lastStep(missing.back()));
        });
    return numberOf(id);
}

// The file has a list of bases.
void Catalogue::bases(ByteWriter& out, std::string_view written, std::size_t others) {
    const auto code = static_cast<unsigned char>(written.front());
    if (code == errorCode) return out.number(errorCode);
    if (code == noneCode) return out.number(firstValueCode);
    out.number(firstValueCode + 1 + others);
    out.bytes += written;
}

void Catalogue::enumerator(ByteWriter& out, const SortInfo& sort, std::size_t index) {
    out.number(firstValueCode);
    out.text(sort.values[index]);
}

void Catalogue::integer(ByteWriter& out, const std::string& digits) {
    out.number(firstValueCode);
    out.text(digits);
}

std::string Catalogue::bytes() const {
    ByteWriter out;
    const auto append = [&](const auto&... tables) {
        ((out.number(tables.numbers.size()), out.bytes += tables.rows.bytes), ...);
    };
    append(modules_, routes_, types_, namespaces_);
    return std::move(out.bytes);
}

} // namespace agrt::exchange
