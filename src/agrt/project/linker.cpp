#include <agrt/project/linker.hpp>

#include <agrt/check/deferring.hpp>
#include <agrt/platform/threads.hpp>

#include <boost/container/small_vector.hpp>

namespace agrt {

namespace {

using FileState = CheckedFile::State;

/// Reading takes about as long as checking, so more readers would only wait.
constexpr unsigned maxReaders = 3;
/// Fewer files are read before a thread has started.
constexpr std::size_t fewestForReadAhead = 16;

} // namespace

/// Sets aside all that belongs to the rules that are running, while those of another file run.
class Linker::Interruption {
public:
    Interruption(Linker& linker, CheckedFile& file)
        : linker_(linker), check_(*linker.state.check), file_(file), atHand_(linker.atHand_),
          globals_(check_.globals.begin(), check_.globals.end()), node_(std::exchange(check_.node, 0)),
          callDepth_(std::exchange(check_.callDepth, 0)), guesses_(std::exchange(check_.guesses, 0)) {
        check_.agenda.beginBatch(file.work->batch);
        exchangeExcuses();
        linker.running_.push_back(&file);
        file.state = FileState::running;
    }
    Interruption(const Interruption&) = delete;

    ~Interruption() {
        linker_.running_.pop_back();
        exchangeExcuses();
        linker_.turnTo(atHand_);
        check_.agenda.endBatch(file_.work->batch);
        std::ranges::copy(globals_, check_.globals.begin());
        check_.node = node_;
        check_.callDepth = callDepth_;
        check_.guesses = guesses_;
    }

private:
    void exchangeExcuses() {
        if (!linker_.mode_.isTogether) check_.scopes.exchangeExcuses(file_.work->excuses);
    }

