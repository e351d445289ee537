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

Word InputHistory::valueOf(NodeId node, std::size_t global, bool out) const {
    if (!std::exchange(areExceptionsSorted_, true)) std::ranges::sort(exceptions_, {}, &Exception::node);
    const auto own = std::ranges::lower_bound(exceptions_, node, {}, &Exception::node);
    const Moment moment =
        own == exceptions_.end() || own->node != node
            ? static_cast<Moment>(std::ranges::upper_bound(nextAtChange_, node) - nextAtChange_.begin())
        : isChain(global) && !out ? own->entered
                                  : own->completed;
    const auto& [moments, values] = changes_[global];
    const auto count = std::ranges::upper_bound(moments, moment) - moments.begin();
    return count != 0 ? values[count - 1] : 0;
}

} // namespace agrt
