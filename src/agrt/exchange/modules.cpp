#include <agrt/exchange/modules.hpp>

#include <algorithm>
#include <filesystem>
#include <map>

namespace agrt::exchange {

std::string moduleNameOf(const std::string& path) {
    const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
    std::error_code error;
    const std::filesystem::path here = std::filesystem::current_path(error);
    return (here / normal).lexically_normal().lexically_proximate(here).generic_string();
}

void writeModule(ByteWriter& out, const Module& module) {
    out.text(module.name);
    out.word(module.version);
    out.number(module.converted ? 1 : 0);
}

Module readModule(ByteReader& in) { return {std::string(in.text()), in.word(), in.below(2) != 0}; }

std::string fileOf(const Language& language, const Heading& heading, std::string_view body) {
    ByteWriter out;
    out.text(language.name);
    writeModule(out, heading.module);
    out.number(heading.madeAgainst.size());
    for (const Module& module : heading.madeAgainst) writeModule(out, module);
    return withHeader(out.bytes.append(body));
}

Heading readHeading(ByteReader& in, const Language& language) {
    in.expect(language);
    if (in.format() != formatVersion)
        in.refuse("it has format " + std::to_string(in.format()) + "; convert it with 'agc upgrade SPEC " +
                  in.file().name + "', where SPEC is the spec that made it");
    Heading heading{readModule(in), {}};
    for (std::size_t left = in.count(); left != 0; --left) heading.madeAgainst.insert(readModule(in));
    return heading;
}

// Programs that were exported from different folders can share a name. So a file is stale only if it knows none of the
// modules that another file has under that name.
void refuseStale(std::span<const Interface> files, std::span<const Heading> headings) {
    using ByName = std::map<std::string, std::vector<const Module*>>;
    Modules imported;
    std::map<std::string, std::size_t> providers;
    for (std::size_t i = 0; i < files.size(); ++i) {
        imported.insert(headings[i].module);
        providers.emplace(headings[i].module.name, i);
        // A module that is exported again takes the place of the file that was converted.
        providers.emplace(moduleNameOf(files[i].name), i);
    }
    std::map<std::string, std::size_t> firstUsers;
    for (std::size_t i = 0; i < files.size(); ++i) {
        ByName used;
        for (const Module& module : headings[i].madeAgainst)
            if (!module.name.empty() && module.name != headings[i].module.name) used[module.name].push_back(&module);
        for (const auto& [name, versions] : used) {
            const auto anyIn = [&list = versions](const Modules& modules) {
                return std::ranges::any_of(list, [&](const Module* each) { return modules.contains(*each); });
            };
            if (anyIn(imported)) continue;
            if (const auto provider = providers.find(name); provider != providers.end() && provider->second != i) {
                const std::string& holder = files[provider->second].name;
                throw Refusal(files[i], "it was made against another version of " + inQuotes(name) +
                                            (holder == name ? "" : " than '" + holder + "' holds") +
                                            "; export it again");
            }
            const std::size_t first = firstUsers.emplace(name, i).first->second;
            if (!anyIn(headings[first].madeAgainst))
                throw Refusal(files[i], "it and '" + files[first].name + "' were made against different versions of " +
                                            inQuotes(name) + "; export the older one again");
        }
    }
}

} // namespace agrt::exchange
