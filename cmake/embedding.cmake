# Kasuri::runtime: the simulation for other programs. They see the public header, and no other.
add_library(kasuri_runtime INTERFACE)
add_library(Kasuri::runtime ALIAS kasuri_runtime)
set_target_properties(kasuri_runtime PROPERTIES EXPORT_NAME runtime)
target_compile_features(kasuri_runtime INTERFACE cxx_std_20)
target_link_libraries(kasuri_runtime INTERFACE "$<LINK_ONLY:kasuri_replay>")
target_include_directories(kasuri_runtime INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>" "$<INSTALL_INTERFACE:include>")
