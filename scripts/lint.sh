#!/usr/bin/env bash
# Checks the format and style of all our code. Run scripts/test.sh first: clang-tidy reads its unity build.
source "$(dirname "$0")/common.sh"

install_packages git clang-format-14 clang-tidy-16 flake8 mypy shellcheck

ours() { git ls-files -z --cached --others --exclude-standard -- "$@" ':!generated'; }

step clang-format
ours '*.cpp' '*.hpp' | xargs -0 clang-format-14 --dry-run -Werror

step "Includes that newer versions of fmt need"
! git grep --untracked -n 'fmt/core\.h' -- '*pp' || fail "include <fmt/format.h> instead"
for file in $(git grep --untracked -l 'fmt::join' -- '*pp'); do
    grep -q fmt/ranges.h "$file" || fail "$file: fmt::join needs <fmt/ranges.h>"
done

step "flake8, mypy and shellcheck"
ours '*.py' | xargs -0 -r flake8 --max-line-length 120
ours '*.py' | xargs -0 -r mypy --strict --cache-dir "$build/mypy"
ours '*.sh' .ci/run | xargs -0 shellcheck --external-sources --source-path SCRIPTDIR --source-path scripts

step clang-tidy
# Generated checkers are held to the compilers' warnings instead.
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" | grep -v /ag_generated/ | sort -u |
    xargs -d '\n' -n 1 -P "$CMAKE_BUILD_PARALLEL_LEVEL" clang-tidy-16 --quiet -p "$build" --config-file .clang-tidy \
        --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-unused-command-line-argument \
        --header-filter "^$PWD/(\./)?(ag|bench|examples|fuzz|src|tests)/"

step "clang-tidy on Nova, which is built only against an install"
"$build/bin/agc" gen examples/nova/nova.ag -o "$build/ag_generated/nova"
printf '%s\n' examples/nova/*.cpp | xargs -P "$CMAKE_BUILD_PARALLEL_LEVEL" -I FILE clang-tidy-16 --quiet --config-file .clang-tidy \
    --header-filter 'examples/nova/' FILE -- -std=c++20 -Wall -Wextra -Werror -I src -isystem "$build/ag_generated/nova"
