// Usage: embed LEVEL [REPLAY...]
//
// Plays ten seconds of a level with the fire button held, shows where things stand, and verifies
// the replays.

#include <iostream>
#include <kasuri/kasuri.hpp>

namespace {

bool report(const std::vector<kasuri::Error>& errors) {
  for (const kasuri::Error& error : errors) {
    std::cerr << error.text() << '\n';
  }
  return errors.empty();
}

void play(const kasuri::PlayableLevel& level) {
  kasuri::Simulation game(level);
  int shots = 0;
  while (game.tick() < 600 && !game.over()) {
    game.step({.fire = true});
    for (const kasuri::GameEvent& event : game.events()) {
      if (event.kind == "fire") ++shots;
    }
  }

  std::cout << level.name() << ", tick " << game.tick() << ": " << game.objects().size()
            << " objects, " << shots << " shots, score " << game.score() << ", hash " << game.hash()
            << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "Usage: embed LEVEL [REPLAY...]\n";
    return 2;
  }

  const auto level = kasuri::PlayableLevel::load(argv[1]);
  if (!report(level.errors)) return 1;
  play(*level);

  for (int i = 2; i < argc; ++i) {
    const kasuri::Verification replay = kasuri::verify_replay(argv[i]);
    if (!report(replay.errors) || !replay.passed) return 1;
    std::cout << argv[i] << ": ok after " << replay.ticks << " ticks, hash " << replay.hash << '\n';
  }
  return 0;
}
