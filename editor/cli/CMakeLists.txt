find_package(CLI11 REQUIRED)

kasuri_module(kasuri_cli FOLDERS editor/cli USES kasuri_lab kasuri_exchange PRIVATELY CLI11::CLI11)
# The argument parser is large to compile and runs once.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS "KASURI_VERSION=\"${PROJECT_VERSION}\"")

add_executable(kasuri main.cpp)
kasuri_compile_options(kasuri)
target_link_libraries(kasuri PRIVATE kasuri_cli)
