# MinGW's own archiver and linker take minutes over the many small sections of lightly optimised code.
if(WIN32)
  find_program(KASURI_LLVM_AR llvm-ar REQUIRED)
  set(CMAKE_CXX_ARCHIVE_CREATE "${KASURI_LLVM_AR} qc <TARGET> <OBJECTS>")
  set(CMAKE_CXX_ARCHIVE_FINISH "")
endif()

# The editor's modules, from the lowest up. Each folder has its own CMakeLists.txt.
foreach(folder system fit document tools lab exchange cli ui)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
