// Phrases that a `classify` declaration names.
#pragma once

#include <agrt/x3/basics.hpp>

namespace agrt {

template <Roles Its, class Subject>
struct Classified : Matcher<Classified<Its, Subject>> {
    Subject subject;

    template <class Checker, class Frame>
    bool match(TokenIterator& first, const Context<Checker>& context, Frame& frame) const {
        Classifier& classifier = *context.val.input.classifier;
        const Classifier::Begun begun = classifier.begin(Its, first.token);
        if (!subject.parse(first, noEnd, context, frame, x3::unused)) return false;
        classifier.end(Its, begun, first.token);
        return true;
    }
};

template <Roles Its, class Subject>
constexpr auto classified(const Subject& subject) {
    return Classified<Its, Subject>{{}, subject};
}

} // namespace agrt
