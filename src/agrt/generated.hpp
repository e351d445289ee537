#pragma once

// All that the source of a generated checker needs.

#if defined(__GNUC__) && !defined(__clang__)
// Frames are left uninitialised for speed, and GCC cannot see that the schedule writes each slot before it is read.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif

#include <agrt/parse/unproved_grammar.hpp>
#include <agrt/primitives/all.hpp>
#include <agrt/x3/choice.hpp>
#include <agrt/x3/classified.hpp>
#include <agrt/x3/deferred.hpp>
#include <agrt/x3/token.hpp>
