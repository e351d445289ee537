#include <agrt/primitives/late_parts.hpp>

#include <agrt/check/construct.hpp>

#include <algorithm>

namespace agrt::primitive {

namespace {

struct History {
    std::uint32_t completedAt;
    std::uint32_t lastMissedAt; ///< The start of the latest phrase that has read `none`.
};

} // namespace

Any latePart(Check& c, Here here, Type type, std::size_t index) {
    const Word value = c.types.part(type, index);
    // What belongs to no phrase, such as a `show`, sees all that is known.
    if (here.span().end == 0) return value;
    Word& word = c.types.historyOf(type, index);
    auto history = std::bit_cast<History>(word);
    if (value != noneWord)
        return history.completedAt <= here.span().end ||
                       c.scopes.areApart(history.completedAt - 1, here.span().begin) || c.types.isPredeclared(type)
                   ? value
                   : noneWord;
    history.lastMissedAt = std::max(history.lastMissedAt, here.span().begin);
    word = std::bit_cast<Word>(history);
    return value;
}

void completeType(Check& c, Here here, Type type, Text part, Any value) {
    type = c.types.resolve(type);
    const std::string name(c.texts.view(part));
    const auto parts = c.types.isNominal(type) ? c.language.types[constructorOf(type)].parts : std::span<FieldInfo>();
    const auto found = std::ranges::find(parts, name, &FieldInfo::name);
    if (found == parts.end() || !found->late) return void(c.reporter.lacksPart(type, name.c_str(), here.span()));
    const auto index = static_cast<std::size_t>(found - parts.begin());
    if (c.types.part(type, index) != noneWord)
        return c.reporter.ruleFailed(here.span(), "the part '" + name + "' of a type is completed twice");
    if (c.scopes.sharing != nullptr) c.scopes.sharing->changed(c.types.placeOf(type, nowhere));
    completePart(c, type, index, value.bits);
    const auto before = std::bit_cast<History>(
        std::exchange(c.types.historyOf(type, index), std::bit_cast<Word>(History{here.span().end, 0})));
    if (before.lastMissedAt >= here.span().end && here.span().end != 0 && !c.types.isPredeclared(type) &&
        !c.scopes.areApart(before.lastMissedAt, here.span().begin))
        c.reporter.error(here.span(), "cycle", "this completes a type too late: later text had to be checked first",
                         {before.lastMissedAt, before.lastMissedAt}, ("its '" + name + "' is needed here").c_str());
}

} // namespace agrt::primitive
