#!/usr/bin/env bash
# Runs all tests under ASan and UBSan, in the build that fuzz.sh uses, and those of threads and projects under TSan.
export BUILD_DIR=${BUILD_DIR:-build-sanitize}
source "$(dirname "$0")/common.sh"

# A finding must not pass for the status 1 that a test expects of a program with errors.
export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1

step "ASan and UBSan"
configure_for_fuzzing
cmake --build "$build"
# The checkers that agc compiles in the tests link the sanitized runtime.
CXXFLAGS=-fsanitize=address,undefined ctest --test-dir "$build" --output-on-failure --no-tests=error

step TSan
build=$build-threads
configure_with_clang -DCMAKE_BUILD_TYPE=Dev -DCMAKE_CXX_FLAGS="-fsanitize=thread -gline-tables-only"
cmake --build "$build" --target test_src_api test_src_cli test_ag_project
ctest --test-dir "$build" --output-on-failure --no-tests=error --tests-regex '^test_(src_api|src_cli|ag_project)$'
