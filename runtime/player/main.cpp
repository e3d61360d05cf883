#include "runtime/player/program.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"

int main(int argc, char** argv) {
  using namespace kasuri;
  return run_player({argv + 1, argv + argc},
                    exported_game(join_path(folder_of(program_path()), "game")));
}
