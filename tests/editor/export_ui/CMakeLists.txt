kasuri_tests(export_ui FOLDERS . USES kasuri_ui_harness)
