kasuri_tests(cli FOLDERS . USES kasuri_cli)
