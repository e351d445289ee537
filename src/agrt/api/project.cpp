#include <agrt/api/project.hpp>

#include <agrt/project/session.hpp>

namespace agrt {

Project::Project(const Language& language, const CheckOptions& options)
    : session_(std::make_unique<Session>(language, options, true)) {}

Project::~Project() = default;

std::string Project::nameOf(const std::string& name) { return session_->catalogue().named(name).name; }
void Project::edit(const Source& source) { session_->give(source.name(), source); }

void Project::revert(const std::string& name) {
    session_->give(name, std::nullopt);
    session_->catalogue().forgetPaths();
}

std::optional<Source> Project::editOf(const std::string& name) { return session_->catalogue().named(name).text; }

Source Project::textOf(const std::string& name) {
    const KnownFile& file = session_->catalogue().named(name);
    return file.text ? *file.text : session_->catalogue().loader().read(file);
}

std::vector<std::string> Project::noticeChanges(std::size_t mostFiles) {
    Catalogue& catalogue = session_->catalogue();
    std::vector<KnownFile*> changed;
    for (std::size_t left = std::min(mostFiles, catalogue.size()); left != 0; --left) {
        KnownFile& file = catalogue[nextWatched_++ % catalogue.size()];
        if (!file.version || file.isGiven || file.version == catalogue.loader().versionOf(file)) continue;
        file.version.reset();
        changed.push_back(&file);
    }
    if (!changed.empty()) catalogue.forgetPaths();
    std::ranges::copy(catalogue.takeSatisfied(), std::back_inserter(changed));
    std::vector<std::string> names;
    for (const KnownFile* file : changed) {
        session_->forget(*file);
        names.push_back(file->name);
    }
    return names;
}

Result Project::check(const std::vector<std::string>& names, bool tree, std::optional<std::uint32_t> choicesAt) {
    CheckOptions options = session_->options();
    options.tree = tree;
    options.choicesAt = choicesAt;
    std::vector<KnownFile*> files;
    for (const std::string& name : names) {
        files.push_back(&session_->catalogue().named(name));
        if (tree) session_->forget(*files.back());
    }
    Result result(session_->check(files, options));
    // The cursor bears on how a syntax error is repaired.
    if (choicesAt) session_->forget(*files.front());
    return result;
}

} // namespace agrt
