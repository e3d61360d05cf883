// The player for Windows. An export has its game appended to it.

#include <windows.h>

#include "runtime/player/bundled_game.hpp"
#include "runtime/player/program.hpp"
#include "runtime/resources/console.hpp"
#include "runtime/resources/resources.hpp"

int main(int argc, char** argv) {
  // Nothing is typed in a game, and an input method that is on would take its letter keys.
  ImmDisableIME(0);

  return kasuri::run_windowed("The game cannot start", [&] {
    return kasuri::run_player(kasuri::program_arguments(argc, argv),
                              kasuri::bundled_game(kasuri::program_path()));
  });
}
