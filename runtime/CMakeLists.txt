kasuri_module(kasuri_stage FOLDERS runtime/stage USES kasuri_check)
kasuri_module(kasuri_sim FOLDERS runtime/sim SEALED USES kasuri_stage)
# It makes the same loops as kernels.cpp, under another attribute. On Windows, GCC does not align the
# stack for AVX (its bug 54412), so the assembler is asked for moves that need no alignment.
set_source_files_properties(sim/broad/kernels_avx2.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set_source_files_properties(sim/broad/kernels_avx2.cpp PROPERTIES
    COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()
kasuri_module(kasuri_replay FOLDERS runtime/replay runtime/api USES kasuri_sim)
target_include_directories(kasuri_replay PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_definitions(kasuri_replay PRIVATE KASURI_VERSION="${PROJECT_VERSION}")

if(NOT KASURI_PLAYER AND NOT KASURI_EDITOR)
  return()
endif()

# Showing and sounding a level, with no GL.
find_path(KASURI_STB_INCLUDE stb/stb_image.h REQUIRED)
add_library(kasuri_stb INTERFACE)
target_include_directories(kasuri_stb SYSTEM INTERFACE "${KASURI_STB_INCLUDE}")

kasuri_module(kasuri_resources FOLDERS runtime/resources USES kasuri_format
  PRIVATELY $<$<PLATFORM_ID:Windows>:winmm>)
kasuri_source(miniaudio)
kasuri_module(kasuri_media FOLDERS runtime/media USES kasuri_format
  PRIVATELY kasuri_stb kasuri_pinned_headers)
target_compile_definitions(kasuri_media PRIVATE MA_NO_DEVICE_IO MA_NO_ENCODING MA_NO_ENGINE
  MA_NO_GENERATION MA_NO_NODE_GRAPH MA_NO_RESOURCE_MANAGER MA_NO_RUNTIME_LINKING MA_NO_THREADING)
# The decoders let the arithmetic of a damaged file overflow, which only garbles its output.
# stb copies an empty chunk of a PNG to a null pointer.
set_source_files_properties(media/sound_file.cpp media/stb.cpp PROPERTIES
  COMPILE_OPTIONS "-w;-fno-sanitize=signed-integer-overflow,shift,float-cast-overflow,nonnull-attribute"
  SKIP_UNITY_BUILD_INCLUSION ON)
kasuri_module(kasuri_scene FOLDERS runtime/scene USES kasuri_replay kasuri_media kasuri_resources
  PRIVATELY kasuri_stb)
kasuri_module(kasuri_game FOLDERS runtime/game USES kasuri_scene)

# A build tree has the layout of an installation, so that programs find their files in one way.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/kasuri")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/levels" "${PROJECT_BINARY_DIR}/share/kasuri/levels" SYMBOLIC)

# A cross build brings its own kasuri_system: GLFW, and the library that sound goes out through.
if(NOT TARGET kasuri_system)
  find_package(glfw3 3.3 REQUIRED)
  find_package(OpenAL REQUIRED)
  add_library(kasuri_system INTERFACE)
  target_link_libraries(kasuri_system INTERFACE glfw "${OPENAL_LIBRARY}" ${CMAKE_DL_LIBS})
endif()

kasuri_module(kasuri_platform FOLDERS runtime/platform USES kasuri_media kasuri_system)
# Xlib's macros, such as None and Status, must not reach other files.
set_source_files_properties(platform/input_method_linux.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(NOT EMSCRIPTEN)
  find_program(KASURI_GLAD glad REQUIRED)
  set(glad "${PROJECT_BINARY_DIR}/glad")
  add_custom_command(OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
    COMMAND "${KASURI_GLAD}" --quiet --reproducible --api gl:core=3.3 --extensions=
      --out-path "${glad}" c
    COMMENT "Generating the GL loader" VERBATIM)
  add_library(kasuri_glad STATIC "${glad}/src/gl.c")
  target_include_directories(kasuri_glad SYSTEM PUBLIC "${glad}/include")
  target_link_libraries(kasuri_platform PUBLIC kasuri_glad)
endif()

if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 REQUIRED)
endif()
kasuri_module(kasuri_player FOLDERS runtime/player USES kasuri_game kasuri_platform
  PRIVATELY CLI11::CLI11)
# CLI11 throws its errors. On the web, code that can catch is larger and slower, so only this does.
set_source_files_properties(player/arguments.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)
# The editor hosts the player's screens, and must not get its window with them.
set_source_files_properties(player/program.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(kasuri_player PRIVATE KASURI_VERSION="${PROJECT_VERSION}")

if(KASURI_PLAYER AND NOT CMAKE_CROSSCOMPILING)
  add_executable(kasuri-player player/main.cpp)
  kasuri_compile_options(kasuri-player)
  target_link_libraries(kasuri-player PRIVATE kasuri_player)
endif()
