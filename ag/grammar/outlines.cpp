#include "ag/grammar/outlines.hpp"

#include "ag/grammar/graph.hpp"

#include <map>
#include <utility>

namespace ag::grammar {
namespace {

/// The sentences that do not start with the head, or those that do. A loop ranks a tail before it enters it, so the
/// latter are kept apart by the `prec` of the production that has the head.
struct Half {
    bool startsWithHead = false;
    int precedence = 0;
    friend auto operator<=>(const Half&, const Half&) = default;
};

class Outliner {
public:
    Outliner(const Spec& spec, const std::vector<int>& heads) : spec_(spec), heads_(heads) {}

    std::vector<Outline> run() {
        for (int index = 0; index < std::ssize(spec_.nonterminals); ++index) {
            Outline& outline = outlines_.emplace_back(Outline{spec_.nonterminals[index].name, index});
            for (int production : spec_.nonterminals[index].productions)
                outline.starts.push_back({production, spec_.productions[production].items});
        }
        for (int head = 0; head < std::ssize(heads_); ++head) {
            if (heads_[head] != head) continue;
            Set group(heads_.size());
            for (std::size_t member = 0; member < heads_.size(); ++member) group[member] = heads_[member] == head;
            makeLoop(head, group);
        }
        while (removeInnerCycle()) {
        }
        markAlternatives();
        return std::move(outlines_);
    }

private:
    /// The cycles that avoid a head are left, in the other nonterminals and in each of their halves.
    bool removeInnerCycle() {
        Graph corners(outlines_.size());
        for (std::size_t index = 0; index < outlines_.size(); ++index)
            if (heads_[outlines_[index].nonterminal] != absent)
                for (const Alternative& start : outlines_[index].starts)
                    addCorners({.parts = start.items}, corners[index]);
        const auto reaches = reachable(corners);
        int head = absent;
        for (int index = 0; index < std::ssize(outlines_); ++index)
            if (reaches[index][index] && (head == absent || outlines_[index].nonterminal < outlines_[head].nonterminal))
                head = index;
        if (head != absent) makeLoop(head, cycleMates(reaches, head));
        return head != absent;
    }

    static void addCorners(const Symbol& symbol, std::vector<int>& corners) {
        using enum Symbol::Form;
        if (symbol.form == nonterminal && symbol.nonterminal != absent) corners.push_back(symbol.nonterminal);
        if (symbol.form == sequence && !symbol.parts.empty()) addCorners(symbol.parts.front(), corners);
        if (symbol.form == choice || symbol.form == optional)
            for (const Symbol& part : symbol.parts) addCorners(part, corners);
    }

    void makeLoop(int head, const Set& group) {
        head_ = head;
        group_ = group;
        group_.resize(outlines_.size());
        halves_.clear();
        std::vector<Alternative> starts = halfOf(head, {});
        std::vector<Alternative> tails;
        for (int level = 0; level <= std::ssize(spec_.levels); ++level)
            std::ranges::move(halfOf(head, {true, level}), std::back_inserter(tails));
        std::ranges::stable_sort(tails, {}, &Alternative::production);
        outlines_[head].starts = std::move(starts);
        outlines_[head].tails = std::move(tails);
    }

    /// Also makes the outlines for that half of the others in the group.
    std::vector<Alternative> halfOf(int head, Half half) {
        for (bool grown = true; std::exchange(grown, false);) {
            for (int member : members(group_)) {
                if (member == head || halves_.contains({member, half}) || alternatives(member, half).empty()) continue;
                halves_[{member, half}] = int(outlines_.size());
                const Outline& whole = outlines_[member];
                outlines_.push_back({whole.name + (half.startsWithHead ? "_rest" : "_first"), whole.nonterminal,
                                     half.startsWithHead || whole.takesLeft});
                grown = true;
            }
        }
        for (const auto& [key, index] : halves_)
            if (key.second == half) outlines_[index].starts = alternatives(key.first, half);
        return alternatives(head, half);
    }

    std::vector<Alternative> alternatives(int outline, Half half) {
        std::vector<Alternative> result;
        for (const Alternative& start : outlines_[outline].starts) {
            Symbol whole{.parts = start.items};
            if (narrow(whole, spec_.productions[start.production], half))
                result.push_back({start.production, std::move(whole.parts), false, half.precedence});
        }
        return result;
    }

    /// Cuts a symbol down to one half of its sentences. False if that half has none.
    bool narrow(Symbol& symbol, const Production& production, Half half) {
        using enum Symbol::Form;
        if (symbol.form == nonterminal && symbol.nonterminal != absent && group_[symbol.nonterminal]) {
            const bool isHead = symbol.nonterminal == head_;
            const auto known = halves_.find({symbol.nonterminal, half});
            symbol.nonterminal = known == halves_.end() ? absent : known->second;
            return isHead ? half == Half{true, production.precedence} : known != halves_.end();
        }
        if (symbol.form == sequence && !symbol.parts.empty()) return narrow(symbol.parts.front(), production, half);
        if (symbol.form != choice && symbol.form != optional) return !half.startsWithHead;

        std::vector<Symbol> kept;
        for (Symbol& part : symbol.parts)
            if (narrow(part, production, half)) kept.push_back(std::move(part));
        symbol.parts = std::move(kept);
        const bool staysOptional = symbol.form == optional && !half.startsWithHead;
        if (symbol.parts.size() < (staysOptional ? 1 : 2)) symbol.form = sequence;
        return staysOptional || !symbol.parts.empty();
    }

    void markAlternatives() {
        std::vector<std::vector<Alternative*>> copies(spec_.productions.size());
        for (Outline& outline : outlines_)
            for (auto* list : {&outline.starts, &outline.tails})
                for (Alternative& alternative : *list) copies[alternative.production].push_back(&alternative);
        for (bool grew = true; std::exchange(grew, false);) {
            for (const auto& same : copies)
                for (Alternative* alternative : same) {
                    alternative->repeated = same.size() > 1;
                    if (!alternative->greedy && isGreedy(*alternative)) alternative->greedy = grew = true;
                }
        }
    }

    [[nodiscard]] bool isGreedy(const Alternative& alternative) const {
        std::vector<int> corners;
        addCorners({.parts = alternative.items}, corners);
        return spec_.productions[alternative.production].greedy || std::ranges::any_of(corners, [&](int corner) {
                   return outlines_[corner].takesLeft &&
                          std::ranges::any_of(outlines_[corner].starts, &Alternative::greedy);
               });
    }

    const Spec& spec_;
    const std::vector<int>& heads_;
    std::vector<Outline> outlines_;
    // The left recursion that is being removed.
    int head_ = absent;
    Set group_;
    std::map<std::pair<int, Half>, int> halves_;
};

} // namespace

std::vector<Outline> outlineRoutines(const Spec& spec, const std::vector<int>& heads) {
    return Outliner(spec, heads).run();
}

} // namespace ag::grammar
