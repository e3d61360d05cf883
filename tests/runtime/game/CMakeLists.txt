kasuri_tests(game FOLDERS . USES kasuri_game OPTIONAL published)
