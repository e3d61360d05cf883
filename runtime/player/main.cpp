#include "runtime/player/program.hpp"

int main(int argc, char** argv) {
  return kasuri::run_player({argv + 1, argv + argc}, std::nullopt);
}
