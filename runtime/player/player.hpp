#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "runtime/game/game.hpp"
#include "runtime/game/hints.hpp"
#include "runtime/game/start_counters.hpp"
#include "runtime/player/file_watch.hpp"
#include "runtime/player/kept_runs.hpp"
#include "runtime/player/menu.hpp"
#include "runtime/player/playlist.hpp"
#include "runtime/player/profile.hpp"
#include "runtime/player/scoreboard.hpp"
#include "runtime/player/story.hpp"
#include "runtime/player/target.hpp"
#include "runtime/replay/playhead.hpp"

namespace kasuri {

struct PlayerOptions {
  std::optional<std::uint64_t> seed;  ///< Empty: another for each game.
  std::size_t first_level = 0;
  std::string record;  ///< A file for the replay of each level played.
  bool watch = false;
  bool overlays = false;
  bool muted = false;

  /// It is shown inside another program: nothing is kept, and every level is open.
  bool hosted = false;

  std::string config_folder;
  std::string data_folder;
  std::string place;             ///< Where the game is: it helps to tell games of one title apart.
  bool on_desktop = true;        ///< There is something to quit to, and somewhere to save replays.
  Device device = Device::keys;  ///< What hints name until something is used.
  std::function<std::string(KeyCode)> key_label = key_name;
  std::function<void(const Problem&)> report = [](const Problem&) {};
};

/// The standalone player but for its window: screens and menus around a Game, and what carries on
/// from one level to the next.
class Player {
 public:
  enum class Screen {
    title,
    playing,
    paused,
    cleared,
    ended,
    watching,
    options,
    keys,
    gamepad,
    scores,
    card
  };

  Player(GameFiles files, Playlist playlist, PlayerOptions options);
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;

  Mixer mixer;
  Vec2 window_size{480, 640};

  void handle(const InputEvent& event);
  void gamepad(const Gamepad& pad);
  void advance(double seconds);
  void draw(DrawList& list, Pictures& pictures, double ui_scale = 1);

  /// Pauses and keeps the score, when the game cannot be seen and may never be seen again.
  void interrupt();

  /// The window may have changed by itself, or have refused to change.
  void follow_fullscreen(bool was_on, bool on);

  /// Keeps the score and the recording of a game that is left unfinished.
  void quit();
  bool has_quit() const { return has_quit_; }

  /// Goes from the title to a screen as it looks in a game, for drawing alone. `card` is for the
  /// occasions that can have several.
  void preview(CardWhen when, std::size_t card);

  Screen screen() const { return screen_; }
  const Game* game() const { return replay_game_ ? replay_game_.get() : game_.get(); }
  const Playlist& playlist() const { return playlist_; }
  const PlayerSettings& settings() const { return settings_; }
  const Standing& standing() const { return standing_; }
  const std::string& notice() const { return notice_; }

  /// What can be chosen on this screen.
  PageMenu menu() { return page().menu; }

  /// All that the mouse or a finger can press, as the screen was last drawn.
  std::vector<Target> targets();

  /// How to play, or to steer a replay, with the device that was last used.
  std::vector<Hint> hints() const;

  /// Such as "playing, score 120, lives 3".
  std::string status() const;

 private:
  /// The mouse's left button or a finger, while it is down. What it does is settled as it goes
  /// down, so that one which chose from a menu never reaches the game.
  struct Press {
    Vec2 start;
    Vec2 at;
    double since = 0;
    std::optional<std::string> target;
    std::optional<PlayAction> holds;
    bool steers = false;
    bool may_be_tap = false;
  };

  // player.cpp: the course of a game.
  void show(Screen screen);
  void start_game();
  void begin_game();
  void begin_level(std::size_t level, const Start& how);
  void finish_level();
  void show_outcome(Screen screen);
  void leave_game();
  bool keep_score();
  void keep_recording();
  void keep_settings();
  void save_replay_to(const std::string& path);
  void save_dated_replay();
  void save_runs();
  void watch_replay(const Start& how, const InputLog& inputs);
  void seek_replay(int ticks);
  void reload();
  void tell(std::string notice, double seconds = 3);
  void complain(const Problem& problem);
  void warn(const Problem& problem);
  int replay_ticks() const { return replay_->log().last_tick(); }
  bool is_last_level() const { return level_ + 1 >= playlist_.levels.size(); }

