#pragma once

#include "tests/rules/random_rules.hpp"

#include <deque>

namespace rules_test {

struct Node {
    int alternative = 0;
    Node* parent = nullptr;
    int occurrence = 0; ///< Which of its parent's alternative's children it is.
    std::vector<Node*> children{};
    std::size_t begin = 0;
    std::size_t end = 0;
    char name = 0;
    std::size_t nameAt = 0;
};

/// A program with its tree, which comes from making it and not from parsing it.
struct RandomProgram {
    explicit RandomProgram(unsigned seed);
    RandomProgram(const RandomProgram&) = delete;

    std::string text;
    std::deque<Node> nodes; ///< Each before its children.
};

} // namespace rules_test
