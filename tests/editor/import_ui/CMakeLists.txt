kasuri_tests(import_ui FOLDERS . USES kasuri_ui_harness)
kasuri_tests_without_threads(import_ui)
