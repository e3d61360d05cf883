# shellcheck shell=bash
# The Debian packages that each job needs, and how they are installed.
# "a|b" means either, since some names differ between releases. "a?" is left out where the release
# does not have it, and the tests that need it are skipped.

declare -A package_sets=(
  [programs]="g++ cmake ninja-build ccache pkgconf|pkg-config libglfw3-dev libx11-dev libgl1
    libgl1-mesa-dri python3-glad nlohmann-json3-dev libfmt-dev libexpected-dev libcli11-dev
    libstb-dev libzip-dev zlib1g-dev libzstd-dev libopenal-dev libharfbuzz-dev
    fonts-inter fonts-vlgothic fonts-wqy-microhei fonts-font-awesome"
  [web]="emscripten"
  [windows]="g++-mingw-w64-x86-64-posix"
  [windows_editor]="lld llvm nsis"
  [deb]="dpkg-dev file"
  [bench]="tiled"
  [bench_web]="nodejs"
  [bench_windows]="wine wine64"
  [tests]="libcatch2-dev|catch2 xvfb xauth xdotool imagemagick tiled? libbox2d-dev?
    libbulletml-dev? noiz2sa-data? rrootage-data? parsec47-data? lbreakout2-data?"
  [ci]="git clang-19 clang-format-19 libclang-rt-19-dev llvm-19 shellcheck
    python3-jsonschema chromium nodejs wine wine64 unzip file dpkg-dev desktop-file-utils man-db
    libegl1 node-ws libbox2d-dev love luajit lua5.1 lua5.4 g++-aarch64-linux-gnu qemu-user"
  [firefox]="firefox-esr"
)

say() {
  printf '%s\n' "$*" >&2
}

is_debian() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null && [[ -f /etc/debian_version ]]
}

# Runs a command as root. Started from the editor there is no terminal for sudo to ask in, so the
# desktop asks instead.
as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null && { [[ -t 2 ]] || sudo -n true 2>/dev/null; }; then
    sudo "$@"
  elif [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] && command -v pkexec >/dev/null; then
    pkexec "$@"
  else
    say "error: this needs root, and sudo is missing or has no terminal to ask for a password in."
    return 1
  fi
}

is_offered() {
  [[ -n $(apt-cache madison "$1" 2>/dev/null) ]]
}

# Prints the name to install for each of the packages that is missing.
missing_packages() {
  local installed wanted names name
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' |
    sed -n 's/^installed //p')

  for wanted in "$@"; do
    IFS='|' read -r -a names <<<"${wanted%\?}"
    for name in "${names[@]}"; do
      [[ $'\n'$installed$'\n' == *$'\n'"$name"$'\n'* ]] && continue 2
    done
    if [[ $wanted == *[\|?]* ]]; then
      for name in "${names[@]}"; do
        is_offered "$name" && echo "$name" && continue 2
      done
    fi
    [[ $wanted == *\? ]] || echo "${names[0]}"
  done
}

# install_packages PACKAGE...
install_packages() {
  local names
  [[ -n $(missing_packages "$@") ]] || return 0

  say "Some packages are missing, so apt's lists are updated first."
  # One broken source that has nothing to do with Kasuri should not stop the rest.
  as_root apt-get update -qq >&2 || true
  mapfile -t names < <(missing_packages "$@")
  say "Installing: ${names[*]}"

  # Cancel in the editor sends TERM, and must not leave a package half installed.
  if ! as_root env --ignore-signal=TERM DEBIAN_FRONTEND=noninteractive apt-get install -y -q \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "${names[@]}" >&2; then
    say "error: could not install the packages. Run this as root, and then try again:"
    say "  apt-get update && apt-get install ${names[*]}"
    return 1
  fi
}

# need SET...: installs what is missing from these sets. On other systems it lists them instead.
need() {
  local set packages=() names
  for set in "$@"; do
    read -r -d '' -a names <<<"${package_sets[$set]}" || true
    packages+=("${names[@]}")
  done

  if is_debian; then
    install_packages "${packages[@]}"
  else
    say "This is not Debian or Ubuntu, so nothing is installed for you. You need your system's"
    say "equivalents of these Debian packages (docs/installing.md says what each is for):"
    printf '%s\n' "${packages[*]}" | fold -s -w 96 | sed 's/^/  /' >&2
  fi
}

# from_conda NAME=VERSION...: for programs that Debian has too old, or not at all. It installs them
# from conda-forge into the user's cache, once, and prints the folder whose bin/ holds them.
from_conda() {
  local name=$*
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/kasuri/programs/${name//[= ]/-}

  if [[ ! -f $folder/.whole ]]; then
    if ! command -v micromamba >/dev/null; then
      say "error: this needs $*, which micromamba installs from conda-forge."
      say "Put micromamba on the PATH, and try again."
      return 1
    fi
    say "Installing: $*"
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels -c conda-forge "$@" >&2 ||
      return 1
    touch "$folder/.whole"
  fi
  printf '%s\n' "$folder"
}
