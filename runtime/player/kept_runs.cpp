#include "runtime/player/kept_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include "runtime/player/scoreboard.hpp"
#include "runtime/player/storage.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/paths.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {
namespace {

/// How alike a game must be to an earlier one of its title and author, to go on with its runs.
constexpr double runs_likeness = 0.2;

/// Of a level that is larger, only the id is kept. Its runs last as long as the game has it.
constexpr std::size_t most_kept_level_bytes = KeptRuns::most_bytes / 4;

bool is_sound_runs_file(const Value& kept) {
  const auto has_ids = [](const Value& list) {
    return list.is_list() && std::all_of(list.items().begin(), list.items().end(),
                                         [](const Value& item) { return item["id"].is_text(); });
  };
  return kept["format"] == Value(runs_format) && has_ids(kept["levels"]) && has_ids(kept["runs"]);
}

std::string runs_text(const Value& runs) {
  return json_document(runs);
}

/// The newest runs that fit, or the very newest if none does, with the levels that they need.
Value newest_runs(const std::vector<Value>& runs, const std::map<std::string, Value>& levels) {
  constexpr std::size_t margin = 8;  // What stands between two lines.
  std::vector<Value> chosen;
  std::vector<Value> needed;
  std::set<std::string> counted;
  std::size_t bytes = 0;
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    const auto level = levels.find((*run)["level"].text());
    if (level == levels.end()) continue;

    const bool is_new = counted.insert(level->first).second;
    bytes += margin + json_line(*run).size() + (is_new ? json_line(level->second).size() : 0);
    if (bytes > KeptRuns::most_bytes && !chosen.empty()) break;

    chosen.push_back(*run);
    if (is_new) needed.push_back(level->second);
  }
  return runs_value({needed.rbegin(), needed.rend()}, {chosen.rbegin(), chosen.rend()});
}

}  // namespace

KeptRuns::KeptRuns(std::string data_folder, KeptFiles::Report report)
    : data_folder_(std::move(data_folder)),
      files_("runs", is_sound_runs_file, std::move(report), runs_text) {}

void KeptRuns::open(const Playlist& game) {
  game_.clear();
  std::map<std::string, int> namesakes;
  for (const Playlist::Entry& entry : game.levels) {
    const LevelName name{entry.name, ++namesakes[entry.name]};
    game_.push_back(std::make_shared<Playable>(Playable{name, entry.stage, {}}));
  }
  if (data_folder_.empty()) return;

  fingerprint_ = fingerprint_of(game);
  if (!path_.empty() || game.replay) return;

  const std::string folder = join_path(data_folder_, "kept-runs");
  stem_ = safe_file_stem(game.title + "\n" + game.author);
  path_ =
      join_path(folder, fmt::format("{}-{:08x}{}", stem_,
                                    fingerprint_value(fingerprint_).hash() >> 32U, runs_extension));

  double best = runs_likeness;
  for (const std::string& name : stored_names(folder)) {
    if (!name.starts_with(stem_) || !name.ends_with(runs_extension)) continue;

    const Value kept = files_.read(join_path(folder, name));
    const double alike = likeness(fingerprint_, fingerprint_in(kept));
    if (!is_sound_runs_file(kept) || alike < best) continue;

    best = alike;
    path_ = join_path(folder, name);
    has_earlier_ = !kept["runs"].items().empty();
  }
}

void KeptRuns::begin(std::size_t level) {
  std::random_device random;
  level_ = game_[level];
  run_id_ = fmt::format("{:08x}{:08x}", random(), random());
  kept_ticks_ = 0;
}

const Value& KeptRuns::value_of(Playable& level) {
  if (level.value.is_null()) level.value = played_level_value(level.name, *level.stage);
  return level.value;
}

void KeptRuns::keep(const Game& game) {
  const int ticks = game.world().tick;
  if (path_.empty() || ticks == kept_ticks_ || ticks > limits::ticks) return;
  if (std::exchange(kept_ticks_, ticks) > 0) runs_.pop_back();

  const Value& level = value_of(*level_);
  if (const auto [known, is_new] = levels_.try_emplace(level["id"].text(), level);
      is_new && json_line(level).size() > most_kept_level_bytes) {
    known->second = Value::record({{"id", level["id"]}});
  }
  runs_.push_back(
      played_run_value(run_id_, level, game.how(), game.inputs(), ending_of(game.world())));

  files_.update(path_, [this](const Value& kept) {
    return joined_with(kept).with("fingerprint", fingerprint_value(fingerprint_));
  });
}

/// Other windows and earlier launches have kept runs too.
Value KeptRuns::joined_with(const Value& kept) const {
  if (!is_sound_runs_file(kept)) return newest_runs(runs_, levels_);

  std::map<std::string, Value> levels = levels_;
  for (const Value& level : kept["levels"].items()) {
    levels.emplace(level["id"].text(), level);
  }

  std::set<std::string> own;
  for (const Value& run : runs_) {
    own.insert(run["id"].text());
  }
  std::vector<Value> runs;
  for (const Value& run : kept["runs"].items()) {
    if (own.count(run["id"].text()) == 0) runs.push_back(run);
  }
  runs.insert(runs.end(), runs_.begin(), runs_.end());
  return newest_runs(runs, levels);
}

Result<std::string> KeptRuns::save() {
  const Value all = joined_with(files_.read(path_));

  std::vector<Value> levels;
  std::set<std::string> ids;
  for (Value level : all["levels"].items()) {
    for (std::size_t i = 0; i < game_.size() && !level.has("level"); ++i) {
      if (value_of(*game_[i])["id"] == level["id"]) level = game_[i]->value;
    }
    if (!level.has("level")) continue;

    ids.insert(level["id"].text());
    levels.push_back(std::move(level));
  }

  std::vector<Value> runs;
  for (const Value& run : all["runs"].items()) {
    if (ids.count(run["level"].text()) != 0) runs.push_back(run);
  }
  if (runs.empty()) return failure("no-runs", "", "there are no runs to save yet");

  // By its first run, the name differs from tester to tester, and a later file takes the place only
  // of one whose runs it has.
  const std::string title = stem_.substr(0, stem_.rfind('-') + 1);
  const std::string name =
      fmt::format("{}runs-{:08x}{}", title, runs.front()["id"].hash() >> 32U, runs_extension);
  return hand_over_file(join_path(data_folder_, "runs"), name,
                        runs_text(runs_value(std::move(levels), std::move(runs))));
}

}  // namespace kasuri
