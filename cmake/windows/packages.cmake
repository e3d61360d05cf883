# Makes kasuri-windows.zip and kasuri-setup.exe in FOLDER, from the PROGRAMS, the player TEMPLATES
# and the checkout. SOURCES are the licences of the pinned libraries.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/../templates/notices.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../fonts.cmake")

set(root "${CMAKE_CURRENT_LIST_DIR}/../..")
set(files "${FOLDER}/files")
file(REMOVE_RECURSE "${FOLDER}")

file(COPY ${PROGRAMS} "${root}/README.md" "${root}/docs" DESTINATION "${files}")
# With no game appended to it, the template is the player.
file(COPY_FILE "${TEMPLATES}/windows/player.exe" "${files}/kasuri-player.exe")
file(COPY "${root}/levels" DESTINATION "${files}/share" PATTERN export EXCLUDE)
file(COPY "${TEMPLATES}/web" "${TEMPLATES}/windows" "${TEMPLATES}/linux"
  DESTINATION "${files}/share/templates")

kasuri_fonts(fonts font_packages)
file(MAKE_DIRECTORY "${files}/share/fonts")
foreach(font IN LISTS fonts)
  get_filename_component(name "${font}" NAME)
  file(COPY_FILE "${font}" "${files}/share/fonts/${name}")
endforeach()
foreach(package IN LISTS font_packages)
  # An export passes on the terms of the fonts that it holds.
  file(COPY_FILE "/usr/share/doc/${package}/copyright" "${files}/share/fonts/${package}.txt")
endforeach()

write_notices("${files}/THIRD-PARTY-NOTICES.txt" "${CMAKE_CURRENT_LIST_DIR}/notices.txt"
  SOURCES ${SOURCES}
  PACKAGES nlohmann-json3-dev libfmt-dev libexpected-dev libcli11-dev libstb-dev python3-glad
    mingw-w64-common nsis-common ${font_packages}
  LICENCES CC0-1.0 Apache-2.0)

file(GLOB top RELATIVE "${files}" "${files}/*")
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf ../kasuri-windows.zip --format=zip ${top}
  WORKING_DIRECTORY "${files}" COMMAND_ERROR_IS_FATAL ANY)

# The uninstaller names each file, and removes a folder only if that leaves it empty.
file(GLOB_RECURSE paths RELATIVE "${files}" LIST_DIRECTORIES true "${files}/*")
list(REVERSE paths)
set(removals "")
foreach(path IN LISTS paths)
  set(verb Delete)
  if(IS_DIRECTORY "${files}/${path}")
    set(verb RMDir)
  endif()
  string(REPLACE "/" "\\" path "${path}")
  string(APPEND removals "${verb} \"$INSTDIR\\${path}\"\n")
endforeach()
file(WRITE "${FOLDER}/removals.nsh" "${removals}")

execute_process(COMMAND makensis -V2 -WX -INPUTCHARSET UTF8 "-DVERSION=${VERSION}"
    "-DFOLDER=${FOLDER}" "-DICON=${root}/runtime/player/windows/program.ico"
    "${CMAKE_CURRENT_LIST_DIR}/installer.nsi"
  COMMAND_ERROR_IS_FATAL ANY)
