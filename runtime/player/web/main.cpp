// The player of web exports. page.html puts the game where this looks for it.

#include "runtime/player/bundled_game.hpp"
#include "runtime/player/program.hpp"

// In page.js.
extern "C" void page_show_failure();

int main(int argc, char** argv) {
  const int status =
      kasuri::run_player({argv + 1, argv + argc}, kasuri::bundled_game("/game.bundle"));
  if (status != 0) page_show_failure();
  return status;
}
