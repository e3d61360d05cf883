kasuri_tests(tuning FOLDERS . USES kasuri_tools)
