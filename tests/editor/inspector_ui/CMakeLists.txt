kasuri_tests(inspector_ui FOLDERS . USES kasuri_ui_harness)
