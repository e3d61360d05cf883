kasuri_tests(design FOLDERS . USES kasuri_stage)
