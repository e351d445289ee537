# shellcheck shell=bash
# Sourced by the other scripts, which then run at the top of the checkout.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build=${BUILD_DIR:-build}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL

has() { command -v "$1" >/dev/null; }

choose_generator() { if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi; }
choose_generator

run_apt() {
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

update_package_lists() {
    [[ -n ${lists_are_fresh:-} ]] || run_apt update
    lists_are_fresh=yes
}

# Installs those of the named Debian packages that are missing. Without apt, only names them.
install_packages() {
    local package missing=()
    if ! has apt-get; then
        echo "This needs what Debian calls: $*"
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    update_package_lists
    run_apt install --no-install-recommends "${missing[@]}"
}

# The system's usual Boost, unless that is too old, as in Debian 12.
boost_package() {
    local version
    version=$(LC_ALL=C apt-cache policy libboost-dev | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    if dpkg --compare-versions "$version" ge 1.81; then echo libboost-dev; else echo libboost1.81-dev; fi
}

# Configures the build with what is there or, if that will not do, with packages from apt. The arguments go to CMake.
configure() {
    local said command=(cmake -S . -B "$build" -DCMAKE_UNITY_BUILD=ON --log-level=WARNING "$@")
    if said=$("${command[@]}" 2>&1); then
        echo "$said"
        return
    fi
    if ! has apt-get; then
        has cmake || said="ag needs CMake 3.25, GCC 12 or Clang 16, and the libraries in environment.yml."
        echo "$said" >&2
        fail "install what is missing, and run this again; see docs/building.md"
    fi
    # A compiler or a generator that was not found would be remembered.
    [[ $said != *CMAKE_MAKE_PROGRAM* && $said != *CMAKE_CXX_COMPILER* ]] || command+=(--fresh)
    update_package_lists
    install_packages g++ cmake ninja-build "$(boost_package)" libcli11-dev libfmt-dev libutf8proc-dev libxxhash-dev \
        nlohmann-json3-dev libgtest-dev libgmock-dev
    [[ -f $build/CMakeCache.txt && ${command[-1]} != --fresh ]] || choose_generator
    "${command[@]}"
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
