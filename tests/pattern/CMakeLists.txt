# libbulletml is the reference that patterns are compared with. Nothing that ships links it.
find_library(KASURI_BULLETML bulletml REQUIRED)

kasuri_tests(pattern FOLDERS . USES "${KASURI_BULLETML}")

# The comparison plays millions of shots.
set_source_files_properties(reference.cpp reference_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
