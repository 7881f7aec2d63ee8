# shellcheck shell=bash
# Set-up for the scripts beside this file. It leaves standard input and output alone.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

packages=(g++ cmake ninja-build libabsl-dev libbenchmark-dev libcli11-dev libdw-dev
  libgmock-dev libgtest-dev libhwy-dev libtomlplusplus-dev nlohmann-json3-dev)
# What `gate` and `bisect` run: to check out, to rebuild quickly, to relink, and to see what a side reads.
# shellcheck disable=SC2034 # The scripts that source this file use it.
gate_packages=(git ccache lld strace)

die() {
  echo "${0##*/}: $*" >&2
  exit 2
}

in_conda() { [ -f "${CONDA_PREFIX:-/nowhere}/include/hwy/highway.h" ]; }

# need PACKAGE...: installs the Debian packages that are missing, if there is apt.
need() {
  command -v apt-get >/dev/null || return 0
  local package missing=() sudo=()
  for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || die "run this as root first: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  echo "Installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq || echo "Could not update the package lists; trying anyway."
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
} </dev/null >&2

# build PRESET [TARGET...]: installs, configures and builds whatever is missing.
build() (
  cd "$root"
  mkdir -p build
  # Both ends of a pipe may be building.
  exec 9>"build/$1.lock"
  if command -v flock >/dev/null; then flock 9; fi
  in_conda || need "${packages[@]}"
  if [ ! -f "build/$1/build.ninja" ] && ! cmake --preset "$1"; then
    die "cannot configure. Install a C++20 compiler, CMake 3.25, Ninja, Google Benchmark," \
      "GoogleTest, Abseil, Highway, CLI11, elfutils, toml++ and nlohmann/json. conda-forge has them all:" \
      "micromamba create -f environment.yml && micromamba activate algorace"
  fi
  local targets=("${@:2}")
  cmake --build --preset "$1" --target "${targets[@]:-all}"
) </dev/null >&2

# Makes $work, a folder that goes when the script ends.
make_work_folder() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
}
