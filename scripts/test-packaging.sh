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

# expect_regeneration INPUT... -- COMMAND...: runs a build command after an edit to each input.
expect_regeneration() {
    local inputs=() input
    while [[ $1 != -- ]]; do inputs+=("$1") && shift; done
    shift
    quietly "$@"
    ! grep -E 'Generating|Building|Linking| gen ' "$work/log" || fail "a second build did something"
    for input in "${inputs[@]}"; do
        touch "$input"
        quietly "$@"
        grep -qE 'Generating the checker sums| gen ' "$work/log" || fail "a change to $input regenerated nothing"
        ! grep -E 'Building|Linking' "$work/log" || fail "the same text was compiled again"
        quietly "$@"
        ! grep -E 'Generating| gen ' "$work/log" || fail "a change to $input regenerates for ever"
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
edited=("$project/sums.ag" "$project/shared tokens.ag" "$prefix/bin/agc")
for generator in Ninja "Unix Makefiles"; do
    build_project "$generator" -G "$generator" -DCMAKE_PREFIX_PATH="$prefix"
    expect_regeneration "${edited[@]}" -- cmake --build "$generator" --target sums
done
diff -r -x '*.d' Ninja/ag_generated "Unix Makefiles/ag_generated"
quietly cmake -S "$checkout/examples/embed" -B embed -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build embed
quietly ctest --test-dir embed --output-on-failure
quietly "$prefix/bin/agc" build "$project/sums.ag" -o "built checker"
expect_rejection "./built checker"
CXXFLAGS=-O0 quietly "$prefix/bin/agc" test "$project/sums.ag" --compiled

step "Nova, whose evaluator must keep up with its spec"
cp -r "$checkout/examples/nova" "nova sources"
quietly cmake -S "nova sources" -B nova -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build nova --target nova-run
quietly ctest --test-dir nova --output-on-failure --no-tests=error --tests-regex '^(run/|nova\.coverage)'
# Only this file is built again, as the checker takes far longer.
evaluator=(cmake --build nova --target CMakeFiles/nova-run.dir/evaluator.cpp.o)
echo "E |= @nothing '(' ')' { E.type = unit; } ;" >>"nova sources/nova.ag"
! "${evaluator[@]}" >"$work/log" 2>&1 || fail "the evaluator compiles without a handler for a new alternative"
grep -q 'visit has no handler for E_nothing' "$work/log" || { cat "$work/log" && fail "the error is another one"; }
sed -i '/operator()(tree::E_null)/a Value operator()(tree::E_nothing) const { return {}; }' "nova sources/evaluator.cpp"
quietly "${evaluator[@]}"

step "The links in the installed docs"
# shellcheck disable=SC2016
for page in "$prefix"/share/doc/ag/{,docs/}*.md; do
    while read -r link; do
        [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link, which is not installed"
    done < <(sed -E '/^```/,/^```/d; s/`[^`]*`//g' "$page" | grep -oP '\]\(\K[^)#:]+(?=[)#])')
done

step "Two configurations in one folder"
quietly cmake -S "$project" -B multi -G "Ninja Multi-Config" -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build multi --config Debug --target sums-check
quietly ctest --test-dir multi -C Debug --output-on-failure --no-tests=error --tests-regex '^(sums/|accepts)'
quietly cmake -S "$checkout" -B multi-ag -G "Ninja Multi-Config" -DAG_BUILD_TESTS=OFF
for configuration in Debug Release; do
    grep -q "^build $configuration/bin/agc:" "multi-ag/CMakeFiles/impl-$configuration.ninja" ||
        fail "$configuration has no agc of its own"
done

step "Make and pkg-config"
make=(env PKG_CONFIG_PATH="$prefix/lib/pkgconfig" make -C "$project" -f "$checkout/Makefile.gen" SPEC=sums.ag CXXFLAGS=)
quietly "${make[@]}" sums-check
expect_rejection "$project/sums-check"
expect_regeneration "${edited[@]}" -- "${make[@]}"
diff -r -x '*.d' Ninja/ag_generated/sums "$project/generated"

step "An import under a path that a depfile cannot spell"
odd="$work/o'brien & co/a=b*\"c\""
mkdir -p "$odd" depfile
cp "$project"/*.ag "$odd"
export AGC=$prefix/bin/agc SPEC=$odd/sums.ag
# shellcheck disable=SC2016
generate='"$$AGC" gen "$$SPEC" -o . --depfile sums.d'
printf 'sums.cpp:\n\t%s\n-include sums.d\n' "$generate" >depfile/Makefile
printf 'rule gen\n command = %s\n depfile = sums.d\nbuild sums.cpp sums.hpp sums_main.cpp: gen\n' "$generate" >depfile/build.ninja
for tool in make ninja; do
    quietly "$tool" -C depfile
    expect_regeneration "$odd/shared tokens.ag" -- "$tool" -C depfile
done
unset AGC SPEC

step "The .deb"
quietly cpack --config "$build/CPackConfig.cmake" -B deb
dpkg-deb --field deb/ag_*.deb Depends
dpkg-deb --extract deb/ag_*.deb unpacked
use_agc "$work/unpacked/usr"

step "FetchContent from a git URL"
cp -r "$checkout/examples/embed" "$project/embed"
# Not a unity build, which is neither the default nor able to show a missing #include.
build_project fetched -DAG_GIT_URL="file://$checkout" -DAG_INSTALL=ON
[[ $(ls fetched/_deps/ag-build/bin) == agc ]] || fail "FetchContent built more than agc"
! grep -E -- ' -(W|O|f).*/sums(_main)?\.cpp' fetched/compile_commands.json || fail "ag forced flags on its user"

step "An install whose checkout is gone"
quietly cmake --install fetched --prefix "$work/orphan"
rm -rf fetched
use_agc "$work/orphan"
