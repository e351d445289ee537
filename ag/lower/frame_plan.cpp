// The part of AlternativeLowering that tells the runtime which step of a deferred frame computes what.
#include "ag/lower/alternative.hpp"

namespace ag::lower {

using Kind = schedule::Step::Kind;

std::vector<agrt::InputSource> AlternativeLowering::inputSources() const {
    const std::size_t stride = context_.checker.globals.size() + 1;
    std::vector<agrt::InputSource> sources;
    const auto give = [&](int occurrence, std::size_t input, int step, Operand field) {
        sources.resize(std::max(sources.size(), (occurrence + 1) * stride));
        const int word = field ? context_.checker.frames[storage.frame].fields[field.index].offset : 0;
        sources[occurrence * stride + input] = {std::int16_t(storage.runBy[step]), std::uint16_t(word)};
    };
    const auto giveValue = [&](int occurrence, schedule::Carrier carrier) {
        give(occurrence, context_.global(carrier.attribute).index, carrier.step, carried(carrier));
    };

    for (int i = 0; i < std::ssize(production_.occurrences); ++i) {
        if (production_.occurrences[i].nonterminal == absent || !factsOf(i).framed) continue;
        sources.resize((i + 1) * stride);
        const std::map<int, Operand> defined = inputsOf(i);
        for (const int attribute : factsOf(i).inputs)
            if (!defined.contains(attribute)) giveValue(i, {attribute, table_.find(Kind::receive, attribute)});
        for (int index = 0; const Rule& each : production_.rules) {
            if (each.form == Rule::Form::input && each.occurrence == i && defined.contains(each.target))
                giveValue(i, {each.target, table_.find(Kind::rule, index)});
            if (each.isPerItem && each.occurrence == i)
                sources[i * stride + context_.global(each.target).index].items = std::uint16_t(
                    context_.checker.frames[storage.frame].fields[storage.occurrences[i].value.index].offset);
            ++index;
        }
        if (visitOf(i).passesChainsToFrames)
            for (const schedule::Carrier chain : visitOf(i).chains) giveValue(i, chain);
        if (const int names = table_.find(Kind::names, i); names != absent) give(i, stride - 1, names, {});
    }
    return sources;
}

agrt::FramePlan AlternativeLowering::planFrame() const {
    const Frame& frame = context_.checker.frames[storage.frame];
    const int nodeWords = context_.nodes.words[production_.nonterminal];
    const std::size_t attributeCount = spec_.entryAttributes.size();
    std::vector<std::int16_t> outputs(own_.framed ? nodeWords : 0);
    std::vector<std::int16_t> definitions(production_.declarations.size() * attributeCount);
    std::vector<std::string_view> names(frame.steps.size());

    Tables& tables = context_.tables;
    for (std::size_t i = 0; i < table_.steps.size(); ++i) {
        const Step& step = table_.steps[i];
        if (!storage.stepNumbers[i]) continue;
        const auto number = static_cast<std::int16_t>(storage.runBy[i]);
        names[number] = tables.keepText(step.name);
        const Rule* const source = step.kind == Kind::rule ? &production_.rules[step.index] : nullptr;
        const int attribute = step.kind == Kind::send                                   ? step.index
                              : source != nullptr && source->form == Rule::Form::output ? source->target
                                                                                        : absent;
        if (own_.framed && attribute != absent &&
            (!spec_.attributes[attribute].isChain() || own_.chains.contains(attribute)))
            outputs[context_.checker.members[context_.nodes.outputs[attribute]].offset] = number;
        if (source == nullptr) continue;
        forEachTerm(source->term, [&](const Term& term) {
            if (term.op == Term::Op::setEntry && term.number == 0)
                definitions[term.operands[0].index * attributeCount + term.index] = number;
        });
    }
    return {.run = nullptr,
            .words = static_cast<std::uint16_t>(frame.words),
            .nodeWords = static_cast<std::uint16_t>(nodeWords),
            .hasRemaining = table_.awaited != std::ssize(table_.steps),
            .stepNames = tables.keepAll(std::move(names)),
            .outputs = tables.keepAll(std::move(outputs)),
            .definitions = tables.keepAll(std::move(definitions)),
            .inputs = tables.keepAll(inputSources())};
}

} // namespace ag::lower
