# Journeys through the real programs, on a display of their own, with real clicks and keys.
find_package(X11 REQUIRED)
kasuri_module(kasuri_e2e_driver FOLDERS tests/e2e/driver USES kasuri_test_support)
target_link_libraries(kasuri_e2e_driver PRIVATE X11::X11)
set_source_files_properties(driver/file_drop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(kasuri_e2e_driver PRIVATE -O0)
target_compile_definitions(kasuri_e2e_driver PRIVATE
  KASURI_BIN_DIR="$<TARGET_FILE_DIR:kasuri-editor>")

kasuri_tests(e2e FOLDERS . USES kasuri_e2e_driver)
add_dependencies(e2e_tests kasuri-editor kasuri-player)
set_tests_properties(e2e PROPERTIES LABELS slow)
