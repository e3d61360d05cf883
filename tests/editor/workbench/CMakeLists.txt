kasuri_tests(workbench FOLDERS . USES kasuri_tools)
