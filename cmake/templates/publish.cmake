# Puts PLAYER, built for SYSTEM, into FOLDER with all that an export needs beside it. SOURCES
# are the licences of the pinned libraries in it.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/notices.cmake")

file(REMOVE_RECURSE "${FOLDER}")
file(MAKE_DIRECTORY "${FOLDER}")
set(packages nlohmann-json3-dev libfmt-dev libexpected-dev libcli11-dev libstb-dev)
set(licences CC0-1.0 Apache-2.0)

if(SYSTEM STREQUAL "web")
  file(COPY "${CMAKE_CURRENT_LIST_DIR}/../../runtime/player/web/page.html" DESTINATION "${FOLDER}")
  list(APPEND packages emscripten)
elseif(SYSTEM STREQUAL "windows")
  list(APPEND packages python3-glad mingw-w64-common)
else()
  list(APPEND packages python3-glad)
  list(APPEND licences LGPL-2 LGPL-2.1)

  # The C and C++ libraries, X and GL are the system's: its graphics driver is built against them.
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PLAYER}" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|[a-z]*san)\\."
      "^lib(X|xcb|GL|EGL|OpenGL|wayland)")
  foreach(library IN LISTS libraries)
    get_filename_component(name "${library}" NAME)
    file(REAL_PATH "${library}" real)
    set(to "${FOLDER}/kasuri-libraries")
    if(NOT name MATCHES "^lib(glfw|openal|fmt|sndio)")
      string(APPEND to "/fallback")
    endif()
    file(MAKE_DIRECTORY "${to}")
    file(COPY_FILE "${real}" "${to}/${name}")

    get_filename_component(real_name "${real}" NAME)
    execute_process(COMMAND dpkg-query --search "*/${real_name}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" owner "${owner}")
    list(APPEND packages ${owner})
  endforeach()
endif()

write_notices("${FOLDER}/THIRD-PARTY-NOTICES.txt" "${CMAKE_CURRENT_LIST_DIR}/game-notices.txt"
  SOURCES ${SOURCES} PACKAGES ${packages} LICENCES ${licences})

# The player comes last, and in one step: with it there, the template is taken to be whole.
get_filename_component(name "${PLAYER}" NAME)
file(COPY_FILE "${PLAYER}" "${FOLDER}/${name}.new")
file(RENAME "${FOLDER}/${name}.new" "${FOLDER}/${name}")
