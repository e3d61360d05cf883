// The player of Linux exports. Its game is appended to it.

#include "runtime/player/bundled_game.hpp"
#include "runtime/player/program.hpp"
#include "runtime/resources/resources.hpp"

int main(int argc, char** argv) {
  return kasuri::run_player({argv + 1, argv + argc}, kasuri::bundled_game(kasuri::program_path()));
}
