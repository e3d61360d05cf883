#include "runtime/player/scoreboard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "runtime/player/storage.hpp"
#include "shared/format/files.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

// How alike a game must be to an earlier one of its title, to be taken for a version of it.
constexpr double version_likeness = 0.5;
constexpr double version_likeness_in_place = 0.2;

bool is_sound_score_file(const Value& kept) {
  const auto scores = kept["scores"].items();
  return kept["scores"].is_list() && kept["reached"].is_number() &&
         std::all_of(scores.begin(), scores.end(),
                     [](const Value& entry) { return entry["score"].is_number(); });
}

Standing standing_in(const Value& kept) {
  constexpr int most_levels = 1'000'000;
  Standing standing{.reached = kept_number(kept["reached"], 1, 1, most_levels)};
  std::map<std::int64_t, int> times_seen;
  for (const Value& entry : kept["scores"].items()) {
    HighScore score{static_cast<std::int64_t>(std::clamp(entry["score"].number(), 0.0, 9e18)),
                    kept_number(entry["level"], 1, 1, most_levels), entry["won"].flag(),
                    entry["date"].text(), entry["run"].text()};
    // The first release did not name runs.
    if (score.run.empty()) score.run = fmt::format("{}-{}", score.score, ++times_seen[score.score]);
    standing.add(score);
  }
  return standing;
}

Value scores_value(const Standing& standing) {
  std::vector<Value> scores;
  scores.reserve(standing.scores.size());
  for (const HighScore& entry : standing.scores) {
    scores.push_back(Value::record({{"score", static_cast<double>(entry.score)},
                                    {"level", entry.level},
                                    {"won", entry.won},
                                    {"date", entry.date},
                                    {"run", entry.run}}));
  }
  return Value::list(std::move(scores));
}

}  // namespace

void Standing::add(const HighScore& score) {
  const auto earlier = std::find_if(scores.begin(), scores.end(), [&score](const HighScore& old) {
    return old.run == score.run;
  });
  if (earlier != scores.end()) {
    const auto progress = [](const HighScore& s) { return std::tie(s.score, s.level, s.won); };
    if (progress(score) <= progress(*earlier)) return;
    scores.erase(earlier);
  }
  if (score.score <= 0) return;

  const auto beaten = std::find_if(scores.begin(), scores.end(), [&score](const HighScore& old) {
    return score.score > old.score;
  });
  scores.insert(beaten, score);
  scores.resize(std::min(scores.size(), most_scores));
}

void Standing::add(const Standing& other) {
  reached = std::max(reached, other.reached);
  for (const HighScore& score : other.scores) {
    add(score);
  }
}

std::optional<std::size_t> Standing::place_of(const HighScore& score) const {
  for (std::size_t place = 0; place < scores.size(); ++place) {
    if (scores[place].run == score.run && scores[place].score == score.score) return place;
  }
  return std::nullopt;
}

Scoreboard::Scoreboard(std::string folder, KeptFiles::Report report)
    : folder_(std::move(folder)), files_("scores", is_sound_score_file, std::move(report)) {}

Standing Scoreboard::open(const Playlist& game, const std::string& place, const std::string& mode) {
  if (folder_.empty()) return {};

  title_ = game.title;
  place_ = fmt::format("{:016x}", hash_text(place));
  fingerprint_ = fingerprint_of(game);

  std::uint64_t version = hash_text(place);
  for (const std::uint32_t hash : fingerprint_) {
    version = mix(version, hash);
  }
  const std::string stem = safe_file_stem(game.title + "\n" + game.author + mode);
  path_ = join_path(folder_, fmt::format("{}-{:08x}.json", stem, version >> 32U));

  std::optional<Standing> own;
  double own_likeness = 0;
  Standing inherited = standing_in(files_.read(path_));
  for (const std::string& name : stored_names(folder_)) {
    if (!name.starts_with(stem) || !name.ends_with(".json")) continue;
    const std::string path = join_path(folder_, name);
    const Value kept = files_.read(path);

    // The first release had one file for a title, which could be that of any of its games.
    const bool is_anyones = !kept.has("fingerprint");
    const double alike = likeness(fingerprint_, fingerprint_in(kept));
    if (is_anyones || alike >= version_likeness) inherited.add(standing_in(kept));

    const double needed = kept["place"].text() == place_ ? version_likeness_in_place : 1;
    if (is_anyones || alike < needed || alike <= own_likeness) continue;
    own = standing_in(kept);
    own_likeness = alike;
    path_ = path;
  }
  return own ? *own : inherited;
}

bool Scoreboard::share(Standing& standing) {
  return files_.update(path_, [&](const Value& kept) {
    Standing merged = standing_in(kept);
    merged.add(standing);
    standing = std::move(merged);
    if (standing == Standing{}) return Value();

    return Value::record({{"title", title_},
                          {"reached", standing.reached},
                          {"scores", scores_value(standing)},
                          {"place", place_},
                          {"fingerprint", fingerprint_value(fingerprint_)}});
  });
}

std::string safe_file_stem(const std::string& text) {
  std::string stem;
  for (const char letter : lower_case(text).substr(0, 32)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      stem += letter;
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
  }
  if (!stem.empty() && stem.back() != '-') stem += '-';
  return fmt::format("{}{:08x}", stem, hash_text(text) >> 32U);
}

}  // namespace kasuri
