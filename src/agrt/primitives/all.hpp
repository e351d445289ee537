// All that a lowered program can call. Each is one function, with a row in ag/primitives/list.hpp.
//
// Parameters come in this order: the checker, `Here`, the sort of the first `Any`, and the rest. Each of the rest fits
// a word, but for a last `Several`. A function that is given the error value gives the error value, without a report.
#pragma once

#include <agrt/primitives/calls.hpp>
#include <agrt/primitives/collected.hpp>
#include <agrt/primitives/computed_names.hpp>
#include <agrt/primitives/files.hpp>
#include <agrt/primitives/frames.hpp>
#include <agrt/primitives/late_parts.hpp>
#include <agrt/primitives/lists.hpp>
#include <agrt/primitives/logic.hpp>
#include <agrt/primitives/names.hpp>
#include <agrt/primitives/nodes.hpp>
#include <agrt/primitives/numbers.hpp>
#include <agrt/primitives/reports.hpp>
#include <agrt/primitives/sets.hpp>
#include <agrt/primitives/text_pieces.hpp>
#include <agrt/primitives/texts.hpp>
#include <agrt/primitives/types.hpp>
