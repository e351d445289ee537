// What a spec's `classify` declaration tells the runtime.
#pragma once

#include <agrt/values/token.hpp>

#include <span>

namespace agrt {

struct Classification {
    TokenKind plain = endOfFile; ///< The names that the scanner gives. endOfFile if the spec classifies none.
    /// By kind of token: if it is a mark, the kind that it gives to the names that are then declared.
    std::span<const TokenKind> classAfter{};
};

/// What a phrase does to the classes of names.
struct Roles {
    bool isScope = false;
    bool resumes = false;   ///< Its scope starts with the names of the first scope in the last phrase that declared.
    bool holdsMark = false; ///< A mark in it reaches no further, and none from outside reaches in.
    bool declares = false;  ///< At its end, its first name gets the class of the mark.
    bool isMark = false;    ///< It is one token, which may be a mark.

    friend bool operator==(Roles, Roles) = default;
};

} // namespace agrt
