find_package(Catch2 REQUIRED)

kasuri_module(kasuri_test_support FOLDERS tests/support USES kasuri_replay Catch2::Catch2)
target_compile_definitions(kasuri_test_support PUBLIC CATCH_CONFIG_FAST_COMPILE)
set_source_files_properties(support/files.cpp PROPERTIES
  COMPILE_DEFINITIONS "KASURI_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
set(skipped_status 77)
set_source_files_properties(support/test_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS KASURI_SKIPPED=${skipped_status})
target_compile_options(kasuri_test_support PRIVATE -O0)

# Parsing these takes half the time that a test program takes to compile, so it is done once.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(kasuri_test_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp")
kasuri_compile_options(kasuri_test_headers)
target_compile_options(kasuri_test_headers PRIVATE -O0)
target_link_libraries(kasuri_test_headers PRIVATE kasuri_test_support)
target_precompile_headers(kasuri_test_headers PRIVATE <algorithm> <cmath> <filesystem> <fmt/core.h>
  <functional> <map> <set> [["runtime/replay/replay.hpp"]] [["shared/format/level_file.hpp"]]
  [["tests/support/catch.hpp"]])

# kasuri_tests(NAME FOLDERS folder... USES target... [OPTIONAL tag...])
#
# One test program, NAME_tests, of the sources in FOLDERS, which are relative to the caller. Tests
# are not optimised, since they take longer to compile than to run.
#
# Cases that need what a machine may lack are hidden behind a tag, as "[.avx2]". Each OPTIONAL tag is
# a test of its own, NAME_tag, so that ctest can report it as skipped and the rest as passed.
function(kasuri_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES;OPTIONAL")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name}_tests ${sources})
  kasuri_compile_options(${name}_tests)
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE kasuri_test_support ${arg_USES})
  target_precompile_headers(${name}_tests REUSE_FROM kasuri_test_headers)
  set_target_properties(${name}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_test(NAME ${name} COMMAND ${name}_tests)
  foreach(tag IN LISTS arg_OPTIONAL)
    add_test(NAME ${name}_${tag} COMMAND ${name}_tests "[${tag}]")
    set_tests_properties(${name}_${tag} PROPERTIES SKIP_RETURN_CODE ${skipped_status})
  endforeach()
endfunction()

# Runs the program NAME_tests a second time, with its jobs in slices as a browser has them.
function(kasuri_tests_without_threads name)
  add_test(NAME ${name}_without_threads COMMAND ${name}_tests)
  set_tests_properties(${name}_without_threads PROPERTIES ENVIRONMENT KASURI_THREADS=0)
endfunction()

# Every folder with a CMakeLists.txt, one or two levels down, is a test program.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt editor/*/CMakeLists.txt runtime/*/CMakeLists.txt
  bench/*/CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/embed/CMakeLists.txt$")  # A project of its own.
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
