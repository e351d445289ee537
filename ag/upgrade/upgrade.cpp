#include "ag/upgrade/upgrade.hpp"

#include "ag/upgrade/convert.hpp"

#include <agrt/api/check.hpp>

namespace ag::upgrade {

std::vector<agrt::Interface> upgraded(const agrt::Language& language, std::span<const agrt::Interface> files) {
    namespace exchange = agrt::exchange;
    const agrt::Interface* current = nullptr;
    try {
        ModuleNames names;
        std::vector<const agrt::Interface*> old;
        for (const agrt::Interface& file : files) {
            current = &file;
            exchange::ByteReader in(file);
            if (in.format() != exchange::formatVersion) {
                names.emplace(in.checksum(), exchange::moduleNameOf(file.name));
                old.push_back(&file);
                continue;
            }
            agrt::check(language, agrt::Source("", ""), {.imports = {file}});
            if (const exchange::Module module = readHeading(in, language).module; module.converted)
                names.emplace(module.version, module.name);
        }
        const Predeclared predeclared(language);
        std::vector<agrt::Interface> converted;
        for (const agrt::Interface* file : old) {
            current = file;
            converted.push_back({file->name, convert(*file, language, predeclared, names)});
        }
        return converted;
    } catch (const exchange::Refusal& refusal) {
        throw agrt::BadInterface("cannot upgrade '" + current->name + "': " + refusal.cause);
    }
}

} // namespace ag::upgrade
