#include "ag/explain/type_history.hpp"

#include <agrt/api/tree.hpp>
#include <agrt/driver/recording.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

namespace ag::explain {
namespace {
/// A page asks about every type that was made, so the search in each must be short.
constexpr std::size_t maxTypesSearched = 200;
} // namespace

void TypeHistory::follow(agrt::Check& check) {
    *this = {};
    check_ = &check;
    check.inference.watcher = this;
}

void TypeHistory::bound(agrt::Type variable, agrt::Type to) {
    if (const auto* const recording = static_cast<const agrt::Recording*>(check_->observer))
        bindings_[variable.bits] = {to, check_->node, agrt::Tree(*recording).readings().size()};
}

void TypeHistory::generalized(agrt::Type scheme, agrt::Span phrase, std::span<const agrt::Type> variables) {
    const auto inProgram = check_->observer != nullptr ? std::optional(phrase) : std::nullopt;
    schemes_.push_back({scheme.bits, inProgram, {variables.begin(), variables.end()}});
}

void TypeHistory::formFamilies() {
    // Outer ones first, so that a definition's own type starts at 'a.
    std::ranges::stable_sort(schemes_, {}, [](const Scheme& each) {
        return each.phrase ? std::pair(each.phrase->begin, ~each.phrase->end) : std::pair(~0U, ~0U);
    });
    std::optional<agrt::Span> outermost;
    for (const auto& [type, phrase, variables] : schemes_) {
        if (!phrase || !outermost || !outermost->covers(*phrase)) {
            outermost = phrase;
            if (phrase) definitions_[phrase->end] = {*phrase, static_cast<int>(sizes_.size())};
            sizes_.push_back(0);
        }
        const int family = static_cast<int>(sizes_.size()) - 1;
        places_.try_emplace(type, TypeVariable{family, sizes_.back()});
        for (const agrt::Type variable : variables)
            places_.try_emplace(variable.bits, TypeVariable{family, sizes_.back()++});
    }
}

int TypeHistory::familyAt(std::uint32_t offset) const {
    const auto found = definitions_.upper_bound(offset);
    return found != definitions_.end() && found->second.first.begin <= offset ? found->second.second : -1;
}

std::string TypeHistory::nameOf(agrt::Type scheme, agrt::Type variable) {
    const bool isOfScheme = !agrt::isVariable(variable);
    const auto [entry, isNew] =
        places_.try_emplace(isOfScheme ? scheme.bits : variable.bits, TypeVariable{static_cast<int>(sizes_.size()), 0});
    if (isNew) sizes_.push_back(0);
    TypeVariable place = entry->second;
    if (isOfScheme) place.number += static_cast<int>(agrt::offsetOf(variable));
    sizes_[place.family] = std::max(sizes_[place.family], place.number + 1);

    const auto index =
        std::ranges::find_if(
            printed_, [&](TypeVariable each) { return each.family == place.family && each.number == place.number; }) -
        printed_.begin();
    if (index == std::ssize(printed_)) printed_.push_back(place);
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.data(),
            bytes.data() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(firstPlaceholder + index), bytes.data())};
}

std::vector<TypeVariable> TypeHistory::takePrinted() { return std::exchange(printed_, {}); }

std::vector<TypeHistory::Binding> TypeHistory::bindingsIn(agrt::Type type) const {
    std::vector<Binding> found;
    std::vector<agrt::Type> types;
    std::unordered_set<agrt::Word> seen;
    const auto add = [&](agrt::Type each) {
        if ((each.bits & agrt::openType) != 0 && types.size() < maxTypesSearched && seen.insert(each.bits).second)
            types.push_back(each);
    };
    add(type);
    for (std::size_t next = 0; next < types.size(); ++next) {
        const agrt::Type each = types[next];
        if (const auto binding = bindings_.find(each.bits); binding != bindings_.end())
            add(found.emplace_back(binding->second).to);
        if (agrt::constructorOf(each) >= agrt::variableConstructor) continue;
        const auto parts = check_->language.types[agrt::constructorOf(each)].parts;
        for (std::size_t i = 0; i < parts.size(); ++i)
            if (!parts[i].lazy) agrt::forEachType(*parts[i].sort, check_->types.part(each, i), add);
    }
    return found;
}

} // namespace ag::explain
