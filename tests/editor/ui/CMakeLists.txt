kasuri_module(kasuri_ui_harness FOLDERS tests/editor/ui/harness USES kasuri_ui kasuri_test_support)
target_compile_options(kasuri_ui_harness PRIVATE -O0)

kasuri_tests(ui FOLDERS . USES kasuri_ui_harness)
kasuri_tests_without_threads(ui)
set_tests_properties(ui_without_threads PROPERTIES LABELS slow)
