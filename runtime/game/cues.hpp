#pragma once

#include <cstddef>
#include <memory>

#include "runtime/media/mixer.hpp"

namespace kasuri {

/// The built-in sounds.
enum class Cue {
  shot,
  enemy_shot,
  hit,
  destroyed,
  bounce,
  pickup,
  wall,
  shatter,
  graze,
  blast,
  life_lost,
  won,
  lost,
  menu
};
constexpr std::size_t cue_count = static_cast<std::size_t>(Cue::menu) + 1;

/// Synthesised when it is first asked for, and then kept. For the thread that mixes only.
std::shared_ptr<const SoundClip> cue_clip(Cue cue);

}  // namespace kasuri
