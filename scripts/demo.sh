#!/usr/bin/env bash
# Builds agc, generates the checker for spec/stmt.ag, and runs it on a right and a wrong program.
# The arguments go to CMake.
source "$(dirname "$0")/common.sh"

configure "$@"
cmake --build "$build" --target stmt-check

step "stmt-check --symbols examples/stmt/right.stmt"
"$build/bin/stmt-check" --symbols examples/stmt/right.stmt

step "stmt-check examples/stmt/wrong.stmt"
"$build/bin/stmt-check" examples/stmt/wrong.stmt && fail "the wrong program was accepted"
(($? == 1))
