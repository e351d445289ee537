#include "ag/grammar/outlines.hpp"

#include <map>

namespace ag::plan {
namespace {

/// The sentences that do not start with the head, and those that do.
enum class Half { first, rest };

class Outliner {
public:
    Outliner(const Spec& spec, const std::vector<int>& heads) : spec_(spec), heads_(heads) {}

    std::vector<Outline> run() {
        outlines_.resize(spec_.nonterminals.size());
        for (int index = 0; index < std::ssize(spec_.nonterminals); ++index) {
            Outline outline{spec_.nonterminals[index].name, index};
            if (heads_[index] == index) {
                outline.starts = alternatives(index, Half::first);
                outline.tails = alternatives(index, Half::rest);
            } else {
                for (int production : spec_.nonterminals[index].productions)
                    outline.starts.push_back({production, spec_.productions[production].items});
            }
            outlines_[index] = std::move(outline);
        }
        markRepeated();
        return std::move(outlines_);
    }

private:
    std::vector<Alternative> alternatives(int nonterminal, Half half) {
        std::vector<Alternative> result;
        for (int production : spec_.nonterminals[nonterminal].productions) {
            Symbol whole{.parts = spec_.productions[production].items};
            if (narrow(whole, heads_[nonterminal], half)) result.push_back({production, std::move(whole.parts)});
        }
        return result;
    }

    /// Cuts a symbol down to one half of its sentences. False if that half has none.
    bool narrow(Symbol& symbol, int head, Half half) {
        using enum Symbol::Form;
        if (symbol.form == nonterminal && heads_[symbol.nonterminal] == head) {
            const bool isHead = symbol.nonterminal == head;
            symbol.nonterminal = isHead ? absent : routineFor(symbol.nonterminal, half);
            return isHead ? half == Half::rest : symbol.nonterminal != absent;
        }
        if (symbol.form == sequence && !symbol.parts.empty()) return narrow(symbol.parts.front(), head, half);
        if (symbol.form != choice && symbol.form != optional) return half == Half::first;

        std::vector<Symbol> kept;
        for (Symbol& part : symbol.parts)
            if (narrow(part, head, half)) kept.push_back(std::move(part));
        symbol.parts = std::move(kept);
        const bool staysOptional = symbol.form == optional && half == Half::first;
        if (symbol.parts.size() < (staysOptional ? 1 : 2)) symbol.form = sequence;
        return staysOptional || !symbol.parts.empty();
    }

    int routineFor(int nonterminal, Half half) {
        if (const auto known = halves_.find({nonterminal, half}); known != halves_.end()) return known->second;
        Outline outline{spec_.nonterminals[nonterminal].name + (half == Half::first ? "_first" : "_rest"), nonterminal,
                        half == Half::rest, alternatives(nonterminal, half)};
        const int index = outline.starts.empty() ? absent : int(outlines_.size());
        if (index != absent) outlines_.push_back(std::move(outline));
        return halves_[{nonterminal, half}] = index;
    }

    void markRepeated() {
        std::vector<std::vector<Alternative*>> copies(spec_.productions.size());
        for (Outline& outline : outlines_)
            for (auto* list : {&outline.starts, &outline.tails})
                for (Alternative& alternative : *list) copies[alternative.production].push_back(&alternative);
        for (const auto& same : copies)
            for (Alternative* alternative : same) alternative->repeated = same.size() > 1;
    }

    const Spec& spec_;
    const std::vector<int>& heads_;
    std::vector<Outline> outlines_;
    std::map<std::pair<int, Half>, int> halves_;
};

} // namespace

std::vector<Outline> outlineRoutines(const Spec& spec, const std::vector<int>& heads) {
    return Outliner(spec, heads).run();
}

} // namespace ag::plan
