kasuri_tests(document FOLDERS . USES kasuri_tools)
