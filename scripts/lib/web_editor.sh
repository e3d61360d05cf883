# shellcheck shell=bash disable=SC2154  # build.sh sets the variables.
# Building the editor for a browser. It needs a newer Emscripten than the web template does.

# Makes build/kasuri-editor.html, with the templates that have been built. Arguments go to CMake.
build_web_editor() (
  local folder=$build/web-editor version emscripten
  version=$(em++ -dumpversion 2>/dev/null) || version=0
  if ((${version%%.*} < 4)); then
    if ! emscripten=$(from_conda emscripten=4.0.9); then
      say "Or put Emscripten 4 or newer on the PATH: the editor for browsers needs it."
      return 1
    fi
    PATH=$emscripten/bin:$PATH
  fi

  # Flags that are meant for this machine's compiler would not suit this one. Each module is one
  # unit, which is much the quickest.
  unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
  [[ -f $folder/compile_commands.json ]] || rm -f "$folder/CMakeCache.txt"
  cached_cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING -Wno-deprecated \
    --toolchain "$root/cmake/toolchains/web.cmake" -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DKASURI_TEMPLATE="$build/share/kasuri/templates/web" \
    -DKASURI_WEB_EDITOR="$build/kasuri-editor.html" "$@" >&2 &&
    compile "$folder" web-editor
)
