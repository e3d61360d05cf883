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
  /// False if a sound has been heard within so many ticks.
  bool may_hear(const SoundClip* clip, int tick, int gap);

  void hear_trigger(const Stage& stage, const World& world, const Trigger& trigger, Mixer& mixer);

  /// `file` is what the type chose: a path, "none", or nothing for the cue.
  std::shared_ptr<const SoundClip> clip_for(const Stage& stage, const std::string& file, Cue cue);

  std::map<std::shared_ptr<const std::string>, std::shared_ptr<const SoundClip>> decoded_;
  std::map<const SoundClip*, int> heard_;  ///< The last tick of each.
  int streak_ = 0;                         ///< Blocks broken since a ball last met a bar.
};

/// The music file that the level or a trigger has chosen; null when there is none.
std::shared_ptr<const std::string> music_of(const Stage& stage, const World& world);

/// A warning for each of a level's sounds that was read but cannot be played.
std::vector<Problem> sound_problems(const Assets& assets);

}  // namespace kasuri
