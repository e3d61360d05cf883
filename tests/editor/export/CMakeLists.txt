kasuri_tests(export FOLDERS . USES kasuri_exchange)
