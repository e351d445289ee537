// Format 1 differs from format 2 in that:
// - the language's name is followed by a word, the fingerprint of the checker, and then by the scopes;
// - namespaces, attributes, constructors, parts and enum values are numbered and ordered as in the spec;
// - an identity is 0, or one more than a place and then the checksum of the file that first held the record;
// - a base is a `Scope?`, an enum value is 2 + its index, and an `Int` is 2 and a word.

#include "ag/upgrade/convert.hpp"

#include <agrt/api/check.hpp>
#include <agrt/exchange/catalogue.hpp>

namespace ag::upgrade {
namespace {

using namespace agrt::exchange;
using agrt::exchange::Module; // Not the model's.

/// Indices are copied as they are. Importing the result checks them.
class Converter {
public:
    Converter(const ByteReader& in, const agrt::Language& language, const Predeclared& predeclared,
              const ModuleNames& names)
        : in_(in), language_(language), predeclared_(predeclared), names_(names),
          catalogue_(language, predeclared.identities()) {}

    std::string run() {
        predeclaredChecksum_ = predeclared_.checksum(in_.word());
        for (std::size_t left = count(); left != 0; --left) scope();
        for (std::size_t left = count(); left != 0; --left) entry();
        for (std::size_t left = count(); left != 0; --left) type();
        for (const TypeRead& each : types_) parts(each, true);
        for (const std::size_t space : spaces_) attributes(space);
        in_.require(in_.remaining() == 0);
        const Module module{moduleNameOf(in_.file().name), in_.checksum(), true};
        return fileOf(language_, {module, modules_}, catalogue_.bytes() + out_.bytes);
    }

    /// The name of a type that looks predeclared, though it comes neither from this spec nor from a known file.
    [[nodiscard]] const std::optional<std::string>& stranger() const { return stranger_; }

private:
    struct TypeRead {
        std::size_t constructor;
        bool ofUnknownOrigin;
    };

    std::size_t copied(std::size_t number) {
        out_.number(number);
        return number;
    }
    std::size_t count() { return copied(in_.count()); }

    /// True if the record is from a module that has no name.
    bool identity(Section section) {
        const std::uint64_t code = in_.number();
        if (code == ownCode) {
            out_.number(ownCode);
            return false;
        }
        const std::uint64_t checksum = in_.word();
        if (checksum == predeclaredChecksum_) {
            const auto known = predeclared_.at(section, code - 1);
            in_.require(known.has_value());
            catalogue_.foreign(out_, *known);
            return false;
        }
        const auto name = names_.find(checksum);
        const Module& module = *modules_.insert({name != names_.end() ? name->second : "", checksum, true}).first;
        catalogue_.foreign(out_, {section, &module, code - 1});
        return name == names_.end();
    }

    void scope() {
        identity(Section::scopes);
        ByteWriter base;
        value(base, agrt::baseSort);
        catalogue_.bases(out_, base.bytes, 0);
    }

    void entry() {
        identity(Section::entries);
        out_.number(catalogue_.space(spaces_.emplace_back(in_.below(language_.namespaces.size()))));
        out_.text(in_.text());
        copied(in_.number()); // Its home.
        copied(in_.below(2)); // Whether it came from a `scope onward`.
    }

    void type() {
        const std::size_t code = in_.below(firstConstructorCode + language_.types.size());
        if (code < firstConstructorCode) {
            copied(code);
            copied(in_.number());
            return;
        }
        const std::size_t constructor = code - firstConstructorCode;
        out_.number(firstConstructorCode + catalogue_.constructor(constructor));
        types_.push_back({constructor, language_.types[constructor].nominal && identity(Section::types)});
        parts(types_.back(), false);
    }

    void parts(const TypeRead& type, bool late) {
        const agrt::TypeInfo& info = language_.types[type.constructor];
        std::vector<ByteWriter> values(info.parts.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (comesLate(info, i) != late) continue;
            if (type.ofUnknownOrigin && info.parts[i].sort->kind == agrt::SortInfo::Kind::text) noteName(type);
            value(values[i], *info.parts[i].sort);
        }
        for (const std::size_t i : catalogue_.parts(type.constructor)) out_.bytes += values[i].bytes;
    }

    void noteName(const TypeRead& type) {
        ByteReader ahead = in_;
        if (ahead.number() != firstValueCode) return;
        if (const std::string_view name = ahead.text(); predeclared_.hasType(type.constructor, name)) stranger_ = name;
    }

    void attributes(std::size_t space) {
        std::vector<ByteWriter> values(language_.entryAttributes.size());
        for (const std::size_t i : language_.namespaces[space].attributes)
            value(values[i], *language_.entryAttributes[i].sort);
        for (const std::size_t i : catalogue_.attributes(space)) out_.bytes += values[i].bytes;
    }

    void value(ByteWriter& out, const agrt::SortInfo& sort) {
        using Kind = agrt::SortInfo::Kind;
        const std::uint64_t code = in_.number();
        if (code < firstValueCode) return out.number(code);
        const agrt::SortInfo& plain = sort.kind == Kind::option ? *sort.element : sort;
        const std::uint64_t number = code - firstValueCode;
        if (plain.kind == Kind::enumeration) {
            in_.require(number < plain.values.size());
            return catalogue_.enumerator(out, plain, number);
        }
        if (plain.kind == Kind::integer) {
            in_.require(number == 0);
            return catalogue_.integer(out, std::to_string(static_cast<std::int64_t>(in_.word())));
        }
        out.number(code);
        if (plain.kind == Kind::text) out.text(in_.text());
        if (plain.kind == Kind::list)
            for (std::uint64_t left = number; left != 0; --left) value(out, *plain.element);
    }

    ByteReader in_;
    ByteWriter out_;
    const agrt::Language& language_;
    const Predeclared& predeclared_;
    const ModuleNames& names_;
    Catalogue catalogue_;
    std::uint64_t predeclaredChecksum_ = 0;
    Modules modules_;
    std::vector<std::size_t> spaces_; ///< Of each entry.
    std::vector<TypeRead> types_;
    std::optional<std::string> stranger_;
};

} // namespace

std::string convert(const agrt::Interface& file, const agrt::Language& language, const Predeclared& predeclared,
                    const ModuleNames& names) {
    ByteReader in(file);
    in.expect(language);
    Converter converter(in, language, predeclared, names);
    std::string bytes;
    try {
        bytes = converter.run();
        agrt::check(language, agrt::Source("", ""), {.imports = {{file.name, bytes}}});
    } catch (const agrt::BadInterface&) {
        // The checksum was right, so the file is not damaged.
        in.refuse("it does not fit this spec; give the version of the spec that made it");
    }
    if (const auto& name = converter.stranger())
        in.refuse("its type " + inQuotes(*name) + " is not the one that this spec predeclares; give the version of " +
                  "the spec that made it, and the interfaces that it imported");
    return bytes;
}

} // namespace ag::upgrade
