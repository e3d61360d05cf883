// The player of web exports. page.html puts the game where this looks for it.

#include "runtime/player/bundled_game.hpp"
#include "runtime/player/program.hpp"

int main(int argc, char** argv) {
  return kasuri::run_player({argv + 1, argv + argc}, kasuri::bundled_game("/game.bundle"));
}
