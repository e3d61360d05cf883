kasuri_tests(art FOLDERS . USES kasuri_exchange)
