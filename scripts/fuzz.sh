#!/usr/bin/env bash
# fuzz.sh SECONDS [TARGET...] runs each fuzz target for that long under ASan and UBSan, and stops at a finding.
export BUILD_DIR=${BUILD_DIR:-build-sanitize}
source "$(dirname "$0")/common.sh"

[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || fail "usage: scripts/fuzz.sh SECONDS [spec|checker|import|scanner]..."
duration=$1
shift
(($#)) || set -- spec checker import scanner

configure_for_fuzzing
cmake --build "$build" --target ag-fuzz

for target; do
    step "Fuzzing: $target"
    mkdir -p "$build/corpus/$target"
    longest=2000
    [[ $target != spec ]] || longest=24000
    # With so many features, the entropic schedule would take two thirds of the time.
    "$build/bin/ag-fuzz" "--$target" "$build/corpus/$target" -max_total_time="$duration" -max_len=$longest \
        -entropic=0 -timeout=60 -rss_limit_mb=4096 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$build/$target-"
done
