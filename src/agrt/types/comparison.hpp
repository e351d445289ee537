#pragma once

#include <agrt/types/inference.hpp>

namespace agrt {

/// One walk over two values side by side, for `==` or for `unify`.
class Comparison {
public:
    enum class Variables { compare, bind };

    Comparison(Inference& inference, Variables variables);
    ~Comparison();

    Bool values(const SortInfo& sort, Word a, Word b);
    Bool types(Type a, Type b);

private:
    struct Pairs;

    Bool parts(Type a, Type b);
    Bool partsOnce(Type a, Type b);
    bool metBefore(Type a, Type b);

    Inference& inference_;
    Variables variables_;
    unsigned steps_ = 0;
    std::unique_ptr<Pairs> met_;
    std::size_t work_ = 0;
    std::size_t depth_ = 0;
    std::vector<std::pair<Word, Word>> assumed_;
};

} // namespace agrt
