find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

kasuri_module(kasuri_ui FOLDERS editor/ui
  USES kasuri_document kasuri_lab kasuri_exchange kasuri_platform PkgConfig::imgui)
set_source_files_properties(main.cpp help/help.cpp PROPERTIES
  COMPILE_DEFINITIONS "KASURI_VERSION=\"${PROJECT_VERSION}\"")

add_executable(kasuri-editor main.cpp)
kasuri_compile_options(kasuri-editor)
target_link_libraries(kasuri-editor PRIVATE kasuri_ui)
