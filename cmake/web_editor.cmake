# The editor in a browser: the target web-editor, in a build with Emscripten 4 or newer. Its page
# takes in the templates that are beside KASURI_TEMPLATE.

set(KASURI_WEB_EDITOR "${PROJECT_BINARY_DIR}/kasuri-editor.html" CACHE FILEPATH "The page to make")
set(web "${PROJECT_SOURCE_DIR}/editor/ui/web")
set(player "${PROJECT_SOURCE_DIR}/runtime/player")

# WebGL cannot start a draw at another vertex, so indices have to reach them all.
target_compile_definitions(kasuri_imgui PUBLIC ImDrawIdx=unsigned IMGUI_IMPL_OPENGL_ES3)
target_compile_options(kasuri_imgui PRIVATE -O1 -w)
target_compile_options(kasuri_editor_system PRIVATE -Wno-unused-private-field)

# Every unit costs seconds, so those that the page has no use for are left out.
set_source_files_properties("${player}/arguments.cpp" "${player}/program.cpp"
  "${PROJECT_SOURCE_DIR}/runtime/api/kasuri.cpp"
  TARGET_DIRECTORY kasuri_player PROPERTIES HEADER_FILE_ONLY ON)

# Half of the rest is the libraries' headers, so they are precompiled, once with optimisation and
# once without. Most of fmt is compiled once too.
set(own "${CMAKE_CURRENT_LIST_DIR}/web_editor")
set_target_properties(fmt::fmt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")
add_library(kasuri_web_optimised STATIC "${own}/fmt.cpp")
add_library(kasuri_web_plain STATIC "${PROJECT_BINARY_DIR}/empty.cpp")
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
target_compile_options(kasuri_web_optimised PRIVATE -O1)
foreach(donor kasuri_web_optimised kasuri_web_plain)
  kasuri_compile_options(${donor})
  target_link_libraries(${donor} PRIVATE kasuri_basics)
  target_precompile_headers(${donor} PRIVATE "${own}/libraries.hpp")
endforeach()

# Optimising is spent where the editor spends its own time.
set(KASURI_WEB_OPTIMISED "format|sim|lab|scene|media" CACHE STRING
  "A pattern for the modules to optimise. With .* the page is quicker, and its build slower.")
file(GLOB modules RELATIVE "${PROJECT_BINARY_DIR}/modules" "${PROJECT_BINARY_DIR}/modules/*")
foreach(module IN LISTS modules)
  if(module MATCHES "^kasuri_(${KASURI_WEB_OPTIMISED})$" AND TARGET ${module})
    target_compile_options(${module} PRIVATE -O1)
    target_precompile_headers(${module} REUSE_FROM kasuri_web_optimised)
  elseif(TARGET ${module})
    target_precompile_headers(${module} REUSE_FROM kasuri_web_plain)
  endif()
endforeach()

# The functions that it exports are in kasuri_ui.
add_executable(kasuri-page "${PROJECT_BINARY_DIR}/empty.cpp")
target_link_libraries(kasuri-page PRIVATE kasuri_ui kasuri_web_optimised)

# From -O2 on, the link would optimise all over again. With assertions, it takes system libraries
# that come built.
set(libraries "${web}/bridge.js" "${player}/web/page.js" "${player}/web/devices.js")
set_target_properties(kasuri-page PROPERTIES LINK_DEPENDS "${libraries}")
list(TRANSFORM libraries PREPEND --js-library=)
target_link_options(kasuri-page PRIVATE -O1 -sASSERTIONS=1 --no-entry ${libraries}
  -sMODULARIZE=1 -sEXPORT_NAME=createEditor -sENVIRONMENT=web,worker
  -sALLOW_MEMORY_GROWTH=1 -sSTACK_SIZE=8MB -sEXPORTED_RUNTIME_METHODS=FS,ENV,HEAPU8
  -sEXPORTED_FUNCTIONS=_editor_start,_editor_rest,_editor_frame,_editor_work)

include("${CMAKE_CURRENT_LIST_DIR}/fonts.cmake")
kasuri_fonts(fonts font_packages)

include("${CMAKE_CURRENT_LIST_DIR}/templates/notices.cmake")
set(notices "${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt")
kasuri_source_licences(licences
  fast_float harfbuzz imgui libzip miniaudio pugixml utfcpp zlib zstd)
write_notices("${notices}" "${own}/notices.txt"
  SOURCES ${licences} Emscripten "${EMSCRIPTEN_ROOT_PATH}/LICENSE"
    musl "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT"
    libc++ "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT"
  PACKAGES nlohmann-json3-dev libfmt-dev libexpected-dev libstb-dev
    ${font_packages}
  LICENCES CC0-1.0 Apache-2.0)

# It takes two seconds, and so is always made afresh. Emscripten's emulator is Node.js.
get_filename_component(templates "${KASURI_TEMPLATE}" DIRECTORY)
add_custom_target(web-editor
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${own}/page.mjs"
    "${KASURI_WEB_EDITOR}" "$<TARGET_FILE:kasuri-page>" "${notices}" "${templates}" ${fonts}
  COMMENT "Making ${KASURI_WEB_EDITOR}" VERBATIM)
