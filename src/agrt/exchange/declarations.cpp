#include <agrt/exchange/declarations.hpp>

#include <algorithm>

namespace agrt::exchange {

namespace {

template <class Info>
std::size_t readName(ByteReader& in, std::span<const Info> known, const std::string& kind) {
    const std::string_view name = in.text();
    const auto found = std::ranges::find(known, name, &Info::name);
    if (found == known.end()) refuseAsOutdated(in, "the spec has no " + kind + ' ' + inQuotes(name));
    return static_cast<std::size_t>(found - known.begin());
}

/// Gives some of the `candidates`, which are indices in `fields`.
std::vector<std::size_t> readFields(ByteReader& in, std::span<const FieldInfo> fields,
                                    const std::vector<std::size_t>& candidates, const std::string& kind,
                                    std::string_view owner) {
    std::vector<std::size_t> indices;
    for (std::size_t left = in.count(); left != 0; --left) {
        const std::string_view name = in.text();
        const std::string_view sort = in.text();
        const std::string subject = kind + ' ' + inQuotes(name) + " of " + inQuotes(owner);
        const auto found = std::ranges::find(candidates, name, [&](std::size_t index) { return fields[index].name; });
        if (found == candidates.end()) refuseAsOutdated(in, "the spec has no " + subject);
        if (const std::string now = spell(fields[*found]); now != sort)
            refuseAsOutdated(in, "the " + subject + " was " + inQuotes(sort) + " and is now " + inQuotes(now));
        in.require(indices.empty() || fields[indices.back()].name < name);
        indices.push_back(*found);
    }
    return indices;
}

Declaration readConstructor(ByteReader& in, const Language& language) {
    const std::size_t index = readName(in, language.types, "type");
    const TypeInfo& type = language.types[index];
    if ((in.below(2) != 0) != type.nominal)
        refuseAsOutdated(in,
                         "the type " + inQuotes(type.name) + (type.nominal ? " is now" : " is no longer") + " nominal");
    const std::vector<std::size_t> all = partsByName(type);
    std::vector<std::size_t> parts = readFields(in, type.parts, all, "part", type.name);
    if (const auto lacking = std::ranges::mismatch(all, parts).in1; lacking != all.end())
        refuseAsOutdated(in, "it lacks the part " + inQuotes(type.parts[*lacking].name) + " of " + inQuotes(type.name));
    return {index, std::move(parts)};
}

Declaration readNamespace(ByteReader& in, const Language& language) {
    const std::size_t index = readName(in, language.namespaces, "namespace");
    return {index, readFields(in, language.entryAttributes, attributesByName(language, index), "attribute",
                              language.namespaces[index].name)};
}

} // namespace

Declarations readDeclarations(ByteReader& in, const Language& language) {
    Declarations read;
    for (std::size_t left = in.count(); left != 0; --left) read.types.push_back(readConstructor(in, language));
    for (std::size_t left = in.count(); left != 0; --left) read.namespaces.push_back(readNamespace(in, language));
    return read;
}

void refuseAsOutdated(const ByteReader& in, const std::string& difference) {
    in.refuse("it is from another version of the spec: " + difference + "; export it again");
}

} // namespace agrt::exchange
