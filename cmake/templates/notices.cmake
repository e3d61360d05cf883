# write_notices(FILE INTRODUCTION PACKAGE...)
#
# Writes the introduction, Kasuri's licence, and each Debian package's copyright file, with the
# full text of the common licences that those refer to. So the notices are those of the very
# versions that went into the build.
function(write_notices file introduction)
  string(REPEAT "=" 79 rule)
  file(READ "${introduction}" text)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../LICENSE" licence)
  string(APPEND text "\n${rule}\nKasuri\n${rule}\n\n${licence}")

  set(packages ${ARGN})
  list(REMOVE_DUPLICATES packages)
  set(absent "")
  foreach(package IN LISTS packages)
    if(EXISTS "/usr/share/doc/${package}/copyright")
      file(READ "/usr/share/doc/${package}/copyright" licence)
      string(APPEND text "\n${rule}\n${package}\n${rule}\n\n${licence}")
    else()
      list(APPEND absent ${package})
    endif()
  endforeach()

  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
  list(REMOVE_DUPLICATES common)
  foreach(path IN LISTS common)
    if(EXISTS "${path}")
      file(READ "${path}" licence)
      string(APPEND text "\n${rule}\n${path}\n${rule}\n\n${licence}")
    endif()
  endforeach()

  if(absent)
    list(JOIN absent ", " absent)
    message(WARNING "${file} lacks the licences of ${absent}: add them before you publish it.")
  endif()
  file(WRITE "${file}" "${text}")
endfunction()
