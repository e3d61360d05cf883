kasuri_tests(sim FOLDERS . USES kasuri_replay OPTIONAL avx2)
