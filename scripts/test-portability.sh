#!/usr/bin/env bash
# Runs the tests with other toolchains, each in a build folder of its own:
#   clang    Clang 16
#   boost    conda-forge's newest Boost headers; needs micromamba
#   arm      a cross build of a checker for AArch64, run under QEMU; needs a finished scripts/test.sh
source "$(dirname "$0")/common.sh"

test_clang() {
    install_packages clang-16
    BUILD_DIR=build-clang scripts/test.sh -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
}

test_boost() {
    local prefix=$PWD/build-boost/conda
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge libboost-headers
    grep 'define BOOST_LIB_VERSION' "$prefix/include/boost/version.hpp"
    BUILD_DIR=build-boost scripts/test.sh -DBoost_NO_BOOST_CMAKE=ON -DBoost_NO_WARN_NEW_VERSIONS=ON \
        -DBoost_INCLUDE_DIR="$prefix/include"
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

(($#)) || set -- clang boost arm
for toolchain; do
    [[ $toolchain =~ ^(clang|boost|arm)$ ]] || fail "unknown toolchain '$toolchain'; choose clang, boost or arm"
    step "$toolchain"
    "test_$toolchain"
done
