kasuri_tests(import_ui FOLDERS . USES kasuri_ui_harness)
