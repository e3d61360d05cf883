kasuri_tests(fit FOLDERS . USES kasuri_fit)
