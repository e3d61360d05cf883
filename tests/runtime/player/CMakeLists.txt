if(NOT TARGET kasuri-player)
  return()
endif()

kasuri_tests(player FOLDERS . USES kasuri_player)

add_test(NAME player_journey
  COMMAND xvfb-run -a "${CMAKE_CURRENT_SOURCE_DIR}/journey" $<TARGET_FILE:kasuri-player>)
set_tests_properties(player_journey PROPERTIES LABELS slow)
