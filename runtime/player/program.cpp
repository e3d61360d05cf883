#include "runtime/player/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <utility>

#include "runtime/game/hud_layout.hpp"
#include "runtime/game/soundtrack.hpp"
#include "runtime/platform/gamepads.hpp"
#include "runtime/platform/renderer.hpp"
#include "runtime/platform/speaker.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/player/arguments.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/resources/console.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/sim/body.hpp"
#include "shared/format/files.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

#include "runtime/platform/touch_web.hpp"

// In web/page.js.
extern "C" const char* page_address();
#endif

namespace kasuri {
namespace {

void print_line(std::FILE* stream, const std::string& line) {
  print_text(stream, line + "\n");
}

void print_problem(const Problem& problem) {
  print_line(stderr, (problem.file.empty() ? "kasuri-player: " : "") + describe(problem));
}

int refuse(const std::string& message, int status) {
  print_problem({.message = message});
  return status;
}

bool verify_file(const std::string& path) {
  const auto verdict =
      load_replay(path).and_then([](const Replay& replay) { return verify(replay); });
  if (!verdict || !verdict->passed) {
    Problem problem = verdict ? Problem{.message = verdict->message} : verdict.error();
    if (problem.file.empty()) problem.file = path;
    print_problem(problem);
    return false;
  }

  const Ending& ending = verdict->ending;
  print_line(stdout, fmt::format("{}: ok, {} after {} ticks, score {}, hash {}", path,
                                 name_of(ending.outcome), ending.ticks, ending.score,
                                 hash_digits(ending.hash)));
  return true;
}

/// The signal that has asked the player to stop, if any. A second one stops it at once.
volatile std::sig_atomic_t stop_signal = 0;

[[maybe_unused]] void note_stop_signal(int number) {
  stop_signal = number;
  std::signal(number, SIG_DFL);
}

/// Where a game is, which tells it from others of its title.
std::string place_of_game([[maybe_unused]] const GameFiles& files) {
#ifdef __EMSCRIPTEN__
  return page_address();
#else
  return files.bundle ? program_path() : absolute_path(files.start);
#endif
}

/// The player in its window.
class PlayerWindow {
 public:
  PlayerWindow(std::unique_ptr<AppWindow> window, GameFiles files, Playlist playlist,
               PlayerOptions options)
      : window_(std::move(window)),
        gamepads_({folder_of(program_path()), folder_of(options.place), options.config_folder}),
        pictures_(files.fonts()),
        player_(std::move(files), std::move(playlist), std::move(options)) {
    window_->set_title(player_.playlist().title);
    window_->on_hidden = [this] { player_.interrupt(); };
  }

  /// Says whether to go on.
  bool frame() {
    const Vec2 size = window_->size();
    const bool visible = size.x > 0 && size.y > 0;
    if (visible) player_.window_size = size;

    const std::vector<InputEvent> events = window_->take_events(visible ? 0 : 0.1);
    const double now = AppWindow::now();
    const double seconds = now - std::exchange(last_frame_, now);
    if (!follow_graphics()) return true;

    for (const InputEvent& event : events) {
      player_.handle(event);
    }
    player_.gamepad(gamepads_.read());
    if (window_->close_requested() || stop_signal != 0) player_.quit();
    if (player_.has_quit()) return false;

    player_.advance(seconds);
    speaker_.feed(player_.mixer);
    follow_player();

    pictures_.trim();
    player_.draw(list_, pictures_, window_->ui_scale());
    renderer_->draw(list_, pictures_.pages());
    window_->present();
    return true;
  }

 private:
  /// Says whether there is anything to draw with. Meanwhile the game stands still, and hears no
  /// input. A new renderer sends every picture to the GPU again.
  bool follow_graphics() {
    const int generation = window_->graphics_generation();
    if (generation != graphics_generation_) {
      graphics_generation_ = generation;
      player_.interrupt();
      announce();
      renderer_.reset();
      if (generation != 0) renderer_ = std::make_unique<Renderer>();
    }
    return renderer_ != nullptr;
  }

  void announce() {
    std::string status = player_.status();
    if (!player_.notice().empty()) status += ". " + player_.notice();
    if (status == status_) return;

    status_ = std::move(status);
    window_->announce(status_);
  }

