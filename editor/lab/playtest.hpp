#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "editor/lab/bot.hpp"
#include "editor/lab/explain.hpp"
#include "editor/lab/phantom_search.hpp"
#include "editor/lab/retune.hpp"
#include "editor/lab/what_if.hpp"
#include "editor/system/job.hpp"
#include "runtime/game/game.hpp"

namespace kasuri {

/// A game that is recorded as it is played, and so can be rewound, explained and retuned.
///
/// Before the end of its recording it plays the recorded inputs, and pauses when they run out. At
/// the end it is live: a person or a bot plays, and the recording grows.
class Playtest {
 public:
  /// Shows a recording from its start.
  explicit Playtest(Recording recording, Mixer* mixer = nullptr);
  Playtest(const Playtest&) = delete;
  Playtest& operator=(const Playtest&) = delete;

  const Recording& recording() const { return recording_; }
  Game& game() { return game_; }

  /// What to draw: the game, or a still of the moment that is explained or retuned.
  Game& shown() { return shows_still_ ? still_ : game_; }
  const Game& shown() const { return shows_still_ ? still_ : game_; }

  /// The level as last edited, which the recording may not have caught up with.
  const SharedStage& stage() const { return stage_; }

  int tick() const { return game_.world().tick; }

  /// The same, or the next while a moment within that is on show.
  int tick_shown() const { return posed_ ? tick() + 1 : tick(); }

  bool paused() const { return game_.paused; }
  bool live() const { return tick() == recording_.last_tick(); }

  /// Goes up whenever the recording changes: a key for caches.
  std::uint64_t revision() const { return revision_; }

  /// Lets real time pass, and takes in a re-run that has finished.
  void advance(double seconds);

  /// Whether advance() has more marks of phantom hits to look for.
  bool seeks_phantoms() const { return phantoms_.active(); }

  void pause() { game_.paused = true; }
  void resume();

  /// Each of these pauses.
  void step();
  void step_back();
  void seek(int tick);
  void jump_to_mark(int direction, MarkFilter filter);

  /// As seek(), but where keyframes are far apart, advance() goes the rest of the way.
  void scrub(int tick);
  bool scrubbing() const { return scrub_.has_value(); }

  /// A new run of the level as it is now, by the same player.
  void restart(std::optional<std::uint64_t> seed = std::nullopt);

  /// Forgets the rest of the recording, and plays on from here: a bot, or a person for no name.
  void take_over(const std::string& bot = {});

  /// Empty while a person plays.
  const std::string& bot_name() const { return bot_name_; }

  bool pauses_on_death = false;

  /// Takes an edited level. In live play it applies at once. Otherwise it is a what-if while
  /// `dragging`, and after that the recorded inputs are run again from the start.
  void edit(SharedStage stage, bool dragging);

  /// Takes the level as it is now, and leaves the run on the version that it was played on.
  void set_level(SharedStage stage) { stage_ = std::move(stage); }

  const std::optional<WhatIf>& ghosts() const { return ghosts_; }
  const std::optional<Retuning>& retuning() const { return retuning_; }

  /// Runs the recorded inputs again from the start, under the level as it is now.
  void begin_rerun();
  void cancel_rerun();
  void finish_rerun();
  bool rerunning() const { return rerun_.active(); }
  double rerun_fraction() const { return rerun_.progress().fraction(); }

  /// Whether the recording is not wholly of the level as it is now.
  bool outdated() const;

  /// Goes to just before a tick, and explains two objects on it.
  void examine(const Pairing& pair, int tick);
  void examine(const Mark& mark);

  /// The same for the tick, within so many of another, on which they meet or come nearest.
  void examine_nearest(const Pairing& pair, int around, int within);

  /// Set by examine() for a death that a trigger dealt, for whoever shows why that fired.
  std::optional<std::size_t> blamed_trigger;

  void stop_examining();
  const std::optional<Explanation>& explanation() const { return explanation_; }

 private:
  struct Rerun {
    Recording recording;
    Retuning retuning;
  };

  struct Scrub {
    Playhead playhead;
    int tick = 0;
  };

  static Task<Rerun> retune(std::shared_ptr<const Recording> original, SharedStage stage);

  std::optional<Input> next_input(const Stage& stage, const World& world);
  void on_tick(const World& world, Input input, const Events& events);
  void go_to(int tick);
  void scrub_on();
  void catch_up_with_edits();
  void examine_fall(const Mark& mark);
  void preview_edit();
  void drop_preview();
  void take_in(Rerun rerun);
  void show_explanation(const Stage& stage, Explanation explanation);
  void show_still(const SharedStage& stage, World world);

  SharedStage stage_;
  Recording recording_;
  Game game_;
  Game still_;
  bool shows_still_ = false;
  std::uint64_t revision_ = 1;

  std::string bot_name_;
  std::unique_ptr<Bot> bot_;

  /// The run as it was played, which each re-run starts from and is compared with.
  std::shared_ptr<const Recording> original_;
  std::optional<WhatIf> ghosts_;
  std::optional<Retuning> retuning_;
  std::function<void()> after_rerun_;

  std::optional<Pairing> pair_;
  std::optional<int> marked_tick_;  ///< Of the mark that is being examined.
  std::optional<Explanation> explanation_;
  std::optional<World> posed_;

  std::optional<Scrub> scrub_;
  Job<Rerun> rerun_;
  PictureChecker checker_;
  PhantomSearch phantoms_;
};

}  // namespace kasuri
