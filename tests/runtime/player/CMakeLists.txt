if(NOT TARGET kasuri-player)
  return()
endif()

kasuri_tests(player FOLDERS . USES kasuri_player)

# Without -noreset the server restarts whenever xdotool leaves, and may turn the player away.
add_test(NAME player_journey
  COMMAND xvfb-run -a -s "-noreset -screen 0 1280x1024x24"
    "${CMAKE_CURRENT_SOURCE_DIR}/journey" $<TARGET_FILE:kasuri-player>)
set_tests_properties(player_journey PROPERTIES LABELS slow)