  // player_story.cpp: a pack's cards, and the counters that its menu sets and its levels carry on.
  const Face& face() const { return *playlist_.face; }
  void play_music_of(const StoryCard& card);
  void tell_story(std::vector<std::size_t> cards, std::function<void()> then);
  void next_card();
  void skip_story();
  std::vector<std::size_t> closing_cards() const;
  const StoryCard& shown_card() const;
  void follow_menu();
  Start with_choices(Start how) const;
  Start carried_on() const;

  // player_input.cpp: keys and gamepads.
  Controls fresh_controls() const;
  void hand_over_controls(bool resumes);
  void rebind_pad(const PadButtons& pressed);
  void press(const InputEvent& key);
  bool is_play_modifier(KeyCode left_key, KeyCode right_key) const;
  bool press_shortcut(const InputEvent& key);
  void press_in_replay(KeyCode key);
  void press_in_menu(KeyCode key);
  void go_back();
  void toggle_mute();
  void toggle_fullscreen();
  bool menu_is_ready() const;

  // player_pointer.cpp: the mouse and fingers.
  void point(const InputEvent& event);
  void begin_press(const InputEvent& event);
  void move_press(const InputEvent& event, Press& press);
  void end_press(const InputEvent& event, const Press& press);
  void use(const Target& target, const Press& press);
  bool is_finger_steering() const;
  std::optional<Target> target_at(Vec2 pixel);

  // player_targets.cpp
  std::vector<Target> menu_targets();
  std::vector<Target> play_buttons();
  std::vector<Target> replay_buttons();
  Target backdrop();
  Rect view_pixels() const;
  ButtonRoom button_room() const;

  // player_menus.cpp
  std::size_t open_levels() const;
  std::vector<MenuItem> setting_items();
  std::vector<MenuItem> title_items();
  std::vector<MenuItem> card_items();
  std::vector<MenuItem> ending_items();
  std::vector<MenuItem> option_items();
  std::vector<MenuItem> key_items();
  std::vector<MenuItem> pad_items();
  Page page();
  MenuItem link(std::string label, Screen screen);

  // player_screens.cpp
  void draw_title(DrawList& list, Pictures& pictures, Rect head) const;
  void draw_scores(DrawList& list, Pictures& pictures, Rect head) const;
  void draw_outcome(DrawList& list, Pictures& pictures, Rect head, double opacity) const;
  void draw_page(DrawList& list, Pictures& pictures);
  void draw_backdrop(DrawList& list, Pictures& pictures) const;
  void draw_screen(DrawList& list, Pictures& pictures);

  // player_overlay.cpp
  void draw_buttons(DrawList& list, Pictures& pictures);
  void draw_over_play(DrawList& list, Pictures& pictures) const;
  void draw_notice(DrawList& list, Pictures& pictures) const;

  GameFiles files_;
  Playlist playlist_;
  PlayerOptions options_;
  Profile profile_;
  Scoreboard scoreboard_;
  KeptRuns runs_{options_.hosted ? "" : options_.data_folder, options_.report};
  PlayerSettings settings_;
  Standing standing_;
  std::optional<FileWatch> watch_;

  Screen screen_ = Screen::title;
  std::size_t selected_ = 0;
  std::optional<std::size_t>
      hovered_;  ///< Apart, so that an idle pointer never changes what Enter does.
  std::optional<std::size_t> rebinding_;  ///< The row that waits for a key or a button.
  double clock_ = 0;

  double watched_at_ = 0;
  std::string notice_;
  double notice_until_ = 0;
  std::set<KeyCode> held_;
  Gamepad pad_;
  PadButtons spent_buttons_;  ///< Still down from a menu, so the game does not hear of them.
  std::map<std::optional<int>, Press> presses_;  ///< By finger.
  std::optional<Press> last_choice_;             ///< The press that last used a target.
  std::optional<Vec2> mouse_rest_;  ///< Where the mouse was when another device took over.
  Device device_ = options_.device;
  bool has_dragged_ = false;
  double ui_scale_ = 1;
  bool has_quit_ = false;
  GameLook look_{.banner = false};

  Story story_;
  std::vector<std::size_t> choices_;  ///< For each of the face's settings.
  Screen outcome_ = Screen::ended;    ///< What a replay goes back to.

  std::size_t level_ = 0;
  std::unique_ptr<Game> game_;
  HighScore run_;                     ///< How the last game stood when its score was kept.
  std::optional<std::size_t> place_;  ///< Of the last game among the high scores.
  std::unique_ptr<Game> replay_game_;
  std::optional<Playhead> replay_;
};

}  // namespace kasuri
