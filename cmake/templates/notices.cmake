# write_notices(FILE INTRODUCTION SOURCES [name file]... PACKAGES package... [LICENCES name...])
#
# Writes the introduction, Kasuri's licence, the licence of each pinned source and each Debian
# package's copyright file, so that the notices are those of the very versions that went into the
# build. LICENCES are the common ones that apply, which those files only refer to.
function(write_notices file introduction)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;PACKAGES;LICENCES")
  string(REPEAT "=" 79 rule)
  file(READ "${introduction}" text)

  set(notices Kasuri "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../LICENSE" ${arg_SOURCES})
  list(REMOVE_DUPLICATES arg_PACKAGES)
  foreach(name IN LISTS arg_PACKAGES)
    list(APPEND notices ${name} "/usr/share/doc/${name}/copyright")
  endforeach()
  foreach(name IN LISTS arg_LICENCES)
    list(APPEND notices ${name} "/usr/share/common-licenses/${name}")
  endforeach()

  set(absent "")
  while(notices)
    list(POP_FRONT notices name path)
    if(EXISTS "${path}")
      file(READ "${path}" licence)
      string(APPEND text "\n${rule}\n${name}\n${rule}\n\n${licence}")
    else()
      list(APPEND absent ${name})
    endif()
  endwhile()

  if(absent)
    list(JOIN absent ", " absent)
    message(WARNING "${file} lacks the licences of ${absent}: add them before you publish it.")
  endif()
  file(WRITE "${file}" "${text}")
endfunction()
