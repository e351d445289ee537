#include <agrt/driver/mentions.hpp>

#include <agrt/values/records.hpp>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace agrt {

namespace {

// The last declaration of a symbol stands for it, since that knows most.
void joinRedeclarations(std::span<Mention> mentions, const Language& language) {
    std::unordered_map<Word, Word> lastOf;
    for (auto each = mentions.rbegin(); each != mentions.rend(); ++each) {
        if (!each->declares()) continue;
        const Entry entry = each->entry();
        if (!language.namespaces[recordOf(entry).space].redeclared) continue;
        const EntryRecord* const previous = previousDeclaration(recordOf(entry));
        if (previous == nullptr) continue;
        const auto later = lastOf.find(entry.bits);
        lastOf.emplace(wordFor(previous), later != lastOf.end() ? later->second : entry.bits);
    }
    if (lastOf.empty()) return;
    for (Mention& mention : mentions)
        if (const auto last = lastOf.find(mention.entry().bits); last != lastOf.end())
            mention.word = last->second + (mention.declares() ? 1 : 0);
}

bool precedes(Mention a, Mention b) {
    if (a.span.begin != b.span.begin) return a.span.begin < b.span.begin;
    const auto key = [](Mention mention) {
        const EntryRecord& entry = recordOf(mention.entry());
        return std::tuple(entry.span.begin, entry.space, !mention.declares());
    };
    return key(a) < key(b);
}

/// A stable sort that leaves alone what is in order, as nearly all is. The library's takes as long as the check.
void sortMentions(Mention* first, Mention* last) {
    constexpr std::ptrdiff_t maxForInsertion = 64;
    if (last - first <= maxForInsertion) {
        for (Mention* next = first; next != last; ++next)
            for (Mention* at = next; at != first && precedes(*at, at[-1]); --at) std::swap(*at, at[-1]);
        return;
    }
    Mention* const middle = first + (last - first) / 2;
    sortMentions(first, middle);
    sortMentions(middle, last);
    if (!precedes(*middle, middle[-1])) return;
    std::inplace_merge(std::upper_bound(first, middle, *middle, precedes), middle,
                       std::lower_bound(middle, last, middle[-1], precedes), precedes);
}

} // namespace

void putInOrder(LargeVector<Mention>& mentions, const Language& language) {
    if (std::ranges::any_of(language.namespaces, &NamespaceInfo::redeclared)) joinRedeclarations(mentions, language);
    sortMentions(mentions.data(), mentions.data() + mentions.size());
    const auto repeats = std::ranges::unique(
        mentions, [](Mention a, Mention b) { return a.span == b.span && a.entry().bits == b.entry().bits; });
    mentions.erase(repeats.begin(), repeats.end());
}

} // namespace agrt
