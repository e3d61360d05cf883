kasuri_tests(pattern FOLDERS . OPTIONAL published)
set_tests_properties(pattern_published PROPERTIES LABELS slow)

# libbulletml is the reference that patterns are compared with. Nothing that ships links it.
find_library(KASURI_BULLETML bulletml)
if(KASURI_BULLETML)
  target_link_libraries(pattern_tests PRIVATE "${KASURI_BULLETML}")
  set_source_files_properties(reference_test.cpp PROPERTIES COMPILE_DEFINITIONS KASURI_HAS_BULLETML)
  # Its headers declare a Formula too.
  set_source_files_properties(reference.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  set_source_files_properties(reference.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
