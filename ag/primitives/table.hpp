#pragma once

#include "ag/model/sort.hpp"
#include "ag/primitives/list.hpp"
#include "ag/primitives/thunk.hpp"

#include <span>
#include <string_view>

namespace ag {

/// How C++ sees a word. Lists, options and enums are `any`.
enum class SlotType { nothing, any, type, boolean, integer, text, scope, entry, node, span, number, table };

SlotType slotTypeOf(const Sort& sort);

struct PrimitiveTraits {
    bool isFunction = false;    ///< Specs call it by its name.
    std::string_view alias{};   ///< Or by this, which others may share if their parameters differ.
    bool mayFail = false;       ///< Ordinary arguments can make it report a `rule` error.
    bool onlyReadsText = false; ///< It keeps no text that it is given, so a token's need not be interned for it.
    bool grows = false;         ///< Its result can outgrow its arguments, and so pass a limit.
    bool makesVariable = false;
    bool infers = false;     ///< Its order among other unifications matters.
    bool usesFiles = false;  ///< Only a project can run it.
    bool makesLists = false; ///< Even if its result is none.
};

struct PrimitiveInfo : PrimitiveTraits {
    Primitive id{};
    std::string_view name{};

    // Its parameters start with these, in this order, if it has them.
    bool takesChecker = false;
    bool takesHere = false;
    bool takesSort = false; ///< That of its first `Any`, or else of its first argument.

    /// The others. sorts::open stands for agrt::Any, and is the same sort wherever it stands.
    std::vector<Sort> parameters{};
    bool takesSeveral = false; ///< The last parameter is all the arguments that are left.
    Sort result{};
    SlotType resultType = SlotType::nothing;
    Thunk thunk = nullptr;

    [[nodiscard]] std::string_view spelling() const { return alias.empty() ? name : alias; }
};

std::span<const PrimitiveInfo> allPrimitives();
const PrimitiveInfo& infoOf(Primitive primitive);
/// The first built-in function of that name, or null.
const PrimitiveInfo* findFunction(std::string_view name);

} // namespace ag
