# Included into the Clang build, for the target `headers`. It shows that each header stands alone: it
# leans neither on its includer nor on a module above it.

# kasuri_header_check(NAME MODULE HEADERS file... OPTIONS option...): a run of the compiler over these
# headers, with the include path of MODULE.
function(kasuri_header_check name module)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;OPTIONS")
  list(TRANSFORM arg_HEADERS REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN arg_HEADERS "" text)
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/headers/${name}.cpp" CONTENT "${text}")

  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/headers/${name}.cpp")
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_STANDARD 20 CXX_EXTENSIONS OFF
    CXX_COMPILER_LAUNCHER "" EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${name} PRIVATE -w ${arg_OPTIONS})
  target_compile_definitions(${name} PRIVATE "$<TARGET_PROPERTY:${module},COMPILE_DEFINITIONS>")
  target_include_directories(${name} PRIVATE "$<TARGET_PROPERTY:${module},INCLUDE_DIRECTORIES>")
  add_dependencies(${name} kasuri_glad)
  add_dependencies(headers ${name})
endfunction()

function(kasuri_add_header_checks)
  add_custom_target(headers)
  set(all "")
  set(libraries "")

  # All that a module's headers include is on its own include path.
  file(GLOB modules RELATIVE "${PROJECT_BINARY_DIR}/modules" "${PROJECT_BINARY_DIR}/modules/*")
  foreach(module IN LISTS modules)
    set(links "${PROJECT_BINARY_DIR}/modules/${module}")
    file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${links}" "${links}/*.hpp")
    if(TARGET ${module} AND files)
      kasuri_header_check(${module}_headers ${module} HEADERS ${files} OPTIONS -E)
      list(APPEND all ${files})
    endif()
  endforeach()

  # Each header is made a module in Clang's sense, and then sees only what it includes, although one
  # run parses them all. The libraries' headers come first, for all to see.
  list(FILTER all EXCLUDE REGEX "^tests/")
  set(map "")
  foreach(file IN LISTS all)
    string(MAKE_C_IDENTIFIER "${file}" name)
    string(APPEND map "  module ${name} { header \"${PROJECT_SOURCE_DIR}/${file}\" export * }\n")
    file(STRINGS "${PROJECT_SOURCE_DIR}/${file}" found REGEX "^#include <([a-z_]+|tl/.*|imgui\\.h)>")
    list(APPEND libraries ${found})
  endforeach()
  list(REMOVE_DUPLICATES libraries)
  list(JOIN libraries "\n" libraries)

  set(folder "${PROJECT_BINARY_DIR}/headers")
  file(WRITE "${folder}/map" "module kasuri {\n${map}}\n")
  file(WRITE "${folder}/libraries.hpp" "${libraries}\n")
  kasuri_header_check(all_headers kasuri_ui HEADERS ${all} OPTIONS -fsyntax-only -ferror-limit=0
    "-I${PROJECT_SOURCE_DIR}" "SHELL:-include \"${folder}/libraries.hpp\""
    "SHELL:-Xclang -fmodules-local-submodule-visibility" -fmodule-name=kasuri
    "-fmodule-map-file=${folder}/map")
endfunction()

cmake_language(DEFER CALL kasuri_add_header_checks)
