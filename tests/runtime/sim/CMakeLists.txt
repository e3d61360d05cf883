kasuri_tests(sim FOLDERS . USES kasuri_replay OPTIONAL avx2 box2d combined rooms)
set_tests_properties(sim_combined sim_rooms PROPERTIES LABELS slow)

find_library(KASURI_BOX2D box2d)
if(KASURI_BOX2D)
  target_link_libraries(sim_tests PRIVATE "${KASURI_BOX2D}")
  target_compile_definitions(sim_tests PRIVATE KASURI_HAS_BOX2D)
endif()
