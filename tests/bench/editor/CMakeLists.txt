# Not a test: it prints figures. It is built only when asked for.
add_executable(kasuri-editor-bench EXCLUDE_FROM_ALL main.cpp)
kasuri_compile_options(kasuri-editor-bench)
target_link_libraries(kasuri-editor-bench PRIVATE kasuri_ui_harness)