    Linker& linker_;
    Check& check_;
    CheckedFile& file_;
    CheckedFile* atHand_;
    boost::container::small_vector<Word, 16> globals_;
    NodeId node_;
    std::uint32_t callDepth_;
    std::uint32_t guesses_;
};

Linker::Linker(const Run& model, std::shared_ptr<Catalogue> catalogue, Mode mode)
    : state{model.language, Source("", ""), model.options, model.start, mode.isExact, model.preludes},
      catalogue_(std::move(catalogue)), mode_(mode) {}

bool Linker::prepare(std::size_t stackBytes) {
    readers_.push_back(std::make_unique<Reader>(state, catalogue_->loader(), mode_.isCareful));
    if (preparation_.prepare(stackBytes, maxProjectValueBytes) != nullptr) return false;
    Check& check = *state.check;
    check.files = this;
    predeclared_ = check.input.classifier.get();
    check.agenda.holdsTop = true;
    check.inference.startText();
    if (mode_.lasts && !mode_.isTogether) check.scopes.sharing = &shared_.emplace(check, running_, held_);
    // A file that is loaded must not see what the others declare.
    if (mode_.isTogether) together_ = check.language.loadsFiles ? check.scopes.open(0) : check.scopes.root();
    if (mode_.isTogether && check.language.loadsFiles) check.scopes.keepAsTopLevel(together_);
    return true;
}

void Linker::check(std::span<KnownFile* const> named, const CheckOptions& options, std::size_t stackBytes) {
    Check& check = *state.check;
    state.options = options;
    check.stack = StackGuard(stackBytes);
    check.countedCalls = 0;
    check.find.renewBudgets();
    takeBackForgotten();
    state.recording = options.tree ? std::make_unique<Recording>(check) : nullptr;
    check.observer = state.recording.get();
    if (options.tree) check.scopes.observe();
    check.find.choicesAt.reset();
    named_.assign(catalogue_->size(), false);
    for (const KnownFile* file : named) named_[file->number] = true;

    const unsigned jobs = named.size() < fewestForReadAhead ? 1 : options.jobs != 0 ? options.jobs : maxReaders;
    while (readers_.size() < jobs && readers_.size() < std::min(maxReaders, platform::processorCount()))
        readers_.push_back(std::make_unique<Reader>(state, catalogue_->loader(), mode_.isCareful));
    std::vector<KnownFile*> unread;
    std::ranges::copy_if(named, std::back_inserter(unread), [&](KnownFile* file) { return checked(*file) == nullptr; });
    // Only this thread's reader knows of the cursor.
    const std::size_t threads = options.choicesAt ? 1 : std::min<std::size_t>(jobs, readers_.size());
    ReadAhead ahead(unread, {readers_.data() + 1, threads - 1}, state.start);
    ahead_ = &ahead;

    const Arena::Mark mark = check.scratch.mark();
    for (KnownFile* known : unread) {
        if (checked(*known) != nullptr) continue;
        CheckedFile& file = start(*known);
        if (file.state == FileState::held) mode_.isTogether ? hold(file) : settle(file);
        if (!mode_.isTogether || held_.empty()) finishUnit(mark);
    }
    finishUnit(mark);
    ahead_ = nullptr;
    if (!options.exports || std::ranges::any_of(joined.files(), &CheckedFile::hasSyntaxErrors)) return;
    state.source = Source::viewing(first->name, joined.text());
    preparation_.exportProgram();
}

NodeRef Linker::load(std::string_view path, Loading loading, Span here, Span blamed) {
    Check& check = *state.check;
    if (check.reporter.purpose() == Reporter::Purpose::inspection) return {};
    const Reporter::Aside aside(check.reporter);
    const Within stay(check.scopes, check.scopes.current());
    CheckedFile& loader = joined.fileAt(here.begin);
    CheckedFile* file = nullptr;
    try {
        KnownFile& known = catalogue_->find(path, loader.known);
        if (file = checked(known); file == nullptr) {
            check.progress = blamed;
            file = &start(known);
            if (file->state == FileState::held && loading == Loading::lazily) hold(*file);
        }
    } catch (const UnreadableFile& failure) {
        check.reporter.error(blamed, "import", failure.what());
        return {};
    }
    loader.loads.push_back(file);
    file->loadedBy.push_back(&loader);

    const bool hasFrame = file->work && file->work->frame != nullptr && file->start == 0;
    if (file->state == FileState::running && (loading == Loading::whole || !hasFrame)) {
        check.reporter.error(blamed, "import", "a file cannot load itself: " + cycleThrough(*file));
        // Which import closes the cycle depends on where the run entered it.
        if (shared_) shared_->entangle(loader);
        return {};
    }
    if (file->state == FileState::held && loading == Loading::whole) settle(*file);
    // A repair may have lost a declaration.
    if (file->hasSyntaxErrors) return {};
    if (file->start != 0) {
        check.reporter.error(blamed, "import", "'" + std::string(path) + "' is not a whole program");
        return {};
    }
    return file->state == FileState::done ? NodeRef::at(file->words.data()) : file->work->frame->node();
}

std::string Linker::cycleThrough(const CheckedFile& file) const {
    const std::span cycle(std::ranges::find(running_, &file), running_.end());
    std::string path;
    for (const CheckedFile* each : cycle.first(std::min(cycle.size(), maxPathShown))) path += each->known.path + " -> ";
    return path + (cycle.size() > maxPathShown ? "... -> " : "") + file.known.path;
}

CheckedFile& Linker::start(KnownFile& known) {
    std::optional<ScannedFile> scanned = ahead_->take(known);
    if (!scanned)
        scanned = readers_.front()->read(known, isNamed(known) ? state.start : 0,
                                         &known == first ? state.options.choicesAt : std::nullopt);
    CheckedFile& file = place(known, *scanned);
    if (scanned->tokens.empty()) {
        file.state = FileState::done;
        return file;
    }
    std::vector<Lexeme> tokens = std::move(scanned->tokens);
    // Its rules may load a long chain of other files.
    scanned.reset();
    parse(file, std::move(tokens));
    return file;
}

CheckedFile& Linker::place(KnownFile& known, ScannedFile& scanned) {
    CheckedFile& file = joined.add(known, scanned.source.text());
    state.source = Source::viewing("", joined.text());
    preparation_.read(state.source);
    checked_.resize(catalogue_->size());
    checked_[known.number] = &file;
    known.version = std::move(scanned.version);
    if (&known == first && state.options.choicesAt)
        state.check->find.choicesAt = file.extent.begin + *state.options.choicesAt;
    file.isNamed = isNamed(known);
    file.start = file.isNamed ? state.start : 0;
    file.hasSyntaxErrors = !scanned.syntaxErrors.empty();
    file.damaged = std::move(scanned.damaged);
    for (Diagnostic& error : file.diagnostics = std::move(scanned.syntaxErrors)) {
        error.where.source = &joined.sourceOf(file);
        for (Note& note : error.notes) note.where.source = error.where.source;
    }
    scanned.reader->rename(scanned.tokens, state.check->texts);
    for (Lexeme& token : scanned.tokens)
        token.span = {token.span.begin + file.extent.begin, token.span.end + file.extent.begin};
    if (Recording* const recording = state.recording.get())
        recording->repaired.insert(recording->repaired.end(), scanned.tokens.begin(), scanned.tokens.end());
    return file;
}

void Linker::parse(CheckedFile& file, std::vector<Lexeme> tokens) {
    Check& check = *state.check;
    file.work = std::make_unique<CheckedFile::Work>(CheckedFile::Work{std::move(tokens)});
    if (predeclared_ != nullptr) file.work->classifier = std::make_unique<Classifier>(*predeclared_);
    TokenWindow window(file.work->scanned);
    window.keepAll();
    unit_.push_back(&file);
    const Interruption interruption(*this, file);
    turnTo(&file);
    check.scopes.enter(scopeFor(file));
    check.resetInputs();
    if (!check.input.parseAll(file.start, std::move(window), true, file.words)) Input::abandon();
    file.work->frame = std::exchange(check.agenda.heldTop, nullptr);
    file.state = FileState::held;
    if (file.work->frame == nullptr) finish(file);
}

Scope Linker::scopeFor(CheckedFile& file) {
    Scopes& scopes = state.check->scopes;
    if (mode_.isTogether && file.isNamed) return sharedTop_.isError() ? together_ : sharedTop_;
    scopes.enter(scopes.root());
    const Scope own = scopes.open(file.extent.begin);
    if (file.isNamed && state.options.exports) scopes.keepAsTopLevel(own);
    return own;
}

Scope Linker::openTop(std::uint32_t begin) {
    Scopes& scopes = state.check->scopes;
    const bool isNamed = running_.back()->isNamed;
    if (!mode_.isTogether || !isNamed) {
        const Scope own = scopes.open(begin);
        if (isNamed && state.options.exports) scopes.keepAsTopLevel(own);
        return own;
    }
    if (sharedTop_.isError()) scopes.keepAsTopLevel(sharedTop_ = scopes.open(0));
    scopes.enter(sharedTop_);
    return sharedTop_;
}

// Leaving the shared scope costs as much as it holds, and the next file would enter it again.
void Linker::closeTop(Scope scope) {
    if (scope.bits != sharedTop_.bits) state.check->scopes.close(scope);
}

void Linker::settle(CheckedFile& file) {
    const Interruption interruption(*this, file);
    turnTo(&file);
    Deferred& frame = *file.work->frame;
    state.check->agenda.settle(frame);
    file.words.assign(frame.node().words(), frame.node().words() + frame.plan->nodeWords);
    finish(file);
}

void Linker::finish(CheckedFile& file) {
    Check& check = *state.check;
    for (const std::size_t attribute : check.language.nonterminals[file.start].attributes) {
        Word& word = file.words[check.attributeWords[attribute]];
        const SortInfo& sort = *check.language.synthesized[attribute].sort;
        word = word != pendingWord ? check.types.keep(sort, word) : 0;
        if (shared_) shared_->offered(sort, word, file);
    }
    if (shared_) sortFindings();
    file.state = FileState::done;
    if (state.options.progress) state.options.progress(++finished_, catalogue_->size());
}

void Linker::hold(CheckedFile& file) {
    if (held_.empty()) state.check->agenda.keepFrames();
    held_.push_back(&file);
}

void Linker::finishUnit(Arena::Mark mark) {
    Check& check = *state.check;
    for (std::size_t next = 0; next < held_.size(); ++next)
        if (held_[next]->state == FileState::held) settle(*held_[next]);
    if (!std::exchange(held_, {}).empty()) check.agenda.releaseFrames();
    for (CheckedFile* file : unit_) file->work.reset();
    unit_.clear();
    check.scratch.release(mark);
}

void Linker::turnTo(CheckedFile* file) {
    Input& input = state.check->input;
    for (CheckedFile* each : {atHand_, file}) {
        if (each == nullptr) continue;
        std::swap(input.tokens, each->work->tokens);
        std::swap(input.classifier, each->work->classifier);
    }
    input.turnTo(file != nullptr ? file->extent : Span{});
    atHand_ = file;
}

std::pair<SkippedText&, std::uint32_t> Linker::skippedAt(std::uint32_t position) {
    CheckedFile& file = joined.fileAt(position);
    if (!file.skipped)
        file.skipped = std::make_unique<SkippedText>(*state.language.lexicon, joined.sourceOf(file).text());
    return {*file.skipped, position - file.extent.begin};
}

void Linker::parseElsewhere(NodeRef child) {
    CheckedFile* const before = atHand_;
    turnTo(&joined.fileAt(child.span().begin));
    parseAgain(*state.check, child);
    turnTo(before);
}

} // namespace agrt
