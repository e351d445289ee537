#include <agrt/api/check.hpp>

#include <agrt/project/session.hpp>

#include <mutex>

namespace agrt {

namespace {

Run::File fileIn(const Run& state, std::string_view name) {
    const auto found = std::ranges::lower_bound(state.files, name, {}, &Run::File::name);
    return found != state.files.end() && found->name == name ? *found : Run::File{};
}

} // namespace

struct Result::Unpacked {
    std::once_flag once;
    Diagnostics diagnostics;
};

Result::Result(std::shared_ptr<Run> state) : state_(std::move(state)), unpacked_(std::make_shared<Unpacked>()) {}

bool Result::ok() const { return !findings().hasErrors(); }

const Diagnostics& Result::diagnostics() const& {
    std::call_once(unpacked_->once, [&] { unpacked_->diagnostics = findings().unpacked(); });
    return unpacked_->diagnostics;
}

const Findings& Result::findings() const { return state_->found; }
std::size_t Result::omittedErrors() const { return state_->omittedErrors; }
const Source& Result::source() const& { return state_->ownSource != nullptr ? *state_->ownSource : state_->source; }

std::vector<std::string> Result::files() const {
    if (!state_->linker) return {source().name()};
    std::vector<std::string> names;
    for (const Run::File& file : state_->files) names.emplace_back(file.name);
    return names;
}

Location Result::locate(Span span) const {
    return state_->linker ? state_->linker->locate(span) : Location{&source(), span};
}
std::uint32_t Result::offsetOf(const std::string& file) const { return fileIn(*state_, file).offset; }

std::size_t Result::omittedErrorsIn(const std::string& file) const {
    return state_->linker ? fileIn(*state_, file).omittedErrors : omittedErrors();
}

Tree Result::tree() const& {
    if (!state_->recording) throw std::logic_error("the tree is built only with CheckOptions::tree");
    return Tree(*state_->recording);
}

const Interface& Result::exported() const& {
    if (!state_->options.exports || !ok())
        throw std::logic_error("an interface is made only with CheckOptions::exports, of a program without errors");
    return state_->exported;
}

Result check(const Language& language, Source source, const CheckOptions& options) {
    if (language.loadsFiles) return checkSources(language, {std::move(source)}, options);
    auto state = std::make_shared<Run>(runFor(language, std::move(source), options));
    run(*state);
    return Result(std::move(state));
}

Result checkSources(const Language& language, const std::vector<Source>& sources, const CheckOptions& options) {
    Session session(language, options, false);
    std::vector<KnownFile*> files;
    for (const Source& source : sources) files.push_back(&session.give(source.name(), source));
    return Result(session.check(std::move(files), options));
}

Result checkFiles(const Language& language, const std::vector<std::string>& names, const CheckOptions& options) {
    Session session(language, options, false);
    return Result(session.check(session.catalogue().named(names, options.jobs), options));
}

} // namespace agrt
