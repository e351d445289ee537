#include "ag/compose/imports.hpp"

#include "ag/codes.hpp"
#include "ag/parse/parse.hpp"

#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

#include <map>

namespace ag {
namespace {

namespace fs = std::filesystem;

/// The same for every path to one file.
fs::path identity(const fs::path& path) {
    std::error_code error;
    const auto canonical = fs::canonical(path, error);
    return error ? path : canonical;
}

std::vector<fs::path> foldersFor(const syntax::Word& import, std::vector<fs::path> libraryFolders) {
    libraryFolders.insert(libraryFolders.begin(), fs::path(import.where.source->name()).parent_path());
    return libraryFolders;
}

agrt::Spelling suggestFile(const std::string& name, const std::vector<fs::path>& folders) {
    const auto subfolder = fs::path(name).parent_path();
    std::set<std::string> specs;
    std::error_code ignored;
    for (const auto& folder : folders)
        for (const auto& entry : fs::directory_iterator("." / folder / subfolder, ignored))
            if (entry.path().extension() == ".ag") specs.insert(subfolder / entry.path().filename());
    const auto withExtension = name.ends_with(".ag") ? name : name + ".ag";
    agrt::Spelling ofFile(withExtension);
    for (const auto& spec : specs) ofFile.consider(spec);
    agrt::Spelling spelling(name);
    spelling.insistOn(withExtension != name && specs.contains(withExtension) ? withExtension : ofFile.best());
    return spelling;
}

class Loader {
public:
    Loader(std::vector<std::unique_ptr<agrt::Source>>& sources, const std::vector<fs::path>& libraryFolders,
           agrt::Diagnostics& diagnostics)
        : sources_(sources), libraryFolders_(libraryFolders), diagnostics_(diagnostics) {}

    std::vector<Module> loadAll() && {
        load(*sources_.front());
        return std::move(modules_);
    }

private:
    std::size_t load(const agrt::Source& source) {
        Module module{&source, parseSpec(source, diagnostics_), {}};
        path_.push_back(identity(source.name()));
        for (const auto& import : module.spec.imports) {
            const auto index = follow(import);
            if (!index) continue;
            module.imported.insert(modules_[*index].source);
            module.imported.insert(modules_[*index].imported.begin(), modules_[*index].imported.end());
        }
        loaded_[path_.back()] = modules_.size();
        path_.pop_back();
        modules_.push_back(std::move(module));
        return modules_.size() - 1;
    }

    std::optional<std::size_t> follow(const syntax::Word& import) {
        const auto file = findImport(import, libraryFolders_);
        if (!file) {
            const auto message = fmt::format("cannot find '{}' beside this spec or in the library", import.text);
            const agrt::Spelling spelling = suggestFile(import.text, foldersFor(import, libraryFolders_));
            diagnostics_.push_back(spelling.suggestIn({import.where, SpecCode("import"), message}));
            return std::nullopt;
        }
        const auto id = identity(*file);
        if (const auto known = loaded_.find(id); known != loaded_.end()) return known->second;
        if (std::ranges::count(path_, id) > 0) return refuse(import, "cycle", describeCycle(id));
        if (path_.size() > maxImportDepth)
            return refuse(import, "limit", fmt::format("imports nest deeper than the limit of {}", maxImportDepth));
        try {
            sources_.push_back(std::make_unique<agrt::Source>(agrt::Source::read(*file == "-" ? "./-" : *file)));
        } catch (const agrt::UnreadableFile& error) {
            return refuse(import, "import", error.what());
        }
        return load(*sources_.back());
    }

    [[nodiscard]] std::string describeCycle(const fs::path& file) const {
        std::string message = "the imports form a cycle: ";
        for (auto step = std::ranges::find(path_, file); step != path_.end(); ++step)
            message += step->filename().string() + " -> ";
        return message + file.filename().string();
    }

    std::nullopt_t refuse(const syntax::Word& import, SpecCode code, std::string message) {
        diagnostics_.push_back({import.where, code, std::move(message)});
        return std::nullopt;
    }

    std::vector<std::unique_ptr<agrt::Source>>& sources_;
    const std::vector<fs::path>& libraryFolders_;
    agrt::Diagnostics& diagnostics_;
    std::vector<Module> modules_;
    std::map<fs::path, std::size_t> loaded_;
    std::vector<fs::path> path_; ///< The files that are being loaded, outermost first.
};

} // namespace

std::optional<fs::path> findImport(const syntax::Word& import, const std::vector<fs::path>& libraryFolders) {
    std::error_code ignored;
    for (const auto& folder : foldersFor(import, libraryFolders))
        if (fs::is_regular_file(folder / import.text, ignored)) return folder / import.text;
    return std::nullopt;
}

std::vector<Module> loadModules(std::vector<std::unique_ptr<agrt::Source>>& sources,
                                const std::vector<fs::path>& libraryFolders, agrt::Diagnostics& diagnostics) {
    return Loader(sources, libraryFolders, diagnostics).loadAll();
}

} // namespace ag
