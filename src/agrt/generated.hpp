#pragma once

// All that the source of a generated checker needs.

#if defined(__GNUC__) && !defined(__clang__)
// Frames are left uninitialised for speed, and GCC cannot see that the schedule writes each slot before it is read.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

#include <agrt/eval/builtins.hpp>
#include <agrt/eval/places.hpp>
#include <agrt/parse/x3_choice.hpp>
#include <agrt/parse/x3_deferred.hpp>
#include <agrt/parse/x3_token.hpp>
