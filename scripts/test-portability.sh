#!/usr/bin/env bash
# Runs the tests with other toolchains, each in a build folder of its own:
#   clang    Clang 16
#   newest   conda-forge's newest GCC, Clang, CMake, Boost and fmt, with warnings as errors; needs micromamba
#   arm      a cross build of a checker for AArch64, run under QEMU; needs a finished scripts/test.sh
source "$(dirname "$0")/common.sh"

test_clang() {
    install_packages clang-16
    BUILD_DIR=build-clang scripts/test.sh -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
}

test_newest() {
    local prefix=$PWD/build-conda compiler
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
        --file environment.yml clangxx
    micromamba list --prefix "$prefix" | grep -E ' (gxx|clangxx|cmake|libboost-devel|fmt) '
    for compiler in g++ clang++; do
        BUILD_DIR=build-newest-$compiler micromamba run --prefix "$prefix" scripts/test.sh -Werror=author \
            -DCMAKE_CXX_COMPILER="$prefix/bin/$compiler" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
        # The tests' unity build would hide an #include that only a newer standard library needs.
        micromamba run --prefix "$prefix" cmake -S . -B "build-newest-$compiler/separate" -G Ninja -Werror=author \
            -DCMAKE_CXX_COMPILER="$prefix/bin/$compiler" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCMAKE_BUILD_TYPE=Dev
        micromamba run --prefix "$prefix" cmake --build "build-newest-$compiler/separate" --target agc
    done
}

test_arm() {
    install_packages g++-aarch64-linux-gnu qemu-user
    cmake -S tests/packaging/project -B build-arm -DFETCHCONTENT_SOURCE_DIR_AG="$PWD" -DAG_GIT_URL="$PWD" \
        -DAG_EXECUTABLE="$(realpath "$build/bin/agc")" -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
        -DCMAKE_CROSSCOMPILING_EMULATOR='qemu-aarch64;-L;/usr/aarch64-linux-gnu'
    cmake --build build-arm
    ctest --test-dir build-arm --output-on-failure --no-tests=error
}

(($#)) || set -- clang newest arm
for toolchain; do
    [[ $toolchain =~ ^(clang|newest|arm)$ ]] || fail "unknown toolchain '$toolchain'; choose clang, newest or arm"
    step "$toolchain"
    "test_$toolchain"
done
