# Included into the Clang build, for the target `headers`. It parses each header alone, with only the
# include path of its own module, so a header cannot lean on a module above it or on its includer.

function(kasuri_add_header_checks)
  set(common "${PROJECT_SOURCE_DIR}/.ci/common_headers.hpp")
  set(parsed "${PROJECT_BINARY_DIR}/common_headers.pch")
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
  add_custom_command(OUTPUT "${parsed}" DEPENDS "${common}"
    COMMAND "${CMAKE_CXX_COMPILER}" ${flags} -std=c++20 -fpch-instantiate-templates -x c++-header
      "${common}" -o "${parsed}")
  add_custom_target(common_headers DEPENDS "${parsed}")

  add_custom_target(headers)
  file(GLOB modules RELATIVE "${PROJECT_BINARY_DIR}/modules" "${PROJECT_BINARY_DIR}/modules/*")
  foreach(module IN LISTS modules)
    file(GLOB_RECURSE files FOLLOW_SYMLINKS "${PROJECT_BINARY_DIR}/modules/${module}/*.hpp")
    if(NOT TARGET ${module} OR NOT files)
      continue()
    endif()

    set(check ${module}_headers)
    add_library(${check} OBJECT EXCLUDE_FROM_ALL ${files})
    set_source_files_properties(${files} PROPERTIES LANGUAGE CXX)
    set_target_properties(${check} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 20 CXX_EXTENSIONS OFF
      CXX_COMPILER_LAUNCHER "" EXPORT_COMPILE_COMMANDS OFF)
    target_compile_options(${check} PRIVATE -fsyntax-only -w -include-pch "${parsed}")
    target_compile_definitions(${check} PRIVATE "$<TARGET_PROPERTY:${module},COMPILE_DEFINITIONS>")
    target_include_directories(${check} PRIVATE "$<TARGET_PROPERTY:${module},INCLUDE_DIRECTORIES>")
    add_dependencies(${check} kasuri_glad common_headers)
    add_dependencies(headers ${check})
  endforeach()
endfunction()

cmake_language(DEFER CALL kasuri_add_header_checks)
