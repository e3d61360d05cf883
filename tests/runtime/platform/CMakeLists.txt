if(NOT TARGET kasuri_platform)
  return()
endif()

kasuri_tests(platform FOLDERS . USES kasuri_platform kasuri_game)

# Tests that need a display are hidden from a plain run.
add_test(NAME renderer
  COMMAND xvfb-run -a -s "-noreset -screen 0 640x480x24" $<TARGET_FILE:platform_tests> "[display]")
set_tests_properties(renderer PROPERTIES LABELS slow)
