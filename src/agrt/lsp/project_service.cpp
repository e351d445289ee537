#include <agrt/api/project.hpp>
#include <agrt/lsp/program.hpp>
#include <agrt/lsp/words.hpp>

#include <filesystem>
#include <set>
#include <utility>

namespace agrt::lsp {

namespace {

/// About a millisecond's work, so that it can be done before each answer.
constexpr std::size_t filesInOneLook = 200;
/// Of the files and folders that a search for references walks over. The folder may be a whole disk by mistake.
constexpr std::size_t maxEntriesSearched = 500'000;

class HeldProject final : public Program {
public:
    HeldProject(const Language& language, const CheckOptions& options, std::vector<std::string> folders,
                std::vector<std::string> files)
        : options_(options), project_(language, options), isTogether_(options.together), folders_(std::move(folders)),
          files_(std::move(files)) {}

    void edit(const std::string& path, const Source* text) {
        text != nullptr ? project_.edit(*text) : project_.revert(path);
        text != nullptr ? void(open_.insert(path)) : void(open_.erase(path));
        changed_.push_back(project_.nameOf(path));
        // It may be new to the others.
        if (isTogether_)
            for (const std::string& other : open_) changed_.push_back(project_.nameOf(other));
    }

    std::vector<std::string> takeChanged(bool thoroughly) {
        for (std::string& name : project_.noticeChanges(thoroughly ? ~std::size_t{0} : filesInOneLook))
            changed_.push_back(std::move(name));
        return std::exchange(changed_, {});
    }

    Result check(const Source& source, bool tree, std::optional<std::uint32_t> choicesAt) override {
        if (!choicesAt) return project_.check(programOf(source), tree);
        return tryOut({source}, programOf(source), tree, choicesAt);
    }

    Result checkAllWith(const Source& source, const std::vector<std::string>& words,
                        const std::vector<Source>& edited) override {
        std::vector<std::string> names = programOf(source);
        const auto consider = [&](const std::string& name) {
            try {
                const Source file = project_.textOf(name);
                if (std::ranges::any_of(words, [&](const auto& word) { return containsInAnyCase(file.text(), word); }))
                    names.push_back(name);
            } catch (const UnreadableFile&) {
                // It uses no name.
            }
        };
        if (!isTogether_) std::ranges::for_each(filesLike(source.name()), consider);
        // A file that is only loaded is in the tree only if it is named, or has not been checked before.
        if (!isTogether_) std::ranges::for_each(project_.check(names).files(), consider);
        return tryOut(edited, names, true, std::nullopt);
    }

    [[nodiscard]] const CheckOptions& options() const override { return options_; }

private:
    /// Checks with some texts in place of their files' own.
    Result tryOut(const std::vector<Source>& texts, const std::vector<std::string>& names, bool tree,
                  std::optional<std::uint32_t> choicesAt) {
        std::vector<std::optional<Source>> given;
        for (const Source& text : texts) given.push_back(project_.editOf(text.name()));
        const auto restore = [&] {
            for (std::size_t i = 0; i < texts.size(); ++i)
                given[i] ? project_.edit(*given[i]) : project_.revert(texts[i].name());
        };
        try {
            for (const Source& text : texts) project_.edit(text);
            Result result = project_.check(names, tree, choicesAt);
            restore();
            return result;
        } catch (...) {
            restore();
            throw;
        }
    }

    [[nodiscard]] std::vector<std::string> programOf(const Source& source) const {
        std::vector<std::string> names{source.name()};
        if (!isTogether_) return names;
        names.insert(names.end(), open_.begin(), open_.end());
        std::ranges::copy_if(files_, std::back_inserter(names),
                             [](const std::string& name) { return std::filesystem::exists(name); });
        return names;
    }

    /// The open documents, and the files in the folders that have the same extension.
    [[nodiscard]] std::set<std::string> filesLike(const std::filesystem::path& model) const {
        namespace fs = std::filesystem;
        std::set<std::string> names = open_;
        std::size_t entries = 0;
        for (const std::string& folder : folders_) {
            fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied);
            for (; each != fs::recursive_directory_iterator(); ++each) {
                if (++entries > maxEntriesSearched)
                    throw std::runtime_error("the -I folders hold more than the limit of " +
                                             std::to_string(maxEntriesSearched) + " files");
                // A link leads to a file that is found anyway, or out of the folders.
                if (each->is_symlink() || each->path().filename().string().starts_with('.'))
                    each.disable_recursion_pending();
                else if (each->is_regular_file() && each->path().extension() == model.extension())
                    names.insert(each->path().lexically_normal());
            }
        }
        return names;
    }

    CheckOptions options_;
    Project project_;
    bool isTogether_;
    std::vector<std::string> folders_;
    std::vector<std::string> files_;
    std::set<std::string> open_;
    std::vector<std::string> changed_;
};

} // namespace

Service projectService(const Language& language, const CheckOptions& options, std::vector<std::string> folders,
                       std::vector<std::string> files) {
    const auto project = std::make_shared<HeldProject>(language, options, std::move(folders), std::move(files));
    Service service = serviceFor(language);
    service.study = [&language, project](const Source& source) { return insightInto(language, project, source); };
    service.edited = std::bind_front(&HeldProject::edit, project);
    service.changedFiles = std::bind_front(&HeldProject::takeChanged, project);
    return service;
}

} // namespace agrt::lsp
