# kasuri_module(NAME FOLDERS folder... [SEALED] [USES target...] [PRIVATELY target...])
#
# A static library of every source below FOLDERS, which are relative to the project's root. A file
# named main.cpp is left to its program, and one whose name ends in _linux, _windows or _web is
# built only for that system. _openal is for Linux, _glfw and _desktop for Linux and Windows, and
# _posix for Linux and the web.
#
# The project's root is on no include path. Each module publishes links to its own folders, so a
# file can include only from the modules that its target uses, and includes point only downward.
# A SEALED module publishes only the headers at the top of its folders, and keeps the rest to itself.
function(kasuri_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SEALED" "" "FOLDERS;USES;PRIVATELY")
  set(sources "")
  foreach(folder IN LISTS arg_FOLDERS)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    list(APPEND sources ${found})
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "_(linux|windows|desktop|glfw|openal)\\.cpp$")
  elseif(WIN32)
    list(FILTER sources EXCLUDE REGEX "_(linux|posix|web|openal)\\.cpp$")
    # The macros of <windows.h>, such as near and DELETE, must not reach other files.
    set(apart ${sources})
    list(FILTER apart INCLUDE REGEX "_windows\\.cpp$")
    set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    list(FILTER sources EXCLUDE REGEX "_(web|windows)\\.cpp$")
  endif()

  add_library(${name} STATIC ${sources})
  set_property(GLOBAL APPEND PROPERTY kasuri_modules ${name})
  kasuri_compile_options(${name})
  target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATELY})

  set(links "${PROJECT_BINARY_DIR}/modules/${name}")
  # A link that an earlier configuration made would let the module see a folder that it has lost.
  file(REMOVE_RECURSE "${links}" "${links}-public")
  foreach(folder IN LISTS arg_FOLDERS)
    get_filename_component(parent "${links}/${folder}" DIRECTORY)
    file(MAKE_DIRECTORY "${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${links}/${folder}" SYMBOLIC)
  endforeach()

  if(arg_SEALED)
    target_include_directories(${name} PRIVATE "${links}")
    set(links "${links}-public")
    foreach(folder IN LISTS arg_FOLDERS)
      file(MAKE_DIRECTORY "${links}/${folder}")
      file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
        "${PROJECT_SOURCE_DIR}/${folder}/*.hpp")
      foreach(header IN LISTS headers)
        file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${header}" "${links}/${header}" SYMBOLIC)
      endforeach()
    endforeach()
  endif()
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${links}>")
endfunction()
