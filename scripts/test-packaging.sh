#!/usr/bin/env bash
# Uses ag as other projects do, outside the checkout and under paths with spaces. Run scripts/test.sh first.
# The check of FetchContent takes the last commit.
source "$(dirname "$0")/common.sh"

install_packages git make pkgconf dpkg-dev file
checkout=$PWD
build=$(realpath "$build")
work=$(mktemp -d -t 'ag packaging.XXXXXX')
trap 'rm -rf "$work"' EXIT
cd "$work"
project="$work/my project"
cp -r "$checkout/tests/packaging/project" "$project"

# Shows what a command printed only if it fails.
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" && fail "failed: $*"; }; }

# Runs a build command after each kind of edit.
expect_regeneration() {
    local agc=$1 input
    shift
    quietly "$@"
    ! grep -E 'Generating|Building|Linking| gen ' "$work/log" || fail "a second build did something"
    for input in "$project/sums.ag" "$project/shared tokens.ag" "$agc"; do
        touch "$input"
        quietly "$@"
        grep -qE 'Generating the checker sums| gen ' "$work/log" || fail "a change to $input regenerated nothing"
    done
}

build_project() {
    local folder=$1
    shift
    quietly cmake -S "$project" -B "$folder" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    quietly cmake --build "$folder"
    quietly ctest --test-dir "$folder" --output-on-failure --no-tests=error
}

expect_rejection() {
    ! "$@" "$project/wrong.sums" 2>"$work/log" || fail "$* accepted a wrong program"
    grep -q 'cannot add bool' "$work/log" || { cat "$work/log" && fail "$* gave the wrong message"; }
}

use_agc() {
    local prefix=$1
    expect_rejection "$prefix/bin/agc" run "$project/sums.ag"
    quietly "$prefix/bin/agc" test "$prefix/share/doc/ag/spec/stmt.ag"
}

step "A moved install"
quietly cmake --install "$build" --prefix "$work/first place"
mv "first place" "moved ag"
prefix="$work/moved ag"
for generator in Ninja "Unix Makefiles"; do
    build_project "$generator" -G "$generator" -DCMAKE_PREFIX_PATH="$prefix"
    expect_regeneration "$prefix/bin/agc" cmake --build "$generator" --target sums
done
diff -r -x '*.d' Ninja/ag_generated "Unix Makefiles/ag_generated"
quietly cmake -S "$checkout/examples/embed" -B embed -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build embed
quietly ctest --test-dir embed --output-on-failure
quietly "$prefix/bin/agc" build "$project/sums.ag" -o "built checker"
expect_rejection "./built checker"
CXXFLAGS=-O0 quietly "$prefix/bin/agc" test "$project/sums.ag" --compiled

step "Make and pkg-config"
make=(env PKG_CONFIG_PATH="$prefix/lib/pkgconfig" make -C "$project" -f "$checkout/Makefile.gen" SPEC=sums.ag CXXFLAGS=)
quietly "${make[@]}" sums-check
expect_rejection "$project/sums-check"
expect_regeneration "$prefix/bin/agc" "${make[@]}"
diff -r -x '*.d' Ninja/ag_generated/sums "$project/generated"

step "The .deb"
quietly cpack --config "$build/CPackConfig.cmake" -B deb
dpkg-deb --field deb/ag_*.deb Depends
dpkg-deb --extract deb/ag_*.deb unpacked
use_agc "$work/unpacked/usr"

step "FetchContent from a git URL"
cp -r "$checkout/examples/embed" "$project/embed"
build_project fetched -DAG_GIT_URL="file://$checkout" -DAG_INSTALL=ON -DCMAKE_UNITY_BUILD=ON
[[ $(ls fetched/_deps/ag-build/bin) == agc ]] || fail "FetchContent built more than agc"
! grep -E -- ' -(W|O|f).*/sums(_main)?\.cpp' fetched/compile_commands.json || fail "ag forced flags on its user"

step "An install whose checkout is gone"
quietly cmake --install fetched --prefix "$work/orphan"
rm -rf fetched
use_agc "$work/orphan"
