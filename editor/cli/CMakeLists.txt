if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 REQUIRED)
endif()

kasuri_module(kasuri_cli FOLDERS editor/cli USES kasuri_lab kasuri_exchange PRIVATELY CLI11::CLI11)
# CLI11 throws its errors.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -fexceptions
  COMPILE_DEFINITIONS "KASURI_VERSION=\"${PROJECT_VERSION}\"")

add_executable(kasuri main.cpp)
kasuri_compile_options(kasuri)
target_link_libraries(kasuri PRIVATE kasuri_cli)
