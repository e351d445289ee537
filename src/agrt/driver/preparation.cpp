#include <agrt/driver/preparation.hpp>

#include <agrt/exchange/reader.hpp>
#include <agrt/exchange/writer.hpp>

namespace agrt {

const Source* Preparation::prepare(std::size_t stackBytes, std::size_t valueBytes) {
    state_.recording.reset();
    state_.check.reset();
    state_.check = state_.language.makeCheck({state_.language, stackBytes, valueBytes, state_.hasMetCycle});
    Check& check = *state_.check;
    state_.host = std::make_unique<Host>(check, state_.options.externs);
    check.callExtern = std::bind_front(&Host::call, state_.host.get());
    check.scopes.keepsTopLevel = state_.options.exports;
    check.find.choicesAt = state_.options.choicesAt;
    read(state_.source);
    check.scopes.beginPredeclared();
    check.declareBuiltins();
    const std::size_t preludes = state_.language.preludes.size();
    if (const Source* unparsed = declareFrom(0, preludes)) return unparsed;
    declareFromOutside();
    if (const Source* unparsed = declareFrom(preludes, state_.preludes.size())) return unparsed;
    identifyPredeclared();
    check.scopes.endPredeclared();
    check.types.forgetPlaces();
    read(state_.source);
    return nullptr;
}

const Source* Preparation::declareFrom(std::size_t first, std::size_t end) {
    Check& check = *state_.check;
    for (; first != end; ++first) {
        read(state_.preludes[first]);
        startText();
        if (!check.input.parseAll(0, scan(0), true)) return &state_.preludes[first];
        check.scopes.endPredeclared();
        check.scopes.beginPredeclared();
    }
    return nullptr;
}

void Preparation::declareFromOutside() {
    identities_ = {};
    identifyPredeclared();
    state_.host->predeclare(state_.options.predeclared);
    identifyPredeclared();
    if (!state_.options.imports.empty()) exchange::importAll(*state_.check, identities_, state_.options.imports);
}

void Preparation::identifyPredeclared() {
    if (state_.options.exports || !state_.options.imports.empty())
        exchange::identifyPredeclared(*state_.check, identities_);
}

void Preparation::exportProgram() {
    if (state_.options.exports && !state_.check->reporter.findings().hasErrors())
        state_.exported = {state_.source.name(),
                           exchange::exportProgram(*state_.check, identities_, state_.options.module)};
}

void Preparation::read(const Source& source) {
    state_.check->source = &source;
    state_.check->input.text = source.text();
}

void Preparation::startText() {
    state_.check->resetInputs();
    state_.check->inference.startText();
}

TokenWindow Preparation::scan(int start) {
    return {*state_.language.lexicon, state_.check->source->text(), state_.check->texts, start};
}

} // namespace agrt
