#include "runtime/player/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "runtime/game/soundtrack.hpp"
#include "runtime/platform/renderer.hpp"
#include "runtime/platform/speaker.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/player/arguments.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/resources/resources.hpp"
#include "runtime/sim/body.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace kasuri {
namespace {

// Not fmt::print, which throws when a Windows program has no console.
void print_line(std::FILE* stream, const std::string& line) {
  std::fprintf(stream, "%s\n", line.c_str());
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

/// The player in its window.
class PlayerWindow {
 public:
  PlayerWindow(std::unique_ptr<AppWindow> window, GameFiles files, Playlist playlist,
               PlayerOptions options)
      : window_(std::move(window)),
        pictures_(files.fonts()),
        player_(std::move(files), std::move(playlist), std::move(options)) {
    window_->set_title(player_.playlist().title);
  }

  /// Says whether to go on.
  bool frame() {
    const Vec2 size = window_->size();
    const bool visible = size.x > 0 && size.y > 0;
    if (visible) player_.window_size = size;

    for (const InputEvent& event : window_->take_events(visible ? 0 : 0.1)) {
      player_.handle(event);
    }
    player_.gamepad(AppWindow::gamepad());
    if (window_->close_requested()) player_.quit();
    if (player_.has_quit()) return false;

    const double now = AppWindow::now();
    player_.advance(now - std::exchange(last_frame_, now));
    speaker_.feed(player_.mixer);
    follow_player();

    pictures_.trim();
    player_.draw(list_, pictures_, window_->ui_scale());
    renderer_.draw(list_, pictures_.pages());
    window_->present();
    return true;
  }

 private:
  void follow_player() {
    if (player_.settings().fullscreen != fullscreen_) {
      fullscreen_ = !fullscreen_;
      window_->set_fullscreen(fullscreen_);
    }
    if (std::string status = player_.status(); status != status_) {
      status_ = std::move(status);
      window_->announce(status_);
    }

    // Files are decoded as their level comes up, so this is when a bad one is found.
    const Game* game = player_.game();
    if (game == nullptr || game->shared_stage() == checked_) return;
    checked_ = game->shared_stage();
    for (const auto& problems :
         {pictures_.image_problems(checked_->assets), sound_problems(checked_->assets)}) {
      std::for_each(problems.begin(), problems.end(), print_problem);
    }
  }

  std::unique_ptr<AppWindow> window_;
  Renderer renderer_;
  Speaker speaker_;
  Pictures pictures_;
  Player player_;
  DrawList list_;
  double last_frame_ = AppWindow::now();
  bool fullscreen_ = false;
  std::string status_;
  std::shared_ptr<const Stage> checked_;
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

  const Vec2 view = playlist->levels[options.first_level].stage->view;
  const Vec2 size = view * std::min(1280 / view.x, 800 / view.y);
  auto window = AppWindow::open({.title = playlist->title,
                                 .app_id = "kasuri-player",
                                 .size = {std::max(size.x, 400.0), std::max(size.y, 400.0)}});
  if (!window) return refuse(window.error().message, 1);

  options.config_folder = config_folder();
  options.data_folder = data_folder();
  options.key_label = AppWindow::key_label;
  options.report = print_problem;
#ifdef __EMSCRIPTEN__
  options.on_desktop = false;
#endif
  auto shown = std::make_unique<PlayerWindow>(std::move(*window), std::move(files),
                                              std::move(*playlist), std::move(options));

#ifdef __EMSCRIPTEN__
  emscripten_set_main_loop_arg([](void* each) { static_cast<PlayerWindow*>(each)->frame(); },
                               shown.release(), 0, 0);
#else
  while (shown->frame()) {
  }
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
      std::fputs(std::string(player_usage()).c_str(), stdout);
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
