#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. The arguments go to CMake.
source "$(dirname "$0")/common.sh"

configure "$@"
cmake --build "$build"
ctest --test-dir "$build" --output-on-failure --no-tests=error
