#include "ag/lexer/dfa.hpp"
#include "ag/lexer/limits.hpp"

#include <agrt/text/utf8.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace ag::lexer {
namespace {

using Form = Nfa::Node::Form;

/// Twice an NFA node's index, plus one if it was reached through a characterEnd and so refuses continuation bytes.
using Place = int;
using Places = std::vector<Place>;

constexpr Place placeOf(int node, bool atCharacterEnd = false) { return 2 * node + atCharacterEnd; }
constexpr bool atCharacterEnd(Place place) { return place % 2 != 0; }

struct HashPlaces {
    std::size_t operator()(std::span<const Place> places) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(places.data()), places.size_bytes()});
    }
};

class SubsetBuilder {
public:
    explicit SubsetBuilder(const Nfa& nfa) : nfa_(nfa), seenAt_(2 * nfa.nodes.size()) {}

    Dfa build() {
        classifyBytes();
        stateFor({});
        for (const std::vector<int>& rules : nfa_.modes) {
            Places starts;
            for (const int rule : rules) starts.push_back(placeOf(nfa_.starts[rule]));
            dfa_.starts.push_back(stateFor(starts));
        }
        for (std::size_t state = 0; state < states_.size(); ++state) addTransitions(*states_[state]);
        return std::move(dfa_);
    }

private:
    [[nodiscard]] const Nfa::Node& nodeAt(Place place) const { return nfa_.nodes[place / 2]; }

    /// Bytes that no node tells apart share a class.
    void classifyBytes() {
        std::unordered_set<ByteSet> sets{byteRange(0x80, 0xBF)};
        for (const Nfa::Node& node : nfa_.nodes) sets.insert(node.bytes);
        for (const ByteSet& set : sets) {
            std::array<int, 512> refined;
            refined.fill(-1);
            samples_.clear();
            for (int byte = 0; byte < 256; ++byte) {
                int& byteClass = refined[2 * dfa_.byteClasses[byte] + set[byte]];
                if (byteClass < 0) {
                    byteClass = static_cast<int>(samples_.size());
                    samples_.push_back(byte);
                }
                dfa_.byteClasses[byte] = byteClass;
            }
        }
        dfa_.classCount = samples_.size();
    }

    const std::vector<int>& classesIn(const ByteSet& bytes) {
        const auto [entry, isNew] = classesIn_.try_emplace(bytes);
        for (std::size_t i = 0; isNew && i < samples_.size(); ++i)
            if (bytes[samples_[i]]) entry->second.push_back(static_cast<int>(i));
        return entry->second;
    }

    void addTransitions(const Places& state) {
        std::vector<Places> moves(dfa_.classCount);
        for (const Place place : state) {
            const std::vector<int>& classes = classesIn(nodeAt(place).bytes);
            spend(classes.size());
            for (const int byteClass : classes)
                if (!atCharacterEnd(place) || !agrt::continuesCharacter(static_cast<char>(samples_[byteClass])))
                    moves[byteClass].push_back(placeOf(nodeAt(place).next.front()));
        }
        for (const Places& moved : moves) dfa_.transitions.push_back(moved.empty() ? Dfa::dead : stateFor(moved));
    }

    int stateFor(const Places& moved) {
        if (const auto known = byMoved_.find(moved); known != byMoved_.end()) return known->second;
        const auto [entry, isNew] = byClosure_.try_emplace(closure(moved), static_cast<int>(states_.size()));
        if (isNew) addState(entry->first);
        return byMoved_[moved] = entry->second;
    }

    void addState(const Places& places) {
        states_.push_back(&places);
        if (states_.size() > maxLexerStates) refuse(fmt::format("{} states (maxLexerStates)", maxLexerStates));
        std::vector<int>& rules = dfa_.accepted.emplace_back();
        for (const Place place : places)
            if (nodeAt(place).form == Form::accept) rules.push_back(nodeAt(place).rule);
    }

    /// The byte and accept nodes that empty moves lead to.
    Places closure(Places pending) {
        Places result;
        while (!pending.empty()) {
            for (const Place stop : followToStops(std::exchange(pending, {}), result)) {
                const auto isEnded = [&](Place place) {
                    return place / 2 > stop / 2 && place / 2 <= nodeAt(stop).last;
                };
                spend(result.size());
                if (!atCharacterEnd(stop)) std::erase_if(result, isEnded);
                pending.push_back(placeOf(nodeAt(stop).next.front(), atCharacterEnd(stop)));
            }
        }
        std::ranges::sort(result);
        result.erase(std::unique(result.begin(), result.end()), result.end());
        const auto commits = [&](Place place) {
            return nodeAt(place).form == Form::accept && nfa_.commits[nodeAt(place).rule];
        };
        if (const auto found = std::ranges::find_if(result, commits); found != result.end())
            std::erase_if(result, [&, rule = nodeAt(*found).rule](Place place) { return nodeAt(place).rule != rule; });
        return result;
    }

    /// Adds the byte and accept nodes that it reaches to `result`, and gives the stops.
    Places followToStops(Places pending, Places& result) {
        Places stops;
        ++visit_;
        while (!pending.empty()) {
            const Place place = pending.back();
            pending.pop_back();
            spend(1);
            if (std::exchange(seenAt_[place], visit_) == visit_) continue;
            const Nfa::Node& node = nodeAt(place);
            if (node.form == Form::byte || node.form == Form::accept || node.form == Form::stop) {
                (node.form == Form::stop ? stops : result).push_back(place);
                continue;
            }
            for (const int next : node.next)
                pending.push_back(placeOf(next, atCharacterEnd(place) || node.form == Form::characterEnd));
        }
        return stops;
    }

    void spend(std::size_t steps) {
        steps_ += steps;
        if (steps_ > maxLexerSteps) refuse(fmt::format("{} steps to build (maxLexerSteps)", maxLexerSteps));
    }

    /// Blames the rule that would have needed the most states by itself.
    [[noreturn]] void refuse(const std::string& limit) const {
        std::vector<std::unordered_set<std::size_t>> ownStates(nfa_.starts.size());
        for (const Places* state : states_) {
            for (auto first = state->begin(); first != state->end();) {
                const int rule = nodeAt(*first).rule;
                const auto last =
                    std::partition_point(first, state->end(), [&](Place place) { return nodeAt(place).rule == rule; });
                ownStates[rule].insert(HashPlaces()({first, last}));
                first = last;
            }
        }
        const auto worst = std::ranges::max_element(ownStates, {}, [](const auto& states) { return states.size(); });
        throw TooLarge{static_cast<int>(worst - ownStates.begin()), "makes the lexer need more than " + limit};
    }

    const Nfa& nfa_;
    Dfa dfa_;
    std::vector<unsigned char> samples_; ///< A byte of each class.
    std::unordered_map<ByteSet, std::vector<int>> classesIn_;
    std::vector<const Places*> states_;
    std::unordered_map<Places, int, HashPlaces> byClosure_;
    std::unordered_map<Places, int, HashPlaces> byMoved_;
    std::vector<std::size_t> seenAt_;
    std::size_t visit_ = 0;
    std::size_t steps_ = 0;
};

} // namespace

Dfa determinize(const Nfa& nfa) { return SubsetBuilder(nfa).build(); }

} // namespace ag::lexer
