#include <agrt/driver/input_history.hpp>

namespace agrt {

InputHistory::InputHistory(Check& check)
    : check_(check), firstChain_(check.language.inherited.size()), count_(firstChain_ + check.language.chains.size()),
      latest_(count_), changes_(count_) {}

const FieldInfo& InputHistory::attributeOf(std::size_t global) const {
    return isChain(global) ? check_.language.chains[global - firstChain_] : check_.language.inherited[global];
}

void InputHistory::noteChanges(NodeId next) {
    ++now_;
    nextAtChange_.push_back(nextAtLastChange_ = next);
    for (std::size_t i = 0; i < count_; ++i) {
        Word& value = check_.globals[i];
        if (value == latest_[i]) continue;
        // The global takes the lasting copy too. Otherwise a later list could have its address, and seem no change.
        if (value != pendingWord) value = check_.types.keep(*attributeOf(i).sort, value);
        latest_[i] = value;
        changes_[i].moments.push_back(now_);
        changes_[i].values.push_back(value);
    }
}

std::optional<InputHistory::Moment> InputHistory::Exceptions::of(NodeId node) const {
    if (!std::exchange(isSorted_, true)) std::ranges::stable_sort(all_, {}, &Run::first);
    const auto after = std::ranges::upper_bound(all_, node, {}, &Run::first);
    return after != all_.begin() && node <= after[-1].last ? std::optional(after[-1].moment) : std::nullopt;
}

Word InputHistory::valueOf(NodeId node, std::size_t global, bool out) const {
    const auto made = static_cast<Moment>(std::ranges::upper_bound(nextAtChange_, node) - nextAtChange_.begin());
    const Moment moment = (isChain(global) && !out ? entered_ : completed_).of(node).value_or(made);
    const auto& [moments, values] = changes_[global];
    const auto count = std::ranges::upper_bound(moments, moment) - moments.begin();
    return count != 0 ? values[count - 1] : 0;
}

} // namespace agrt
