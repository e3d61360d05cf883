kasuri_tests(lab FOLDERS . USES kasuri_cli OPTIONAL samples)
set_tests_properties(lab_samples PROPERTIES LABELS slow)

# These are apart so that they can run under ThreadSanitizer with little to build.
kasuri_tests(lab_jobs FOLDERS jobs USES kasuri_lab)
target_sources(lab_jobs_tests PRIVATE scenes.cpp)
