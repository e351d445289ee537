#include <agrt/check/check.hpp>

#include <agrt/check/files.hpp>
#include <agrt/lex/skipped_text.hpp>

#if defined(__GNUC__) && !defined(__clang__)
// The parts only keep references to those that are made after them.
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

namespace agrt {

Check::Check(const Setting& setting)
    : Situation(setting.language, setting.stackBytes, setting.valueBytes),
      agenda(*this, texts, input, types, reporter, scopes), texts(language), input(*this, agenda),
      types(language, setting.valueBytes), keys(types, setting.valueBytes), inference(*this, types, agenda),
      reporter(*this, texts, types, inference, printer),
      printer(*this, texts, types, inference, reporter, [this](Type type) { return show(type); }),
      scopes(*this, texts, inference, reporter, agenda, setting.valueBytes),
      find(*this, texts, inference, reporter, agenda, scopes) {
    agenda.cyclesAreReal = setting.exact || !language.hasExactChecker;
    texts.onColdNames = [this](std::span<Lexeme* const> names) { scopes.prefetch(names); };

    scopes.areApart = [this](std::uint32_t one, std::uint32_t other) {
        return files != nullptr && files->pathAt(one).data() != files->pathAt(other).data();
    };
}

Check::~Check() = default;

std::pair<SkippedText&, std::uint32_t> Check::skippedAt(std::uint32_t position) {
    if (files != nullptr) return files->skippedAt(position);
    if (skippedIn_ != source) skipped_ = std::make_unique<SkippedText>(*language.lexicon, source->text());
    skippedIn_ = source;
    return {*skipped_, position};
}

} // namespace agrt
