#include <agrt/project/reader.hpp>

#include <agrt/recovery/recover.hpp>

namespace agrt {

Reader::Reader(const Run& model, Loader& loader, bool isCareful)
    : state_{.language = model.language,
             .source = Source("", ""),
             .options = model.options,
             .preludes = model.preludes},
      loader_(loader), isCareful_(isCareful) {
    // Only a parse needs what is predeclared.
    if (!isCareful) state_.check = state_.language.makeCheck({state_.language, borrowedStack, baseValueBytes});
    if (isCareful) runOnEnoughStack([&](StackGrant stack) { prepare(stack); });
    predeclared_ = std::move(state_.check->input.classifier);
}

void Reader::prepare(StackGrant stack) try {
    state_.hasMetCycle = state_.language.hasExactChecker;
    preparation_.prepare(stack.bytes, baseValueBytes);
} catch (const StackExhausted&) {
    if (!stack.isLargest) throw;
} catch (const LimitExceeded&) {
    // The linker meets the same limit, and reports it.
}

ScannedFile Reader::read(const KnownFile& file, int start, std::optional<std::uint32_t> cursor) {
    // Taken first, so that a change during the read is noticed later.
    std::string version = isCareful_ && !file.isGiven ? loader_.versionOf(file) : "";
    ScannedFile scanned{file.text ? *file.text : loader_.read(file), std::move(version), this};
    NameTable& names = state_.check->texts;
    scanned.tokens = scanAll(*state_.language.lexicon, scanned.source.text(), names, start);
    if (isCareful_) repair(scanned, start, cursor);

    const std::lock_guard lock(mutex_);
    for (; announced_ < names.size(); ++announced_) newNames_.push_back(names.text(announced_));
    return scanned;
}

void Reader::repair(ScannedFile& file, int start, std::optional<std::uint32_t> cursor) {
    Check& check = *state_.check;
    preparation_.read(file.source);
    runOnEnoughStack([&](StackGrant stack) {
        check.stack = StackGuard(stack.bytes);
        check.input.iterations = nullptr;
        check.input.calls = nullptr;
        if (predeclared_) check.input.classifier = std::make_unique<Classifier>(*predeclared_);
        try {
            if (check.input.parseAll(start, TokenWindow(file.tokens), false)) return;
            Recovery recovery =
                recover(check, start, scanBroken(*state_.language.lexicon, file.source.text(), check.texts, start),
                        {state_.options.isBeingTyped, cursor});
            file.tokens = std::move(recovery.tokens);
            file.syntaxErrors = std::move(recovery.errors);
            file.damaged = std::move(recovery.damaged);
        } catch (const StackExhausted&) {
            if (!stack.isLargest) throw;
            file.tokens.clear();
            file.syntaxErrors = {{{nullptr, check.progress}, "limit", tooDeep(stack.bytes)}};
        } catch (LimitExceeded& limit) {
            file.tokens.clear();
            file.syntaxErrors = {{{nullptr, {}}, "limit", std::move(limit.message)}};
        }
    });
}

void Reader::rename(std::span<Lexeme> tokens, NameTable& table) {
    {
        const std::lock_guard lock(mutex_);
        texts_.insert(texts_.end(), newNames_.begin(), newNames_.end());
        newNames_.clear();
    }
    renamed_.resize(texts_.size());
    for (Lexeme& token : tokens) {
        NameId& name = renamed_[token.name];
        if ((name == 0) & (token.name != 0)) name = table.intern(texts_[token.name]);
        token.name = name;
    }
}

} // namespace agrt
