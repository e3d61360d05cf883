#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/game/cues.hpp"
#include "runtime/sim/event.hpp"
#include "runtime/sim/world.hpp"

namespace kasuri {

/// Plays the sounds that go with a game's events: a type's own, or else the built-in ones.
class Soundtrack {
 public:
  /// However many events a tick has, each sound is heard once.
  void hear(const Stage& stage, const World& world, const Events& events, Mixer& mixer);

  /// For after a jump in time.
  void forget() { heard_.clear(); }

 private:
  /// `file` is what the type chose: a path, "none", or nothing for the cue.
  std::shared_ptr<const SoundClip> clip_for(const Stage& stage, const std::string& file, Cue cue);

  std::map<std::shared_ptr<const std::string>, std::shared_ptr<const SoundClip>> decoded_;
  std::map<const SoundClip*, int> heard_;  ///< The last tick of each.
  int streak_ = 0;                         ///< Blocks broken since a ball last met a bar.
};

/// The level's music file; null when it has none.
std::shared_ptr<const std::string> music_of(const Stage& stage);

/// A warning for each of a level's sounds that was read but cannot be played.
std::vector<Problem> sound_problems(const Assets& assets);

}  // namespace kasuri
