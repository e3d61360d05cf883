# The editor and the command line for Windows. The target windows-packages makes the zip and the
# installer in packages/, with the templates that are beside KASURI_TEMPLATE.

# Debian's MinGW ignores -fuse-ld=lld, so lld stands in for collect2, through which GCC links.
# editor/CMakeLists.txt says why it is wanted.
find_program(KASURI_LLD ld.lld REQUIRED)
set(linker "${PROJECT_BINARY_DIR}/linker")
file(CONFIGURE OUTPUT "${linker}/collect2" CONTENT "#!/bin/sh\nexec '${KASURI_LLD}' \"$@\"\n" @ONLY)
file(CHMOD "${linker}/collect2" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
foreach(program kasuri kasuri-editor)
  target_link_libraries(${program} PRIVATE kasuri_windows_program)
  target_link_options(${program} PRIVATE "-B${linker}/" -fno-use-linker-plugin)
endforeach()
target_link_options(kasuri-editor PRIVATE -mwindows)
target_link_libraries(kasuri_ui PRIVATE ole32 uuid)
target_compile_definitions(kasuri_imgui PRIVATE IMGUI_ENABLE_WIN32_DEFAULT_IME_FUNCTIONS)

kasuri_source_licences(licences
  fast_float glfw harfbuzz imgui libzip miniaudio musl pugixml utfcpp zlib zstd)
get_filename_component(all_templates "${KASURI_TEMPLATE}" DIRECTORY)
add_custom_target(windows-packages
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_BINARY_DIR}/packages" "-DTEMPLATES=${all_templates}"
    "-DPROGRAMS=$<TARGET_FILE:kasuri>;$<TARGET_FILE:kasuri-editor>" "-DSOURCES=${licences}"
    -DVERSION=${PROJECT_VERSION} -P "${CMAKE_CURRENT_LIST_DIR}/windows/packages.cmake"
  COMMENT "Making the zip and the installer" VERBATIM)
add_dependencies(windows-packages windows-template)
