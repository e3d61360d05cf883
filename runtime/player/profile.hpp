#pragma once

#include <string>

#include "runtime/game/controls.hpp"
#include "runtime/player/kept_files.hpp"

namespace kasuri {

struct PlayerSettings {
  int volume = 8;  ///< From 0 to 10, as is `music`.
  int music = 7;
  bool muted = false;
  bool fullscreen = false;
  KeyBindings bindings;
  PadBindings pad_bindings;

  friend bool operator==(const PlayerSettings&, const PlayerSettings&) = default;
};

/// Keeps the settings between runs. Other players may be open, so only what was changed here is
/// written, and the rest of the file stays as it is.
class Profile {
 public:
  Profile(std::string path, KeptFiles::Report report);

  /// Whatever the file lacks has its default.
  PlayerSettings load();
  void save(const PlayerSettings& settings);

 private:
  std::string path_;
  KeptFiles files_;
  PlayerSettings saved_;
};

}  // namespace kasuri
