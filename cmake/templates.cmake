# The player templates that exports are made from, in share/kasuri/templates.
#
# The one for Linux is part of every build. The other two are the targets web-template and
# windows-template, which build this project again with a cross compiler, and with KASURI_TEMPLATE
# set to the folder that the result goes to.

set(player "${PROJECT_SOURCE_DIR}/runtime/player")
set(templates "${PROJECT_BINARY_DIR}/share/kasuri/templates")

# kasuri_template(SYSTEM FOLDER SOURCE...): the program kasuri-template, published in FOLDER.
function(kasuri_template system folder)
  add_executable(kasuri-template "${player}/${system}/main.cpp" ${ARGN})
  kasuri_compile_options(kasuri-template)
  target_link_libraries(kasuri-template PRIVATE kasuri_player)
  set_target_properties(kasuri-template PROPERTIES
    OUTPUT_NAME player RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/template")

  set(publish "${PROJECT_SOURCE_DIR}/cmake/templates/publish.cmake")
  set(published "${folder}/player${CMAKE_EXECUTABLE_SUFFIX}")
  file(GLOB parts "${PROJECT_SOURCE_DIR}/cmake/templates/*" "${player}/${system}/*.html")
  kasuri_source_licences(licences fast_float glfw miniaudio musl pugixml utfcpp)
  add_custom_command(OUTPUT "${published}"
    COMMAND "${CMAKE_COMMAND}" -DSYSTEM=${system} "-DFOLDER=${folder}"
      "-DPLAYER=$<TARGET_FILE:kasuri-template>" "-DSOURCES=${licences}" -P "${publish}"
    DEPENDS kasuri-template ${parts}
    COMMENT "Gathering the ${system} template" VERBATIM)
  add_custom_target(${system}-template ALL DEPENDS "${published}")
endfunction()

if(EMSCRIPTEN)
  kasuri_template(web "${KASURI_TEMPLATE}")
  target_link_options(kasuri-template PRIVATE -sSINGLE_FILE=1 -sENVIRONMENT=web
    -sALLOW_MEMORY_GROWTH=1 -sFORCE_FILESYSTEM=1 -sEXPORTED_RUNTIME_METHODS=FS
    "--js-library=${player}/web/page.js" "--js-library=${player}/web/devices.js")
  set_target_properties(kasuri-template PROPERTIES LINK_DEPENDS
    "${player}/web/page.js;${player}/web/devices.js")
  return()
elseif(WIN32)
  enable_language(RC)
  add_library(kasuri_windows_program OBJECT "${player}/windows/program.rc")
  set_source_files_properties("${player}/windows/program.rc" PROPERTIES
    INCLUDE_DIRECTORIES "${player}/windows"
    OBJECT_DEPENDS "${player}/windows/program.ico;${player}/windows/program.manifest")
  # The stack is as large as on Linux, which the limits on nesting are set for.
  target_link_options(kasuri_windows_program INTERFACE
    -static -s -Wl,--gc-sections -Wl,--stack,8388608)

  kasuri_template(windows "${KASURI_TEMPLATE}")
  target_link_libraries(kasuri-template PRIVATE kasuri_windows_program)
  target_link_options(kasuri-template PRIVATE -mwindows)
  if(KASURI_EDITOR)
    include("${CMAKE_CURRENT_LIST_DIR}/windows_editor.cmake")
  endif()
  return()
endif()

# A game takes its own libraries first. Those under `fallback` have to match the system's settings
# and plug-ins, so they come after the usual places. Unlike RUNPATH, RPATH also holds for the
# libraries' own needs.
kasuri_template(linux "${templates}/linux")
set(search "$ORIGIN/kasuri-libraries" "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}" /usr/lib64
  "$ORIGIN/kasuri-libraries/fallback")
set_target_properties(kasuri-template PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${search}")
target_link_options(kasuri-template PRIVATE -s -Wl,--disable-new-dtags)

# When the player changes, the other templates are out of date, and an export must not use them.
add_custom_command(TARGET kasuri-template POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${templates}/web" "${templates}/windows" VERBATIM)

# This lets the editor build a template when it is first needed.
file(WRITE "${templates}/built-by.txt" "${PROJECT_SOURCE_DIR}/scripts/build\n${PROJECT_BINARY_DIR}")

# The cross builds take their libraries from where this build does.
get_cmake_property(names CACHE_VARIABLES)
list(FILTER names INCLUDE REGEX "^KASURI_(.+_SOURCE|SOURCE_CACHE|STRICT)$")
set(options "")
foreach(name IN LISTS names)
  list(APPEND options "-D${name}=${${name}}")
endforeach()

# The template for Windows and the packages for Windows come from one build folder.
foreach(target web-template windows-template windows-packages)
  string(REGEX MATCH "^[a-z]+" system ${target})
  add_custom_target(${target}
    COMMAND "${CMAKE_COMMAND}" -DSYSTEM=${system} -DTARGET=${target} "-DSOURCE=${PROJECT_SOURCE_DIR}"
      "-DBUILD=${PROJECT_BINARY_DIR}/players/${system}" "-DFOLDER=${templates}/${system}"
      "-DGENERATOR=${CMAKE_GENERATOR}" "-DOPTIONS=${options}"
      -P "${PROJECT_SOURCE_DIR}/cmake/templates/cross_build.cmake"
    COMMENT "Building ${target}" USES_TERMINAL VERBATIM)
  add_dependencies(${target} linux-template)
endforeach()
add_dependencies(windows-packages web-template windows-template)
