# shellcheck shell=bash
# What the scripts share. The working folder is left alone, so that a user's relative paths hold.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
build=${KASURI_BUILD_FOLDER:-$root/build}

# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# Prints the comment at the top of the running script when it is asked for.
answer_help() {
  if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    exit 0
  fi
}

# CMake, with ccache in front of the compilers of any build that it sets up, the templates' too.
# Its depend mode spares each unit a second run of the preprocessor.
cached_cmake() {
  local launcher
  launcher=$(command -v ccache) || true
  CCACHE_DEPEND=1 CMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER-${launcher##*/}} \
    CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-${launcher##*/}} cmake "$@"
}

# configure [NAME=VALUE...]: sets up build/ with these CMake options, unless it has them already.
configure() {
  local cache=$build/CMakeCache.txt option arguments=()

  # CMake refuses a build folder that was made for a checkout in another place.
  if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
    say "The checkout has moved, so build/ is set up again."
    rm -rf "$cache" "$build/CMakeFiles" "$build/players"
  fi

  if [[ ! -f $cache ]] && command -v ninja >/dev/null; then arguments+=(-G Ninja); fi
  for option in "$@"; do
    grep -qsx "${option%%=*}:[A-Z]*=${option#*=}" "$cache" || arguments+=("-D$option")
  done
  if [[ ${#arguments[@]} -gt 0 || ! -f $cache || ! -f $build/compile_commands.json ]]; then
    cached_cmake -S "$root" -B "$build" --log-level=WARNING "${arguments[@]}" >&2
  fi
}

# compile FOLDER [TARGET...]
compile() {
  local folder=$1
  shift
  cached_cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "${@:-all}" >&2
}
