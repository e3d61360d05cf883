# A program of its own, since it replaces operator new.
kasuri_tests(allocation FOLDERS . USES kasuri_sim)
