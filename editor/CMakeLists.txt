# The editor's modules, from the lowest up. Each folder has its own CMakeLists.txt.
foreach(folder system fit document tools lab exchange cli ui)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
