#include "ag/lower/nodes.hpp"

#include <agrt/values/node_ref.hpp>

#include <algorithm>
#include <utility>

namespace ag::lower {

namespace {

/// Something that nodes hold, and the nonterminals whose nodes do.
struct Claim {
    Member member;
    MemberId* id;
    std::set<int> families{};
};

/// The left operand and the result of a left-recursive alternative are the same node, so the nonterminals of one cycle
/// are laid out as one family.
class NodePlanner {
public:
    NodePlanner(const Spec& spec, const schedule::Schedule& schedule) : spec_(spec), facts_(schedule.facts) {
        layout_.outputs.resize(spec.attributes.size());
        layout_.chainsIn.resize(spec.attributes.size());
        for (std::size_t i = 0; const Attribute& attribute : spec.attributes) {
            const SlotType type = slotTypeOf(attribute.sort);
            claims_.push_back({{{attribute.name + (attribute.isChain() ? " out" : ""), type}}, &layout_.outputs[i]});
            claims_.push_back({{{attribute.name + " in", type}}, &layout_.chainsIn[i++]});
        }
        claims_.push_back({{{"previous frame", SlotType::node}}, &layout_.previous});
    }

    NodeLayout run(Numbered<Member>& members) {
        layout_.span = members.add({{"span", SlotType::span, 0, agrt::NodeRef::spanWord}});
        layout_.tokenEntry = members.add({{"declared entry", SlotType::entry, 0, agrt::NodeRef::entryWord}});
        layout_.frame = members.add({{"frame", SlotType::node, 0, agrt::NodeRef::frameWord}});
        for (const Production& production : spec_.productions) claimFor(production);
        for (int i = 0; i < std::ssize(spec_.nonterminals); ++i) {
            std::vector<int>& kept = layout_.keptChainsIn.emplace_back();
            for (int attribute = 0; attribute < std::ssize(spec_.attributes); ++attribute)
                if (chainIn(attribute).families.contains(familyOf(i))) kept.push_back(attribute);
        }

        std::ranges::stable_sort(claims_, std::greater(), [](const Claim& claim) { return claim.families.size(); });
        for (Claim& claim : claims_)
            if (!claim.families.empty()) *claim.id = members.add(place(claim));
        for (int i = 0; i < std::ssize(spec_.nonterminals); ++i) {
            const std::set<int>& taken = taken_[familyOf(i)];
            const int least = facts_.nonterminals[i].framed ? agrt::NodeRef::frameWord : agrt::NodeRef::spanWord;
            layout_.words.push_back(1 + std::max(least, taken.empty() ? 0 : *taken.rbegin()));
        }
        return std::move(layout_);
    }

private:
    [[nodiscard]] int familyOf(int nonterminal) const { return facts_.nonterminals[nonterminal].family; }
    Claim& output(int attribute) { return claims_[2 * std::size_t(attribute)]; }
    Claim& chainIn(int attribute) { return claims_[2 * std::size_t(attribute) + 1]; }

    void claimFor(const Production& production) {
        const schedule::NonterminalFacts& own = facts_.nonterminals[production.nonterminal];
        for (const int attribute : spec_.nonterminals[production.nonterminal].attributes)
            output(attribute).families.insert(own.family);
        for (const int chain : own.chains) output(chain).families.insert(own.family);
        if (own.framed && !own.chains.empty()) claims_.back().families.insert(own.family);
        if (own.framed) return;
        forEachTermOf(production, [&](const Term& term) {
            if (term.op == Term::Op::inherited && spec_.attributes[term.index].isChain())
                chainIn(term.index).families.insert(own.family);
        });
    }

    /// In the first word that is free in all its families.
    Member place(const Claim& claim) {
        Member member = claim.member;
        member.offset = 1;
        while (std::ranges::any_of(claim.families, [&](int family) { return taken_[family].contains(member.offset); }))
            ++member.offset;
        for (const int family : claim.families) taken_[family].insert(member.offset);
        return member;
    }

    const Spec& spec_;
    const schedule::Facts& facts_;
    NodeLayout layout_;
    std::vector<Claim> claims_;
    std::map<int, std::set<int>> taken_;
};

/// Whether no rule could tell that the child's node and the production's own are one.
bool canShareNode(const Spec& spec, const schedule::Schedule& schedule, int index, const NodeLayout& layout,
                  const Numbered<Member>& members) {
    const Production& production = spec.productions[index];
    if (production.items.size() != 1 || production.items[0].form != Symbol::Form::nonterminal) return false;
    const schedule::NonterminalFacts& own = schedule.facts.nonterminals[production.nonterminal];
    const schedule::NonterminalFacts& child = schedule.facts.nonterminals[production.items[0].nonterminal];
    const schedule::Timetable& table = schedule.productions[index];
    if (table.deferred || own.framed || child.framed || own.family == child.family ||
        !layout.keptChainsIn[production.nonterminal].empty())
        return false;

    const auto setsOwnWord = [&](const Rule& rule) {
        return rule.form == Rule::Form::output && !spec.attributes[rule.target].isChain();
    };
    const auto isSetTooEarly = [&](const schedule::Step& step) {
        return step.kind == schedule::Step::Kind::rule && setsOwnWord(production.rules[step.index]);
    };
    const auto overwritesChild = [&](const Rule& rule) {
        const Term& term = rule.term;
        const bool isCopy =
            term.op == Term::Op::attribute && term.index == rule.target && term.operands[0].op == Term::Op::occurrence;
        return setsOwnWord(rule) && !isCopy &&
               std::ranges::any_of(schedule.facts.attributesRead[index][0], [&](int read) {
                   return layout.outputs[read] &&
                          members[layout.outputs[read]].offset == members[layout.outputs[rule.target]].offset;
               });
    };
    return std::ranges::none_of(table.hooks[0], isSetTooEarly) &&
           std::ranges::none_of(production.rules, overwritesChild);
}

void shareNodes(const Spec& spec, const schedule::Schedule& schedule, const grammar::Plan& plan, NodeLayout& layout,
                const Numbered<Member>& members) {
    const auto childOf = [&](int index) { return spec.productions[index].items[0].nonterminal; };
    const auto lacksRoom = [&](int index) {
        return layout.words[spec.productions[index].nonterminal] < layout.words[childOf(index)];
    };
    // Deferred nodes stay in memory, so they must not grow.
    const bool mayGrow = !schedule.defersAnything();
    for (int i = 0; i < std::ssize(spec.productions); ++i)
        if (canShareNode(spec, schedule, i, layout, members) && (mayGrow || !lacksRoom(i)))
            layout.sharedWithChild.insert(i);
    for (const grammar::Frame& frame : plan.frames)
        for (const int production : frame.productions)
            if (frame.productions.size() > 1) layout.sharedWithChild.erase(production);

    const auto& facts = schedule.facts.nonterminals;
    for (bool hasGrown = true; std::exchange(hasGrown, false);) {
        for (const int index : layout.sharedWithChild) {
            if (!lacksRoom(index)) continue;
            hasGrown = true;
            for (std::size_t each = 0; each < facts.size(); ++each)
                if (facts[each].family == facts[spec.productions[index].nonterminal].family)
                    layout.words[each] = layout.words[childOf(index)];
        }
    }
}

} // namespace

NodeLayout layOutNodes(const Spec& spec, const schedule::Schedule& schedule, const grammar::Plan& plan,
                       Numbered<Member>& members) {
    NodeLayout layout = NodePlanner(spec, schedule).run(members);
    shareNodes(spec, schedule, plan, layout, members);
    return layout;
}

} // namespace ag::lower
