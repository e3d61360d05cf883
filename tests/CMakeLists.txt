find_package(Catch2 REQUIRED)

kasuri_module(kasuri_test_support FOLDERS tests/support USES kasuri_sim Catch2::Catch2)
target_compile_definitions(kasuri_test_support PUBLIC CATCH_CONFIG_FAST_COMPILE)
set_source_files_properties(support/files.cpp PROPERTIES
  COMPILE_DEFINITIONS "KASURI_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
set_source_files_properties(support/test_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(kasuri_test_support PRIVATE -O0)

# kasuri_tests(NAME FOLDERS folder... USES target...)
#
# One test program, NAME_tests, of the sources in FOLDERS, which are relative to the caller. Tests
# are not optimised, since they take longer to compile than to run.
function(kasuri_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES")
  list(TRANSFORM arg_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_executable(${name}_tests ${sources})
  kasuri_compile_options(${name}_tests)
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE kasuri_test_support ${arg_USES})
  set_target_properties(${name}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

# Every folder with a CMakeLists.txt, one or two levels down, is a test program.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt editor/*/CMakeLists.txt runtime/*/CMakeLists.txt
  bench/*/CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "/embed/CMakeLists.txt$")  # A project of its own.
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
