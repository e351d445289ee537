#pragma once

#include <agrt/exchange/format.hpp>

#include <set>

namespace agrt::exchange {

/// One version of a program's declarations.
struct Module {
    std::string name;
    std::uint64_t version;
    /// It had format 1, which knew a module by its checksum alone. That is now its version, and its name, if it has
    /// one, is the path of the file that was converted.
    bool converted = false;

    [[nodiscard]] auto key() const { return std::tuple(converted, converted ? std::string_view() : name, version); }
    friend bool operator<(const Module& a, const Module& b) { return a.key() < b.key(); }
};

using Modules = std::set<Module>;

/// What a file says before its declarations.
struct Heading {
    Module module;
    Modules madeAgainst; ///< Directly or not.
};

/// The path from the current folder, however it was spelled.
std::string moduleNameOf(const std::string& path);

void writeModule(ByteWriter& out, const Module& module);
Module readModule(ByteReader& in);

std::string fileOf(const Language& language, const Heading& heading, std::string_view body);
/// Refuses another language and an older format.
Heading readHeading(ByteReader& in, const Language& language);

/// Throws BadInterface if the files disagree on the version of a module.
void refuseStale(std::span<const Interface> files, std::span<const Heading> headings);

} // namespace agrt::exchange
