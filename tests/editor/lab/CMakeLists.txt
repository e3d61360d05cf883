kasuri_tests(lab FOLDERS . USES kasuri_cli)
