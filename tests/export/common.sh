# shellcheck shell=bash disable=SC2034  # The variables are for the scripts that use this one.
# What the tests of real exports and installations share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
build=${KASURI_BUILD_FOLDER:-$root/build}
kasuri=$build/bin/kasuri
# The samples play by the newest rules, and the last by rules 1.
replays=("$root"/levels/replays/*.kreplay "$root"/tests/portable/*.kreplay
  "$root"/tests/released/1/rare-keys.kreplay)

# A game that shows a magenta target, until the ship is flown right, into it.
game=$root/tests/export/game/level.json
title=$(sed -n 's/^  "name": "\(.*\)",$/\1/p' "$game")

work=$(mktemp -d)
started=()
export XDG_CONFIG_HOME=$work/config XDG_DATA_HOME=$work/data XDG_STATE_HOME=$work/state
export XDG_CACHE_HOME=$work/cache ALSOFT_DRIVERS=null MESA_SHADER_CACHE_DISABLE=true LC_ALL=C.UTF-8

clean_up() {
  kill "${started[@]}" 2>/dev/null || true
  wait
  rm -rf --one-file-system "$work"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect WHAT COMMAND...
expect() {
  "${@:2}" || fail "$1"
  echo "ok: $1"
}

# eventually WHAT COMMAND...: tries for two minutes, which a loaded machine may need.
eventually() {
  local end=$((SECONDS + 120))
  until "${@:2}"; do
    ((SECONDS < end)) || fail "$1"
    sleep 0.2
  done
  echo "ok: $1"
}

# start_screen SIZE
start_screen() {
  Xvfb -displayfd 3 -noreset -screen 0 "$1x24" 3>"$work/display" 2>/dev/null &
  started+=($!)
  eventually "the X server starts" test -s "$work/display" >/dev/null
  DISPLAY=:$(<"$work/display")
  export DISPLAY
}

# find_window CLASS
find_window() {
  window=$(xdotool search --onlyvisible --class "$1" 2>/dev/null | head -n 1) && [[ -n $window ]]
}

# target_is shown|gone KEY: looks after a tap of the key.
target_is() {
  xdotool windowfocus "$window" keydown "$2" sleep 0.2 keyup "$2"
  local share
  share=$(import -silent -window "$window" png:- | convert - -fuzz 3% -fill black +opaque magenta \
    -fill white -opaque magenta -format '%[fx:floor(mean * 1000)]' info:)
  if [[ $1 == shown ]]; then ((share > 50)); else [[ $share == 0 ]]; fi
}

# play_test_game CLASS
play_test_game() {
  eventually "the game opens its window" find_window "$1"
  eventually "Enter starts the game, with its picture" target_is shown Return
  eventually "the ship flies right and takes the target" target_is gone Right
}

# needs_only_windows HEADERS: of a program, as objdump prints them.
needs_only_windows() {
  ! sed -n 's/.*DLL Name: //p' <<<"$1" |
    grep -v -i -x -E '(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|shell32|user32|winmm)\.dll'
}

stop_wine() {
  wineserver --kill || true
  wineserver --wait
}

# Its sound goes to $work/sound.raw, and \\server\share is $work.
start_wine() {
  export HOME=$work WINEPREFIX=$work/wine WINEDEBUG=-all
  export WINEDLLOVERRIDES='mscoree=;mshtml=;winemenubuilder.exe=;winepulse.drv='
  echo "pcm.!default { type file; slave.pcm null; file \"$work/sound.raw\" }" >"$work/.asoundrc"
  trap 'stop_wine; clean_up' EXIT
  wineboot --init 2>"$work/wineboot.log" || fail "wine starts: $(<"$work/wineboot.log")"

  # Wine keeps network shares as links, so this reaches no network.
  mkdir -p "$WINEPREFIX/dosdevices/unc/server"
  ln -s "$work" "$WINEPREFIX/dosdevices/unc/server/share"
}
