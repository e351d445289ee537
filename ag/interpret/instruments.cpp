#include "ag/interpret/instruments.hpp"

#include "ag/interpret/interpreter.hpp"

#include <agrt/check/check.hpp>

namespace agrt::primitive {

namespace {

ag::interpret::Experiment* experimentOf(const Check& c) {
    return static_cast<const ag::interpret::Interpreter&>(c.language).experiment();
}

Any tell(Check& c, const SortInfo* sort, Int point, Any value, Span phrase, Entry entry) {
    if (c.observer != nullptr)
        c.observer->watch(c.node, static_cast<int>(point.value()), *sort, value.bits, phrase, entry);
    return value;
}

} // namespace

Bool probe(Check& c, Int number) {
    if (ag::interpret::Experiment* const experiment = experimentOf(c)) {
        if (experiment->maxProbes-- == 0) throw ag::interpret::Experiment::Endless{};
        const auto index = static_cast<std::size_t>(number.value());
        experiment->probes.resize(std::max(experiment->probes.size(), index + 1));
        ++experiment->probes[index];
    }
    return yes;
}

Bool mutant(Check& c, Int number) {
    return Bool::of(experimentOf(c) != nullptr && experimentOf(c)->mutant == number.value());
}

Any watch(Check& c, const SortInfo* sort, Int point, Any value) { return tell(c, sort, point, value, {}, {}); }

Any watchEntry(Check& c, const SortInfo* sort, Int point, Any value, Entry entry) {
    return tell(c, sort, point, value, {}, entry);
}

Any watchChild(Check& c, const SortInfo* sort, Int point, Any value, NodeRef child) {
    return tell(c, sort, point, value, child.isError() ? Span{} : child.span(), {});
}

} // namespace agrt::primitive
