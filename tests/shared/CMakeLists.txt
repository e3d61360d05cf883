kasuri_tests(shared FOLDERS . USES kasuri_stage)
