# What a build for the web or for Windows needs in place of this machine's libraries.

# The header-only libraries are this machine's own. They are reached through a folder of links,
# which keeps the headers of its C library, in the same place, out of the build.
set(borrowed "${PROJECT_BINARY_DIR}/borrowed")
file(MAKE_DIRECTORY "${borrowed}")
foreach(header CLI/App.hpp fmt/core.h nlohmann/json.hpp tl/expected.hpp stb/stb_image.h)
  get_filename_component(library "${header}" DIRECTORY)
  find_path(KASURI_HOST_${library} "${header}" PATHS /usr/local/include /usr/include
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${KASURI_HOST_${library}}/${library}" "${borrowed}/${library}" SYMBOLIC)
endforeach()
set(KASURI_EXPECTED_INCLUDE "${borrowed}")
set(KASURI_STB_INCLUDE "${borrowed}")

add_library(CLI11::CLI11 INTERFACE IMPORTED)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

add_library(kasuri_system INTERFACE)
if(EMSCRIPTEN)
  # A game's page has to stay small. web_editor.cmake has the editor's options.
  if(NOT KASURI_EDITOR)
    # Left to itself, Debian's Emscripten inlines nothing under -Oz, even where -O2 follows.
    add_compile_options(-Oz -sINLINING_LIMIT=0)
    target_link_options(kasuri_system INTERFACE -Os -fexceptions)
  endif()
  # AppWindow has members that only the desktop uses.
  target_compile_options(kasuri_system INTERFACE -Wno-unused-private-field)
  target_link_options(kasuri_system INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
else()
  kasuri_source(glfw)
  foreach(part BUILD_EXAMPLES BUILD_TESTS BUILD_DOCS INSTALL)
    set(GLFW_${part} OFF CACHE BOOL "")
  endforeach()
  add_subdirectory("${glfw_source}" glfw EXCLUDE_FROM_ALL)
  set_target_properties(glfw PROPERTIES UNITY_BUILD OFF)
  target_include_directories(kasuri_system SYSTEM INTERFACE "${glfw_source}/include")
  target_link_libraries(kasuri_system INTERFACE glfw imm32 winmm)

  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>")
endif()
