#include <agrt/project/session.hpp>

#include <set>

namespace agrt {

namespace {

/// Forgotten files stay in memory until they are this much text, and more than the others.
constexpr std::size_t maxForgottenBytes = 8 * mebibyte;

using Uses = std::map<const KnownFile*, std::vector<KnownFile*>>;

/// For each file, the others that declare a name that it did not find.
Uses missesIn(std::span<CheckedFile* const> files, const std::map<std::string_view, KnownFile*>& declared) {
    Uses uses;
    for (const CheckedFile* file : files)
        for (const Diagnostic& each : file->diagnostics)
            if (const auto found = declared.find(each.where.text());
                each.code == "unknown-name" && found != declared.end() && found->second != &file->known)
                uses[&file->known].push_back(found->second);
    return uses;
}

/// Each after those that it uses, as far as cycles allow.
std::vector<KnownFile*> inOrderOfUse(std::span<KnownFile* const> files, Uses uses) {
    std::vector<KnownFile*> order;
    std::set<const KnownFile*> seen;
    for (KnownFile* first : files) {
        if (!seen.insert(first).second) continue;
        for (std::vector<KnownFile*> path{first}; !path.empty();) {
            std::vector<KnownFile*>& left = uses[path.back()];
            if (left.empty()) {
                order.push_back(path.back());
                path.pop_back();
                continue;
            }
            if (seen.insert(left.back()).second) path.push_back(left.back());
            left.pop_back();
        }
    }
    return order;
}

} // namespace

Session::Session(const Language& language, const CheckOptions& options, bool lasts)
    : model_(runFor(language, Source("", ""), options)),
      catalogue_(std::make_shared<Catalogue>(model_.options.loader)), mode_{.isCareful = lasts,
                                                                            .isTogether = model_.options.together,
                                                                            .lasts = lasts} {}

KnownFile& Session::give(const std::string& name, std::optional<Source> text) {
    KnownFile& file = catalogue_->named(name);
    // Opening a file in an editor changes nothing.
    const CheckedFile* const checked = linker_ ? linker_->checked(file) : nullptr;
    if (checked != nullptr && (!text || text->text() != linker_->state.source.text(checked->extent))) forget(file);
    file.isGiven = text.has_value();
    file.text = std::move(text);
    return file;
}

void Session::forget(const KnownFile& file) {
    CheckedFile* const checked = linker_ ? linker_->checked(file) : nullptr;
    if (checked != nullptr) linker_->forget(*checked);
}

std::shared_ptr<Run> Session::check(std::vector<KnownFile*> named, const CheckOptions& options) {
    if (named.empty()) throw std::invalid_argument("there is no file to check");
    const KnownFile& first = *named.front();
    first_ = &first;
    if (linker_ && (isSpent_ || mode_.isTogether || linker_->isBeyondUndoing() ||
                    linker_->forgottenBytes > std::max(maxForgottenBytes, linker_->joined.text().size() / 2)))
        linker_.reset();
    if (mode_.isTogether) std::ranges::sort(named, {}, &KnownFile::identity);
    const auto alone = [&] { return std::make_shared<Run>(runOn(first, options)); };
    try {
        if (!link(named, options)) {
            linker_.reset();
            auto state = alone();
            run(*state);
            return state;
        }
        if (mode_.isTogether && !isSpent_) linkInOrderOfUse(named, options);
        return resultFor(first, named, options);
    } catch (const std::bad_alloc&) {
        linker_.reset();
        auto state = alone();
        refuseForMemory(*state);
        return state;
    } catch (...) {
        linker_.reset();
        throw;
    }
}

Run Session::runOn(const KnownFile& file, const CheckOptions& options) const {
    return {model_.language, file.text.value_or(Source(file.name, "")), options, model_.start, false, model_.preludes};
}

bool Session::link(std::span<KnownFile* const> named, const CheckOptions& options) {
    bool isPrepared = false;
    for (bool isFirstTry = true;; isFirstTry = false) {
        runOnEnoughStack([&](StackGrant stack) { isPrepared = linkOn(stack, named, options); });
        if (!isPrepared || !linker_->wasSwayed()) return isPrepared;
        isFirstTry && !isSpent_ && !linker_->isBeyondUndoing() ? linker_->forgetLastCheck() : linker_.reset();
    }
}

bool Session::linkOn(StackGrant stack, std::span<KnownFile* const> named, const CheckOptions& options) {
    while (true) {
        isSpent_ = false;
        try {
            if (!linker_ && !(linker_ = std::make_shared<Linker>(model_, catalogue_, mode_))->prepare(stack.bytes))
                return false;
            linker_->first = first_;
            linker_->check(named, options, stack.bytes);
            return true;
        } catch (const Input::Abandoned&) {
            if (std::exchange(mode_.isCareful, true)) {
                linker_->refuse(
                    "this could not be parsed, though no token is out of place; that is a fault in the checker");
                return isSpent_ = true;
            }
        } catch (const CycleMayBeFalse&) {
            mode_.isExact = true;
        } catch (const StackExhausted&) {
            if (!stack.isLargest) {
                startAgain();
                throw;
            }
            linker_->refuse(tooDeep(stack.bytes));
            return isSpent_ = true;
        } catch (LimitExceeded& limit) {
            linker_->refuse(std::move(limit.message));
            return isSpent_ = true;
        }
        startAgain();
    }
}

void Session::startAgain() {
    // A pipe cannot be read twice.
    for (const auto& file : linker_->joined.files())
        if (!mode_.lasts && !file->known.text) file->known.text = linker_->joined.sourceOf(*file);
    linker_.reset();
}

// Where a name must be declared before its use, the order of the files matters, so it is worked out. Checked apart,
// each file shows all that it needs from the others.
void Session::linkInOrderOfUse(std::vector<KnownFile*>& named, const CheckOptions& options) {
    const std::shared_ptr<Linker> first = linker_;
    const auto declared = first->sharedNames();
    if (missesIn(first->conclude(named), declared).empty()) return;
    startAgain();
    mode_.isTogether = false;
    CheckOptions plain = options;
    plain.tree = plain.exports = false;
    link(named, plain);
    named = inOrderOfUse(named, missesIn(linker_->conclude(named), declared));
    startAgain();
    mode_.isTogether = true;
    link(named, options);
}

std::shared_ptr<Run> Session::resultFor(const KnownFile& first, std::span<KnownFile* const> named,
                                        const CheckOptions& options) {
    auto result = std::make_shared<Run>(runOn(first, options));
    const std::vector<CheckedFile*> files = linker_->conclude(named);
    result->linker = linker_;
    for (const Diagnostic& each : linker_->beforeFiles) result->found.add(each);
    for (const CheckedFile* file : files) {
        result->files.push_back({file->known.name, file->extent.begin});
        for (std::size_t errors = 0; const Diagnostic& each : file->diagnostics) {
            if (each.severity == Severity::error && ++errors > options.maxErrors && options.maxErrors != 0) {
                ++result->omittedErrors;
                ++result->files.back().omittedErrors;
            } else {
                result->found.add(each);
            }
        }
    }
    if (CheckedFile* const own = linker_->checked(first)) result->ownSource = &linker_->joined.sourceOf(*own);
    result->exported = std::move(linker_->state.exported);
    if (!options.tree) return result;
    result->recording = std::move(linker_->state.recording);
    if (!result->recording) result->recording = std::make_unique<Recording>(*linker_->state.check);
    result->recording->finish();
    return result;
}

} // namespace agrt
