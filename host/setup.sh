# shellcheck shell=bash
# Installing and building, for ./run and the scripts of tests/ and .ci/.

# Each is a Debian package, then a program or a header that shows it is there.
BUILD_NEEDS=(
  g++:c++ cmake:cmake ninja-build:ninja pkgconf:pkg-config
  libboost-dev:boost/dll.hpp libboost-locale-dev:boost/locale.hpp
  libfmt-dev:fmt/core.h libcli11-dev:CLI/CLI.hpp nlohmann-json3-dev:nlohmann/json.hpp
  libtomlplusplus-dev:toml++/toml.h libhwy-dev:hwy/highway.h
  libeigen3-dev:eigen3/Eigen/Core
  libseccomp-dev:seccomp.h libarchive-dev:archive.h nettle-dev:nettle/sha2.h
  libsqlitecpp-dev:SQLiteCpp/SQLiteCpp.h
  libjsoncpp-dev:json/json.h # For building Botzone's bots.
)

# Grading a class needs these. The build does not, so they only come along with other packages.
CLASS_NEEDS=(bubblewrap:bwrap python3:python3)

# Older versions than these fail to build, or have never been tried.
declare -A OLDEST_VERSIONS=(
  [g++]=12 [cmake]=3.21 [libboost-dev]=1.74 [libfmt-dev]=9 [libcli11-dev]=2.1
  [libtomlplusplus-dev]=3.3 [libhwy-dev]=1.0 [libeigen3-dev]=3.4
)

# shellcheck disable=SC2034 # For the sanitizers and the fuzzers.
CLANG_NEEDS=(clang-19:clang++-19 libclang-rt-19-dev:sanitizer/asan_interface.h)
# shellcheck disable=SC2034 # For the Windows build, and for linting its files.
MINGW_NEEDS=(g++-mingw-w64-x86-64-posix:x86_64-w64-mingw32-g++-posix)

is_present() {
  local package=${1%%:*} sign=${1#*:}
  if [[ $sign != */* && $sign != *.h ]]; then
    command -v "$sign" >/dev/null
  elif command -v apt-get >/dev/null; then
    # Boost's headers all come in one package, so a header does not show that its library is there.
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]]
  else
    c++ -E -x c++ - <<<"#if !__has_include(<$sign>)"$'\n#error\n#endif' >/dev/null 2>&1
  fi
}

# Fails, and says why, if apt has no recent enough version of one of these needs.
check_versions() {
  local need package oldest offered faults=()
  for need in "$@"; do
    package=${need%%:*}
    oldest=${OLDEST_VERSIONS[$package]:-}
    [[ -n $oldest ]] || continue
    # A program on PATH may be newer than apt's, but the libraries are always apt's.
    if [[ $package != *-dev ]] && is_present "$need"; then continue; fi
    # Debian puts numbers of its own around a version, as in 4:12.2.0-3.
    offered=$(LC_ALL=C apt-cache policy "$package" | sed -nE 's/^ *Candidate: ([0-9]+:)?([0-9.]+).*/\2/p')
    dpkg --compare-versions "$offered" ge "$oldest" ||
      faults+=("$package: $oldest or later is needed, and apt offers ${offered:-none}")
  done
  ((${#faults[@]})) || return 0
  printf '%s\n' "error: this system's packages are too old or missing, so nothing was installed." \
    "${faults[@]/#/  }" \
    "Use Debian 12, Ubuntu 24.04 or a later release, or take the compiler and libraries from" \
    "conda-forge, as docs/install.md shows under \"On an older system\"." \
    "If you have such a release, check that apt-get update works, and on Ubuntu enable universe." >&2
  return 1
}

# Arguments are as in BUILD_NEEDS.
install_missing() {
  local need missing=() as_root=()
  for need in "$@"; do is_present "$need" || missing+=("${need%%:*}"); done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-env}" >/dev/null; then
    echo "error: these packages are missing (by their Debian names): ${missing[*]}" >&2
    echo "Install them with your package manager, then run this again." >&2
    return 1
  fi
  for need in "${CLASS_NEEDS[@]}"; do is_present "$need" || missing+=("${need%%:*}"); done
  echo "Asking apt for: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 || true # One stale source must not stop the rest.
  check_versions "$@" || return
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "${missing[@]}" >&2
}

# install_from_conda_forge PREFIX FILE_IN_IT PACKAGE..., for the checks' few needs that Debian lacks.
install_from_conda_forge() {
  local prefix=$PWD/$1 file=$2
  shift 2
  [[ ! -e $prefix/$file ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "error: $prefix/$file is missing. Put it there, or micromamba on PATH to fetch it." >&2
    return 1
  fi
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# Puts it on PATH, from build/emscripten.
use_emscripten() {
  install_from_conda_forge build/emscripten bin/emcc emscripten=4.0.9
  export PATH=$PWD/build/emscripten/bin:$PATH CONDA_PREFIX=$PWD/build/emscripten
}

# build ROOT TARGET [CMAKE_FLAG...]. Silent if nothing is stale.
build() (
  local checkout=$1 target=$2 folder=$1/build generator=()
  shift 2
  mkdir -p "$folder"
  exec 9>"$folder/.lock"
  flock 9 # Several may start at once, as when a match names ./run as an engine.

  if (($# == 0)) && [[ -f $folder/build.ninja ]] &&
    [[ $(ninja -C "$folder" -n "$target" 2>/dev/null) == *"no work to do"* ]]; then
    return 0
  fi
  install_missing "${BUILD_NEEDS[@]}"
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  if (($# > 0)) || [[ ! -f $folder/build.ninja && ! -f $folder/Makefile ]]; then
    cmake -S "$checkout" -B "$folder" "${generator[@]}" --log-level=WARNING "$@"
  fi
  cmake --build "$folder" --target "$target" --parallel "$(nproc)"
)
