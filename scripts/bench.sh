#!/usr/bin/env bash
# Builds the checkers and times them beside the flex + bison baselines. The arguments go to bench/run.py; try --help.
source "$(dirname "$0")/common.sh"

install_packages flex bison libprotobuf-dev make protobuf-compiler python3 tcc time
configure -DCMAKE_BUILD_TYPE=Release
checkers=()
for spec in spec/*.ag; do
    [[ $spec == *.test.ag ]] || checkers+=("$(basename "$spec" .ag)-check")
done
cmake --build "$build" --target bench-library "${checkers[@]}"
python3 bench/run.py --build "$build" "$@"
