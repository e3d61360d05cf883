kasuri_tests(lab_ui FOLDERS . USES kasuri_ui_harness)
