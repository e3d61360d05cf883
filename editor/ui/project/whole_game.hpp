#pragma once

#include <memory>
#include <optional>

#include "editor/ui/project/project.hpp"
#include "runtime/platform/gamepads.hpp"
#include "runtime/player/player.hpp"

namespace kasuri::forms {

/// The game as it is in the editor, on the player's own screens. Nothing of it is kept.
class WholeGame {
 public:
  explicit WholeGame(Project& project);

  /// Says why in the log if it cannot be played.
  void start();

  /// Goes back to the level that it was started from, if any.
  void stop();

  /// Null while it is not being played.
  Player* player() const { return player_.get(); }

  /// Ends it when it has quit, or is no longer in front.
  void update();

  /// Plays a frame, and fills the rest of the window with it.
  void draw();

 private:
  Project& project_;
  Gamepads gamepads_;
  std::unique_ptr<Player> player_;
  DrawList list_;
  Tie tie_;
  std::uint64_t came_from_ = 0;
  double last_frame_ = 0;
};

}  // namespace kasuri::forms
