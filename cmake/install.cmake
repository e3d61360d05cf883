# cmake --install, and the Debian package.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(extras "${PROJECT_SOURCE_DIR}/cmake/install")

# The runtime, for find_package(Kasuri).
install(TARGETS kasuri_runtime kasuri_replay kasuri_sim kasuri_stage kasuri_check kasuri_format
  kasuri_basics EXPORT KasuriTargets ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(DIRECTORY runtime/include/kasuri TYPE INCLUDE)
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Kasuri")
install(EXPORT KasuriTargets NAMESPACE Kasuri:: DESTINATION "${package}")
write_basic_package_version_file(KasuriConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${extras}/KasuriConfig.cmake" "${PROJECT_BINARY_DIR}/KasuriConfigVersion.cmake"
  DESTINATION "${package}")
install(FILES LICENSE DESTINATION share/doc/kasuri RENAME copyright)

if(NOT KASURI_EDITOR OR NOT KASURI_PLAYER)
  return()
endif()

# The programs look for their files in ../share/kasuri, so these places are fixed.
install(TARGETS kasuri kasuri-editor kasuri-player DESTINATION bin)
install(DIRECTORY levels DESTINATION share/kasuri PATTERN export EXCLUDE)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/kasuri/templates" DESTINATION share/kasuri
  PATTERN built-by.txt EXCLUDE PATTERN *.log EXCLUDE)
install(CODE "
  foreach(system web windows)
    if(NOT EXISTS \"${PROJECT_BINARY_DIR}/share/kasuri/templates/\${system}\")
      message(WARNING \"The \${system} template is not built, so this installation cannot export \"
        \"to \${system}. Run scripts/build, and install again.\")
    endif()
  endforeach()")

# What the programs can say of themselves is written by them.
add_executable(kasuri-manual editor/cli/manual/main.cpp)
kasuri_compile_options(kasuri-manual)
target_link_libraries(kasuri-manual PRIVATE kasuri_cli)
set(written "${PROJECT_BINARY_DIR}/manual")
set_target_properties(kasuri-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${written}")
add_custom_command(
  OUTPUT "${written}/level.schema.json" "${written}/kasuri.1" "${written}/kasuri.bash"
  COMMAND kasuri schema > "${written}/level.schema.json"
  COMMAND kasuri-manual "${written}"
  DEPENDS kasuri kasuri-manual
  COMMENT "Writing the schema, the man page and the completion" VERBATIM)
add_custom_target(manual ALL DEPENDS "${written}/kasuri.1")
add_dependencies(programs manual)

install(FILES "${written}/level.schema.json" DESTINATION share/kasuri)
install(FILES "${written}/kasuri.1" "${extras}/kasuri-editor.1" "${extras}/kasuri-player.1"
  DESTINATION share/man/man1)
install(FILES "${written}/kasuri.bash" DESTINATION share/bash-completion/completions RENAME kasuri)

include("${CMAKE_CURRENT_LIST_DIR}/templates/notices.cmake")
kasuri_source_licences(licences fast_float imgui miniaudio pugixml utfcpp)
write_notices("${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt" "${extras}/program-notices.txt"
  SOURCES ${licences}
  PACKAGES python3-glad nlohmann-json3-dev libfmt-dev libexpected-dev libcli11-dev libstb-dev
  LICENCES CC0-1.0 Apache-2.0)
install(FILES README.md "${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt"
  DESTINATION share/doc/kasuri)
install(DIRECTORY docs DESTINATION share/doc/kasuri)

install(FILES "${extras}/kasuri.desktop" DESTINATION share/applications)
install(FILES "${extras}/kasuri-types.xml" DESTINATION share/mime/packages)
install(FILES "${extras}/kasuri.svg" DESTINATION share/icons/hicolor/scalable/apps)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kasuri)
set(CPACK_PACKAGE_CONTACT "The Kasuri project")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Make shooters, brick breakers and hybrids, tune their hitboxes
while they play, and export them to the web, Windows and Linux.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# GL is loaded, and the fonts are read, while the programs run.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libgl1, fonts-inter, fonts-vlgothic, fonts-wqy-microhei, fonts-font-awesome")
# For its table of gamepads.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libsdl2-2.0-0)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libfmt-dev)
include(CPack)
