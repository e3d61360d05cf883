kasuri_tests(lab_ui FOLDERS . USES kasuri_ui_harness)
kasuri_tests_without_threads(lab_ui)
