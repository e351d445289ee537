#pragma once

#include "tests/src/x3/fixture.hpp"

namespace agrt {

/// Pair : 'a' 'b', which logs 'P' and gives its level as its one attribute.
struct PairId : RuleId<TestChecker, RuleTraits{.index = 0, .nodeWords = 2, .ranked = true}> {};
inline constexpr x3::rule<PairId, NodeRef> pairRule{"Pair"};
inline constexpr auto endPair = [](TestChecker& c, TestFrame& frame) {
    c.log += 'P';
    frame.self.words()[1] = c.input.level;
};
inline constexpr auto pairRule_def = framed(t<'a'> >> t<'b'>[act<endPair>]);
BOOST_SPIRIT_DEFINE(pairRule)

inline constexpr auto logNode = [](TestChecker& c, auto&, NodeRef node) {
    c.log += std::to_string(node.span().begin) + '-' + std::to_string(node.span().end);
};

} // namespace agrt
