#!/usr/bin/env bash
# Holds the compiled checkers to the interpreter. Run scripts/test.sh first.
#   cases [SPEC...]             runs `agc test --compiled`; by default on all of tests/cases, at seconds for each
#   programs LANGUAGE FOLDER    compares what `agc run` and the shipped checker print for all files in the folder
source "$(dirname "$0")/common.sh"

agc=$build/bin/agc

test_cases() {
    (($#)) || set -- tests/cases/*.ag
    printf '%s\0' "$@" | CXXFLAGS="-O0 ${CXXFLAGS:-}" xargs -0 -t -n 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" "$agc" test --compiled
}

# Both streams and the status. A checker names itself in a message about a file that it cannot read.
printed_by() { { "$@" 2>&1 && echo 0 || echo $?; } | sed -E 's/^(agc|[a-z0-9]+-check): error: /error: /'; }

test_programs() {
    local language=$1 files format
    mapfile -d '' files < <(find "$2" -type f -print0 | sort -z)
    ((${#files[@]})) || fail "there are no files in $2"
    for format in text json; do
        local arguments=(--format "$format" --symbols --max-errors 0 -- "${files[@]}")
        diff --text <(printed_by "$build/bin/$language-check" "${arguments[@]}") \
            <(printed_by "$agc" run "spec/$language.ag" "${arguments[@]}") || fail "agc run differs from $language-check"
    done
    echo "$language: both print the same for ${#files[@]} files"
}

[[ ${1:-} == cases || (${1:-} == programs && $# == 3) ]] || fail "say 'cases [SPEC...]' or 'programs LANGUAGE FOLDER'"
"test_$1" "${@:2}"
