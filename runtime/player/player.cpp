#include "runtime/player/player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <ctime>
#include <limits>
#include <random>
#include <utility>

#include "runtime/replay/replay_file.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

constexpr double until_replaced = std::numeric_limits<double>::infinity();
constexpr std::size_t replay_keyframe_budget = std::size_t{32} << 20U;

std::string local_time(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, std::localtime(&now))};
}

std::uint64_t fresh_seed() {
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return scramble(static_cast<std::uint64_t>(now)) % 1'000'000'000;
}

HighScore fresh_run() {
  return {.run = fmt::format("{:08x}", std::random_device()())};
}

void set_volumes(Mixer& mixer, const PlayerSettings& settings, bool silenced) {
  // Loudness is heard by ratios, so even steps of the gauge need a curve.
  const auto gain = [](int step) { return step * (step + 5) / 150.0; };
  mixer.volume = gain(settings.volume);
  mixer.music_volume = gain(settings.music);
  mixer.muted = settings.muted || silenced;
}

}  // namespace

Player::Player(GameFiles files, Playlist playlist, PlayerOptions options)
    : files_(std::move(files)),
      playlist_(std::move(playlist)),
      options_(std::move(options)),
      profile_(options_.hosted ? "" : join_path(options_.config_folder, "player.json"),
               [this](const Problem& problem) { warn(problem); }),
      scoreboard_(options_.hosted ? "" : join_path(options_.data_folder, "scores"),
                  [this](const Problem& problem) { warn(problem); }),
      level_(std::min(options_.first_level, playlist_.levels.size() - 1)) {
  settings_ = profile_.load();
  follow_menu();
  runs_.open(playlist_);
  look_.overlays = options_.overlays;
  set_volumes(mixer, settings_, options_.muted);
  play_music_of(shown_card());
  if (options_.watch) watch_.emplace(playlist_.files);
  if (playlist_.replay) watch_replay(playlist_.replay->start, playlist_.replay->inputs);
}

void Player::show(Screen screen) {
  const Screen before = std::exchange(screen_, screen);
  selected_ = 0;
  hovered_.reset();
  rebinding_.reset();
  for (auto& [finger, press] : presses_) {
    press.target.reset();
    press.may_be_tap = false;
  }

  if (screen != Screen::watching) {
    replay_game_.reset();
    replay_.reset();
  }
  if (game_) game_->paused = screen != Screen::playing && !game_->world().over();
  if (screen == Screen::paused || screen == Screen::scores) keep_score();
  if (screen == Screen::playing) hand_over_controls(before == Screen::paused);
}

void Player::tell(std::string notice, double seconds) {
  notice_ = std::move(notice);
  notice_until_ = clock_ + seconds;
}

void Player::complain(const Problem& problem) {
  options_.report(problem);
  tell(describe(problem), 10);
}

void Player::warn(const Problem& problem) {
  options_.report(problem);

  std::string sentence = problem.message + ".";
  sentence[0] = static_cast<char>(std::toupper(sentence[0]));

  // One cause is shown once, with the last thing that it has spoilt.
  const std::size_t colon = sentence.find(':');
  const bool repeats = colon != std::string::npos && notice_.ends_with(sentence.substr(colon));
  tell(notice_.empty() || repeats ? sentence : notice_ + " " + sentence, 10);
}

/// As begin_game(), but with the level's cards, which a second try goes without.
void Player::start_game() {
  tell_story(face().cards_for(CardWhen::before_level, playlist_.levels[level_].listed_as),
             [this] { begin_game(); });
}

void Player::begin_game() {
  run_ = fresh_run();
  place_.reset();
  begin_level(level_, with_choices({.seed = options_.seed ? *options_.seed : fresh_seed(),
                                    .lives = playlist_.lives}));
}

void Player::begin_level(std::size_t level, const Start& how) {
  if (game_) runs_.keep(*game_);
  runs_.begin(level);
  game_ = std::make_unique<Game>(playlist_.levels[level].stage, how, &mixer);
  game_->face = playlist_.face;
  game_->ui_scale = ui_scale_;
  level_ = level;
  show(Screen::playing);
}

void Player::finish_level() {
  const World& world = game_->world();
  keep_recording();
  if (!world.fault.empty()) {
    options_.report({.message = world.fault, .file = playlist_.levels[level_].path});
  }

  const bool goes_on = world.outcome == Outcome::won && !is_last_level();
  if (goes_on) standing_.reached = std::max(standing_.reached, static_cast<int>(level_) + 2);
  if (!keep_score() && notice_.empty()) tell("Scores cannot be kept here.", 6);
  const bool has_ending = world.outcome == Outcome::won && !closing_cards().empty();
  show_outcome(goes_on || has_ending ? Screen::cleared : Screen::ended);
}

void Player::show_outcome(Screen screen) {
  outcome_ = screen;
  show(screen);
  play_music_of(shown_card());
}

void Player::leave_game() {
  if (game_ && !game_->world().over()) keep_recording();
  if (game_) keep_score();
  if (game_ && game_->world().outcome == Outcome::won && is_last_level()) level_ = 0;
  game_.reset();
  mixer.stop();
  show(Screen::title);
  play_music_of(shown_card());
}

void Player::quit() {
  leave_game();
  has_quit_ = true;
}

void Player::interrupt() {
  handle({.kind = InputEvent::Kind::focus, .down = false});
  if (game_) keep_score();
}

