#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "runtime/game/controls.hpp"
#include "runtime/media/mixer.hpp"
#include "runtime/replay/replay.hpp"
#include "runtime/scene/pictures.hpp"

namespace kasuri {

struct Face;

/// What a game shows besides its world.
struct GameLook {
  bool overlays = false;
  bool hud = true;
  bool banner = true;        ///< Says that the game is won, lost or stopped by a limit.
  bool performance = false;  ///< Tick and frame cost, and object and pair counts.
  std::int64_t high_score = 0;
  bool hints = true;  ///< With the HUD, says how to launch a ball that waits.
};

/// What the last ticks cost, for the performance overlay.
struct GameCost {
  double tick_seconds = 0;
  double draw_seconds = 0;  ///< Of making the draw list.
  double frame_seconds = 0;
  std::size_t pairs = 0;
};

/// A level being played, in the player or in the editor: 60 ticks a second at any refresh rate,
/// with the effects and sounds that go with them. Neither touches the simulation.
class Game {
 public:
  /// Sounds go to `mixer`, which must outlive the game; without one it is silent.
  explicit Game(std::shared_ptr<const Stage> stage, const Start& how = {}, Mixer* mixer = nullptr);
  ~Game();
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  Controls controls;
  bool paused = false;
  double speed = 1;

  std::shared_ptr<const Face> face;  ///< Its pack's font, colours and HUD. Never null.
  double ui_scale = 1;               ///< Of the target, for lens() and handle().

  /// Gives the input of tick `world.tick + 1`, for a bot or a recorded run. When it is unset or
  /// gives nothing, `controls` do.
  std::function<std::optional<Input>(const Stage&, const World&)> input_source;

  /// Told after each tick. It may pause the game, which then plays no further tick.
  std::function<void(const World&, Input, const Events&)> on_tick;

  /// Lets real time pass, and returns how many ticks that played. After a long stall the game
  /// slows down, and does not jump.
  int advance(double seconds);

  /// Plays one tick, even when paused.
  void step();

  void restart();
  void restart(const Start& how);

  /// Goes silently to another moment. The log is cut to that tick; give `inputs` when the world
  /// comes from another run, or from later in this one.
  void set_world(World world);
  void set_world(World world, InputLog inputs);

  /// Plays on under an edited stage, through carry_over().
  void set_stage(std::shared_ptr<const Stage> stage);

  /// Both at once, for a world that was played on that stage.
  void set_run(std::shared_ptr<const Stage> stage, World world, InputLog inputs);

  const Stage& stage() const { return *stage_; }
  const std::shared_ptr<const Stage>& shared_stage() const { return stage_; }
  const World& world() const { return world_; }
  const Start& how() const { return how_; }
  const InputLog& inputs() const { return inputs_; }
  const GameCost& cost() const { return cost_; }

  /// How long ago the game ended, in real time; 0 while it goes on.
  double seconds_over() const { return seconds_over_; }

  /// What the player sees, as it is shown now, on the field.
  Rect view() const;

  /// The lens that letterboxes the view, as it is shown now, and the HUD's panels in a target of
  /// this size.
  Lens lens(Vec2 target_size) const;

  /// The pixel of the view at a pixel of the target, for Controls::point().
  Vec2 view_point(const Lens& lens, Vec2 pixel) const;

  /// Gives an event of the keys or the mouse to the controls, with the view letterboxed in a
  /// target of this size.
  void handle(const InputEvent& event, Vec2 target_size);

  /// Draws background, world, effects and HUD through the list's lens, and blacks out what lies
  /// outside the view. Begin with `list.begin(size, game.lens(size))`, or with a lens of your own.
  void draw(DrawList& list, Pictures& pictures, const GameLook& look = {});

 private:
  struct Feel;

  double between() const;
  void forget_the_past();

  std::shared_ptr<const Stage> stage_;
  Start how_;
  World world_;
  InputLog inputs_;
  Stepper stepper_;
  std::unique_ptr<Feel> feel_;
  GameCost cost_;
  double owed_ = 0;  ///< The part of a tick that has passed since the last.
  double seconds_over_ = 0;
};

}  // namespace kasuri
