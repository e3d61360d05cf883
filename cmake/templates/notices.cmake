# write_notices(FILE INTRODUCTION PACKAGES package... [LICENCES name...])
#
# Writes the introduction, Kasuri's licence, and each Debian package's copyright file, so that the
# notices are those of the very versions that went into the build. LICENCES are the common ones
# that apply, which those files only refer to.
function(write_notices file introduction)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "PACKAGES;LICENCES")
  string(REPEAT "=" 79 rule)
  file(READ "${introduction}" text)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../LICENSE" licence)
  string(APPEND text "\n${rule}\nKasuri\n${rule}\n\n${licence}")

  list(REMOVE_DUPLICATES arg_PACKAGES)
  set(absent "")
  foreach(name IN LISTS arg_PACKAGES arg_LICENCES)
    set(path "/usr/share/doc/${name}/copyright")
    if(name IN_LIST arg_LICENCES)
      set(path "/usr/share/common-licenses/${name}")
    endif()

    if(EXISTS "${path}")
      file(READ "${path}" licence)
      string(APPEND text "\n${rule}\n${name}\n${rule}\n\n${licence}")
    else()
      list(APPEND absent ${name})
    endif()
  endforeach()

  if(absent)
    list(JOIN absent ", " absent)
    message(WARNING "${file} lacks the licences of ${absent}: add them before you publish it.")
  endif()
  file(WRITE "${file}" "${text}")
endfunction()
