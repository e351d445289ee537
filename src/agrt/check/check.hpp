#pragma once

#include <agrt/contents/keys.hpp>
#include <agrt/defer/agenda.hpp>
#include <agrt/names/look_up.hpp>
#include <agrt/parse/input.hpp>

namespace agrt {

class SkippedText;

struct Setting {
    const Language& language;
    std::size_t stackBytes; ///< How much of this thread's stack the check may use.
    std::size_t valueBytes; ///< How much each store of values may hold.
    bool exact = false;     ///< Use the exact checker; see Language::hasExactChecker.
};

/// Holds the parts of one check and wires them together. None of them knows it. A generated checker, or the
/// interpreter, derives from it and adds the spec's rules.
class Check : public Situation {
public:
    explicit Check(const Setting& setting);
    ~Check() override;

    /// Runs the `builtin` blocks.
    virtual void declareBuiltins() = 0;
    /// The default of an attribute of entries, or pendingWord if it has none.
    virtual Word defaultOf(int space, int attribute) = 0;
    /// Gives the inh and chain attributes their first values.
    virtual void resetInputs() = 0;
    /// The error value for a type without a `show`.
    virtual Text show(Type type) = 0;
    /// An EditorAspect of the entry, or the error value if the spec does not give it.
    virtual Word forEditor(int /*space*/, int /*aspect*/, Entry) { return 0; }

    /// Of the source that is being read.
    std::pair<SkippedText&, std::uint32_t> skippedAt(std::uint32_t position);

    Agenda agenda;
    NameTable texts;
    Input input;
    TypeTable types;
    Keys keys;
    Inference inference;
    Reporter reporter;
    Printer printer;
    Scopes scopes;
    LookUp find;

    std::span<const std::uint16_t> attributeWords; ///< By syn attribute: where it lies in a node.
    std::function<Word(int function, std::span<const Word> arguments, Span here)> callExtern;
    std::vector<Word> constants; ///< By function, as far as any has been computed.
    std::size_t countedCalls = 0;

private:
    std::unique_ptr<SkippedText> skipped_;
    const Source* skippedIn_ = nullptr;
};

template <class First, class Exact = First>
std::unique_ptr<Check> makeCheck(const Setting& setting) {
    if (setting.exact) return std::make_unique<Exact>(setting);
    return std::make_unique<First>(setting);
}

} // namespace agrt
