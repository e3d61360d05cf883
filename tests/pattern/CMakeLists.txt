kasuri_tests(pattern FOLDERS .)

# libbulletml is the reference that patterns are compared with. Nothing that ships links it.
find_library(KASURI_BULLETML bulletml)
if(KASURI_BULLETML)
  target_link_libraries(pattern_tests PRIVATE "${KASURI_BULLETML}")
  # Its headers declare a Formula too.
  set_source_files_properties(reference.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_test(NAME pattern_published COMMAND pattern_tests "[published]")
  set_tests_properties(pattern_published PROPERTIES LABELS slow)
else()
  message(STATUS "libbulletml is missing, so patterns are not compared with it")
  set_source_files_properties(reference.cpp reference_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
