kasuri_tests(export_ui FOLDERS . USES kasuri_ui_harness)
kasuri_tests_without_threads(export_ui)
