#include <agrt/driver/node_store.hpp>

#include <gtest/gtest.h>

namespace {

TEST(NodeStore, KeepsFieldsOnBothSidesOfWhatFitsInANode) {
    agrt::NodeStore nodes;
    while (nodes.size() < 1'000'000) nodes.add();
    agrt::NodeId parent = 200'000;
    for (const int around : {0, 31, 2047, 0x4000, 0xbfff, 0xffff})
        for (const int distance : {around - 1, around, around + 1, -around - 1, -around, 1 - around}) {
            if (distance == 0) continue;
            parent += 3;
            const agrt::NodeId first = parent + distance;
            const agrt::NodeId second = first + distance;
            const agrt::Span span{7, 7 + static_cast<std::uint32_t>(std::abs(distance))};
            EXPECT_EQ(nodes.lastChild(parent), 0);
            EXPECT_EQ(nodes.production(parent), agrt::NodeStore::incomplete);
            nodes.adopt(parent, first, -1);
            EXPECT_EQ(nodes.lastChild(parent), first);
            EXPECT_EQ(nodes.previous(first), 0);
            EXPECT_EQ(nodes.occurrence(first), -1);
            nodes.adopt(parent, second, std::abs(distance));
            nodes.complete(parent, 0, span, 5);
            EXPECT_EQ(nodes.lastChild(parent), second);
            EXPECT_EQ(nodes.previous(second), first);
            EXPECT_EQ(nodes.occurrence(second), std::abs(distance));
            EXPECT_EQ(nodes.span(parent), span);
        }
}

} // namespace
