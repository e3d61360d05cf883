# Builds for the browser with the Emscripten that is on the PATH.
find_program(KASURI_EMCC emcc REQUIRED)
file(REAL_PATH "${KASURI_EMCC}" emcc)
get_filename_component(emcc_folder "${emcc}" DIRECTORY)
find_file(KASURI_EMSCRIPTEN_TOOLCHAIN Emscripten.cmake REQUIRED
  HINTS "${emcc_folder}" "${emcc_folder}/../share/emscripten"
  PATH_SUFFIXES cmake/Modules/Platform)
include("${KASURI_EMSCRIPTEN_TOOLCHAIN}")
