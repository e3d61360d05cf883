kasuri_tests(sim FOLDERS . USES kasuri_sim OPTIONAL avx2)
