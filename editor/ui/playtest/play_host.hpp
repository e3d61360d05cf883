#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "editor/lab/playtest.hpp"
#include "editor/tools/live.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/playtest/play_camera.hpp"
#include "runtime/platform/gamepads.hpp"
#include "runtime/platform/speaker.hpp"

namespace kasuri {

/// One number that a playtest has in place of the level's: a point of a sweep.
struct TrialValue {
  Place place;
  double value = 0;
};

struct PlayOptions {
  RunLog log;  ///< Its stage is left to the host.
  std::string bot;
  std::optional<TrialValue> trial;
  std::optional<int> skip_to;  ///< A tick of the recorded inputs to begin showing them at.
  bool paused = false;

  /// Another version of the level, which the run is shown on until the level is edited.
  SharedStage as_played;
  std::optional<Mark> examined;  ///< A mark of the run to begin at, paused.
};

/// Runs a playtest in the editor: feeds it keys, time and edits, and afterwards puts the view and
/// the selection back.
class PlayHost {
 public:
  explicit PlayHost(Editor& editor);

  Editor& editor() const { return editor_; }

  /// Null while the level is being edited.
  Playtest* playtest() const { return playtest_.get(); }

  /// Says why in the log if the level cannot be played. Recorded inputs, and the ticks before a
  /// start in mid-stage, are played in the background first, and until then there is no playtest.
  void start(PlayOptions options = {});
  const Job<Recording>& opening() const { return opening_; }

  void restart(std::optional<std::uint64_t> seed = std::nullopt);
  void stop();
  void update();

  /// The run that is being played, or else the last one of this level.
  const Recording* run() const;

  /// The same, but never one that tries a value of a sweep.
  const Recording* own_run() const;

  /// Opens the last run again, paused, on the level as it is now.
  void reopen_run();
  void save_replay();

  /// These also bring the moment into view, and put the handles on one of the two.
  void examine(const Mark& mark);
  void examine(const Pairing& pair, int tick);
  void jump_to_mark(int direction);
  void show_examined();

  /// A click on a live object, or on nothing.
  void pick(std::optional<Key> key);

  /// What the handles and the inspector are on.
  std::optional<Key> picked() const { return picked_; }

  std::optional<Live> live_object(std::size_t object) const;

  /// Whether the mouse steers: from a click beside all objects, until it leaves the canvas.
  bool mouse_steers = false;

  /// A slider has begun a gesture. It ends with the button, even if the slider is gone by then.
  bool slider_is_held = false;

  /// Set when there is something new to explain, for the panel to come forward.
  bool wants_why = false;

  MarkFilter marks_shown = MarkFilter().set();

  /// Whether the run that is open is on PlayOptions::as_played.
  bool is_as_played() const { return playtest_->recording().log().stage == options_.as_played; }

  const std::optional<TrialValue>& trial() const { return trial_; }

  /// Why the latest edit could not be played; empty if it could.
  const std::string& edit_trouble() const { return edit_trouble_; }

  /// Preferences, by name.
  bool is_on(const char* name, bool otherwise = false) const;
  void toggle(const char* name, bool otherwise = false) const;

 private:
  /// What stopping brings back.
  struct Before {
    View view;
    Selection selection;
    ObjectList objects;
    std::string panel;  ///< The bottom one; empty if it was closed.
  };

  void begin(Recording recording);
  void make_room_to_play();
  void follow_edits(const Document& document);
  void follow_selection(Document& document);
  void feed_controls();
  void put_handles_on(std::optional<Key> key);
  void put_back();

  Editor& editor_;
  Gamepads gamepads_;
  Mixer mixer_;
  std::unique_ptr<Speaker> speaker_;
  std::unique_ptr<Playtest> playtest_;
  Job<Recording> opening_;
  PlayOptions options_;  ///< Of the latest start.
  SharedStage level_at_start_;
  PlayCamera camera_;
  std::uint64_t document_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t assets_revision_ = 0;
  bool dragging_ = false;
  bool timeline_waits_ = false;
  std::optional<double> last_frame_;
  std::optional<TrialValue> trial_;
  std::string edit_trouble_;

  std::optional<Key> picked_;
  Selection picked_selection_;
  mutable std::optional<std::map<std::size_t, Live>> live_objects_;

  /// By document. A level whose tab was left in mid-play gets its view back on return.
  std::map<std::uint64_t, Before> before_;
  std::uint64_t last_run_document_ = 0;
  std::optional<Recording> last_run_;
};

namespace lab_setting {
constexpr const char* muted = "play.muted";
constexpr const char* pause_on_death = "play.pause_on_death";
constexpr const char* trail = "lab.trail";
constexpr const char* predictions = "lab.predictions";
}  // namespace lab_setting

}  // namespace kasuri
