# shellcheck shell=bash
# Sourced by the other scripts, which then run at the top of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build=${BUILD_DIR:-build}
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Installs what the build needs and configures it. The arguments go to CMake.
configure() {
    install_packages g++ cmake ninja-build libboost1.81-dev libcli11-dev libfmt-dev libutf8proc-dev \
        libxxhash-dev nlohmann-json3-dev libgtest-dev libgmock-dev
    cmake -S . -B "$build" -DCMAKE_UNITY_BUILD=ON --log-level=WARNING "$@"
}

# The same with Clang and its sanitizers.
configure_with_clang() {
    install_packages clang-16 libclang-rt-16-dev llvm-16
    configure -DCMAKE_CXX_COMPILER=clang++-16 "$@"
}

# ASan, UBSan and libFuzzer. Unoptimised code is too slow to fuzz, and more than -O1 is too slow to build.
configure_for_fuzzing() { configure_with_clang -DAG_FUZZ=ON -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O1; }

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

fail() {
    echo "error: $1" >&2
    exit 1
}