bool Player::keep_score() {
  if (game_) {
    const World& world = game_->world();
    run_ = {world.score, static_cast<int>(level_) + 1,
            world.outcome == Outcome::won && is_last_level(), local_time("%Y-%m-%d"), run_.run};
    standing_.add(run_);
  }

  const bool is_kept = scoreboard_.share(standing_);
  place_ = standing_.place_of(run_);
  if (game_) runs_.keep(*game_);
  return is_kept;
}

void Player::keep_settings() {
  set_volumes(mixer, settings_, options_.muted);
  profile_.save(settings_);
}

void Player::keep_recording() {
  std::string path = options_.record;
  if (path.empty()) return;

  if (playlist_.levels.size() > 1) {
    path.insert(path.size() - extension_of(path).size(), fmt::format("-{}", level_ + 1));
  }
  save_replay_to(path);
}

void Player::save_replay_to(const std::string& path) {
  FilesRead read;
  read.add(program_path());
  for (const std::string& file : playlist_.files) {
    read.add(file);
  }
  const auto saved = save_replay(record(game_->stage(), game_->how(), game_->inputs()), path,
                                 folder_of(playlist_.levels[level_].path), std::move(read));
  if (!saved) return complain(saved.error());
  tell("Saved " + path, 6);
}

void Player::save_dated_replay() {
  const std::string folder = join_path(options_.data_folder, "replays");
  if (const auto made = make_folders(folder); !made) return complain(made.error());

  save_replay_to(join_path(folder, local_time("%Y%m%d-%H%M%S-") +
                                       safe_file_stem(playlist_.levels[level_].name) +
                                       replay_extension));
}

void Player::save_runs() {
  const Result<std::string> where = runs_.save();
  if (!where) return complain(where.error());
  tell(*where, 20);
}

void Player::watch_replay(const Start& how, const InputLog& inputs) {
  replay_.emplace(RunLog{playlist_.levels[level_].stage, how, 0, inputs}, replay_keyframe_budget);
  replay_game_ = std::make_unique<Game>(playlist_.levels[level_].stage, how, &mixer);
  replay_game_->face = playlist_.face;
  replay_game_->input_source = [this](const Stage&, const World& world) {
    return replay_->log().inputs.at(world.tick + 1);
  };
  replay_game_->on_tick = [this](const World& world, Input, const Events&) {
    replay_->offer(world);
    if (world.tick < replay_ticks() && !world.over()) return;

    // A run that was left unfinished stops where its inputs do.
    replay_game_->paused = !world.over();
    if (playlist_.replay && ending_of(world) != playlist_.replay->ending) {
      tell("This replay did not play as it was recorded.", until_replaced);
    }
  };
  replay_game_->paused = inputs.ticks() == 0;
  show(Screen::watching);
}

void Player::seek_replay(int ticks) {
  Game& game = *replay_game_;
  replay_->seek(std::clamp(game.world().tick + ticks, 0, replay_ticks()));

  const World& world = replay_->world();
  if (world.tick == replay_ticks() && !world.over()) game.paused = true;
  game.set_world(world, replay_->log().inputs);
}

void Player::reload() {
  auto loaded = load_playlist(files_);
  if (!loaded) {
    // The fault may lie in a file that the game did not use before.
    std::vector<std::string> paths = playlist_.files;
    for (const Problem& problem : loaded.error()) {
      options_.report(problem);
      paths.push_back(problem.file);
    }
    watch_.emplace(std::move(paths));
    return tell(describe(loaded.error().front()), until_replaced);
  }

  playlist_ = std::move(*loaded);
  if (screen_ == Screen::card) show(Screen::title);  // Its cards may be gone.
  watch_.emplace(playlist_.files);
  follow_menu();
  runs_.open(playlist_);
  level_ = std::min(level_, playlist_.levels.size() - 1);
  std::for_each(playlist_.warnings.begin(), playlist_.warnings.end(), options_.report);
  tell("Reloaded");

  if (playlist_.replay) {
    watch_replay(playlist_.replay->start, playlist_.replay->inputs);
  } else if (game_) {
    run_ = fresh_run();
    Start how = game_->how();
    if (level_ == 0) how = with_choices({.seed = how.seed, .lives = playlist_.lives});
    begin_level(level_, how);
  } else {
    mixer.play_music(face().file(shown_card().music));
  }
}

void Player::advance(double seconds) {
  constexpr double watch_interval = 0.25;
  clock_ += seconds;

  // A long frame, as in a hidden tab, is no time in which a notice could be read.
  constexpr double longest_seen_frame = 0.25;
  notice_until_ += std::max(0.0, seconds - longest_seen_frame);
  if (clock_ > notice_until_) notice_.clear();

  if (watch_ && clock_ - watched_at_ >= watch_interval) {
    watched_at_ = clock_;
    if (watch_->take_change()) reload();
  }

  if (screen_ == Screen::card) {
    const std::optional<int> ticks = shown_card().ticks;
    story_.since += std::max(0.0, seconds - longest_seen_frame);
    if (ticks && (clock_ - story_.since) * ticks_per_second >= *ticks) next_card();
  } else if (replay_game_) {
    replay_game_->advance(seconds);
  } else if (game_) {
    game_->advance(seconds);
    if (screen_ == Screen::playing && game_->world().over()) finish_level();
  }
}

std::string Player::status() const {
  constexpr std::array names{"title",   "playing", "paused",  "level clear", "",    "replay",
                             "options", "keys",    "gamepad", "high scores", "card"};
  std::string name = names[static_cast<std::size_t>(screen_)];
  if (game() == nullptr) return name;

  const World& world = game()->world();
  if (screen_ == Screen::ended) name = world.fault.empty() ? name_of(world.outcome) : "stopped";
  return fmt::format("{}, score {}, lives {}", name, world.score, world.lives);
}

}  // namespace kasuri