  void follow_player() {
    const PlayerSettings& settings = player_.settings();
    if (settings.fullscreen != fullscreen_) window_->set_fullscreen(settings.fullscreen);
    const bool was_fullscreen = std::exchange(fullscreen_, window_->fullscreen());
    player_.follow_fullscreen(was_fullscreen, fullscreen_);

    std::vector<KeyCode> keys;
    for (const auto& pair : settings.bindings.keys) {
      keys.insert(keys.end(), pair.begin(), pair.end());
    }
    window_->claim_keys(std::move(keys));
    announce();

    // Files are decoded as their level comes up, so this is when a bad one is found.
    if (player_.playlist().face != checked_face_) {
      checked_face_ = player_.playlist().face;
      report_undecodable(checked_face_->assets);
    }
    const Game* game = player_.game();
    if (game == nullptr || game->shared_stage() == checked_) return;
    checked_ = game->shared_stage();
    report_undecodable(checked_->assets);
  }

  void report_undecodable(const Assets& assets) {
    for (const auto& problems : {pictures_.image_problems(assets), sound_problems(assets)}) {
      std::for_each(problems.begin(), problems.end(), print_problem);
    }
  }

  std::unique_ptr<AppWindow> window_;
  int graphics_generation_ = 1;
  std::unique_ptr<Renderer> renderer_ = std::make_unique<Renderer>();
  Speaker speaker_;
  Gamepads gamepads_;
  Pictures pictures_;
  Player player_;
  DrawList list_;
  double last_frame_ = AppWindow::now();
  bool fullscreen_ = false;
  std::string status_;
  std::shared_ptr<const Stage> checked_;
  std::shared_ptr<const Face> checked_face_;
};

int play(GameFiles files, PlayerOptions options) {
  auto playlist = load_playlist(files);
  const std::vector<Problem>& problems = playlist ? playlist->warnings : playlist.error();
  std::for_each(problems.begin(), problems.end(), print_problem);
  if (!playlist) return 1;

  if (options.first_level >= playlist->levels.size()) {
    return refuse(fmt::format("--level is {}, but the last is {}", options.first_level + 1,
                              playlist->levels.size()),
                  2);
  }

  const Vec2 view = hud_frame(playlist->face->hud,
                              hud_view_size(playlist->levels[options.first_level].stage->view))
                        .size();
  const Vec2 size = view * std::min(1280 / view.x, 800 / view.y);
  auto window = AppWindow::open({.title = playlist->title,
                                 .app_id = "kasuri-player",
                                 .size = {std::max(size.x, 400.0), std::max(size.y, 400.0)}});
  if (!window) return refuse(window.error().message, 1);

  options.config_folder = config_folder();
  options.data_folder = data_folder();
  options.place = place_of_game(files);
  options.key_label = AppWindow::key_label;
  options.report = print_problem;
#ifdef __EMSCRIPTEN__
  options.on_desktop = false;
  if (is_worked_by_touch()) options.device = Device::touch;
#endif
  auto shown = std::make_unique<PlayerWindow>(std::move(*window), std::move(files),
                                              std::move(*playlist), std::move(options));

#ifdef __EMSCRIPTEN__
  emscripten_set_main_loop_arg([](void* each) { static_cast<PlayerWindow*>(each)->frame(); },
                               shown.release(), 0, 0);
#else
  // Logging out and Ctrl+C keep the score too. A signal that is being ignored stays so.
  for (const int number : {SIGINT, SIGTERM}) {
    if (std::signal(number, note_stop_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  while (shown->frame()) {
  }
  if (stop_signal != 0) std::raise(stop_signal);
#endif
  return 0;
}

}  // namespace

int run_player(const std::vector<std::string>& args, std::optional<GameFiles> built_in) {
  const auto arguments = parse_player_arguments(args);
  if (!arguments) return refuse(arguments.error() + "\nTry kasuri-player --help.", 2);

  const std::vector<std::string>& files = arguments->files;
  switch (arguments->task) {
    case PlayerArguments::Task::help:
      print_text(stdout, player_usage());
      return 0;
    case PlayerArguments::Task::version:
      print_line(stdout, "kasuri-player " KASURI_VERSION);
      return 0;
    case PlayerArguments::Task::verify:
      return std::count_if(files.begin(), files.end(), verify_file) == std::ssize(files) ? 0 : 1;
    case PlayerArguments::Task::play:
      break;
  }

  if (!files.empty()) return play({.start = files.front()}, arguments->options);
  if (built_in) return play(std::move(*built_in), arguments->options);

  const std::string samples = sample_pack();
  if (samples.empty()) return refuse("name a level, pack or replay: no samples are installed", 2);
  return play({.start = samples}, arguments->options);
}

}  // namespace kasuri
