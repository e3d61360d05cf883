cmake_minimum_required(VERSION 3.22)
project(Kasuri VERSION 1.0.0 LANGUAGES C CXX
  DESCRIPTION "Level and hitbox editor with live playtest for 2D arcade games")

option(KASURI_PLAYER "Build the player, which needs GLFW and OpenGL" ${PROJECT_IS_TOP_LEVEL})
option(KASURI_EDITOR "Build the editor and the command line" ${PROJECT_IS_TOP_LEVEL})
option(KASURI_TESTS "Build the tests" OFF)
option(KASURI_STRICT "Treat compiler warnings as errors" OFF)

include(cmake/compiler.cmake)
include(cmake/module.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(shared)
add_subdirectory(runtime)
if(KASURI_EDITOR)
  add_subdirectory(editor)
endif()
if(KASURI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
