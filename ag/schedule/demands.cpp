#include "ag/schedule/demands.hpp"

#include "ag/schedule/steps.hpp"

#include <algorithm>

namespace ag::schedule {

using Op = Term::Op;

Demands::Demands(const Spec& spec)
    : spec_(spec),
      firstPart_(static_cast<int>(spec.attributes.size() + spec.namespaces.size() * spec.entryAttributes.size())),
      byFunction_(spec.functions.size()) {
    for (const TypeConstructor& type : spec.types) {
        for (const Part& part : type.parts) {
            if (part.lazy) parts_.try_emplace(part.name, count());
            if (part.lazy && !type.nominal) compared_.insert(ofPart(part.name));
        }
    }
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t i = 0; i < byFunction_.size(); ++i) {
            std::set<int> all;
            gather(spec.functions[i].body.term, {}, all);
            grew |= all != std::exchange(byFunction_[i], all);
        }
    }
}

int Demands::ofEntry(int space, int attribute) const {
    return static_cast<int>(spec_.attributes.size() + space * spec_.entryAttributes.size()) + attribute;
}

int Demands::ofPart(const std::string& name) const { return parts_.at(name); }

std::set<int> Demands::madeBy(const Term& term) const {
    std::set<int> all;
    gather(term, lazyArguments(spec_, term), all);
    return all;
}

bool Demands::isMadeBy(const Term& term) const {
    std::set<int> own;
    gatherOwn(term, own);
    return !own.empty();
}

void Demands::gather(const Term& term, const std::vector<const Term*>& waiting, std::set<int>& into) const {
    // A cycle that only the message of an error closes is not reported.
    if (term.op == Op::blame || (term.op == Op::report && term.number == 0)) return;
    gatherOwn(term, into);
    for (const Term& operand : term.operands)
        if (std::ranges::find(waiting, &operand) == waiting.end()) gather(operand, waiting, into);
}

/// An absent namespace stands for any.
void Demands::addEntries(int space, int attribute, std::set<int>& into) const {
    for (int each = 0; each < std::ssize(spec_.namespaces) && attribute != absent; ++each)
        if (space == absent || space == each) into.insert(ofEntry(each, attribute));
}

void Demands::gatherOwn(const Term& term, std::set<int>& into) const {
    const auto addAll = [&](const std::set<int>& more) { into.insert(more.begin(), more.end()); };
    switch (term.op) {
    case Op::call: return addAll(byFunction_[term.index]);
    case Op::entryAttribute:
        if (term.operands[0].op != Op::declared) addEntries(term.operands[0].sort.index, term.index, into);
        return;
    case Op::lookUp:
    case Op::tryLookUp: return addEntries(term.index, spec_.namespaces[term.index].overloadedBy, into);
    case Op::hides:
        for (int i = 0; const Namespace& space : spec_.namespaces) addEntries(i++, space.overloadedBy, into);
        return;
    case Op::part:
        if (parts_.contains(term.text)) into.insert(ofPart(term.text));
        return;
    case Op::typePattern:
        for (std::size_t i = 0; i < term.operands.size(); ++i)
            if (const Part& part = spec_.types[term.index].parts[i]; part.lazy && term.operands[i].op != Op::anyPattern)
                into.insert(ofPart(part.name));
        return;
    case Op::format:
        if (std::ranges::any_of(term.operands, holdsTypes, &Term::sort))
            for (const auto& [name, part] : parts_) into.insert(part);
        return;
    case Op::equal:
    case Op::builtin:
        if (std::ranges::any_of(term.operands, holdsTypes, &Term::sort)) addAll(compared_);
        return;
    default: return;
    }
}

} // namespace ag::schedule
