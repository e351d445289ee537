#!/usr/bin/env bash
# fuzz.sh SECONDS [TARGET...] runs each fuzz target for that long under ASan and UBSan, and stops at a finding.
export BUILD_DIR=${BUILD_DIR:-build-sanitize}
source "$(dirname "$0")/common.sh"

[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || fail "usage: scripts/fuzz.sh SECONDS [spec|checker|import]..."
duration=$1
shift
(($#)) || set -- spec checker import

configure_with_clang -DAG_FUZZ=ON
cmake --build "$build" --target ag-fuzz

for target; do
    step "Fuzzing: $target"
    mkdir -p "$build/corpus/$target"
    "$build/bin/ag-fuzz" "--$target" "$build/corpus/$target" -max_total_time="$duration" -timeout=60 \
        -entropic_scale_per_exec_time=1 -print_final_stats=1 -artifact_prefix="$build/$target-"
done
