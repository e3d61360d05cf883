#include "runtime/replay/replay_file.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "runtime/sim/body.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/output.hpp"
#include "shared/level/library.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

/// From the lowest bit up.
constexpr std::array button_bits{&Input::fire, &Input::focus, &Input::bomb, &Input::special};
constexpr double most_score = 9e15;

/// Reads the values of a replay, and keeps the first that is wrong.
class ReplayReader {
 public:
  explicit ReplayReader(const Value& document) : document_(document) {}

  const std::optional<Problem>& problem() const { return problem_; }

  Replay read() {
    refuse_mistyped_keys(Place(), {"format", "kind", "player", "folder", "seed", "lives", "score",
                                   "counters", "ending", "patterns", "inputs", "hashes", "level"});
    refuse_mistyped_keys(Place() / "ending", {"ticks", "outcome", "score", "lives", "hash"});
    whole<int>(Place() / "format", 1, replay_format);

    Replay replay;
    replay.folder = document_["folder"].text();
    replay.player = document_["player"].text();
    replay.start.seed = seed();
    if (document_.has("lives")) replay.start.lives = whole<int>(Place() / "lives", 1, 1e6);
    if (document_.has("score")) {
      replay.start.score = whole<std::int64_t>(Place() / "score", -most_score, most_score);
    }
    read_counters(replay.start);

    replay.ending = ending();
    read_patterns(replay.patterns);
    read_inputs(replay.inputs);
    read_checkpoints(replay.checkpoints);
    return replay;
  }

 private:
  const Value& at(const Place& place) const {
    const Value* value = find_at(document_, place);
    return value != nullptr ? *value : document_[""];
  }

  void refuse(const Place& place, const std::string& must) {
    if (problem_) return;
    const char* state = find_at(document_, place) == nullptr ? "is missing, and " : "";
    problem_ = {fmt::format("{} {}must be {}", place.text(), state, must), "wrong-form",
                Severity::error, place};
  }

  /// Any other unknown key is let be, as a later release may have added it.
  void refuse_mistyped_keys(const Place& place, const std::vector<std::string>& keys) {
    for (const Member& member : at(place).members()) {
      const auto nearest = problem_ ? std::nullopt : nearest_name(member.key, keys);
      if (!nearest || at(place).has(*nearest)) continue;
      problem_ = {"unknown key " + in_quotes(member.key) + suggestion(member.key, keys),
                  "unknown-key", Severity::error, place / member.key};
    }
  }

  static bool is_whole(const Value& value, double min, double max) {
    const double number = value.number();
    return value.is_number() && number == std::floor(number) && number >= min && number <= max;
  }

  const char* unquote(const Place& place) const {
    return at(place).is_text() ? ", without quotes" : "";
  }

  template <class Whole>
  Whole whole(const Place& place, double min, double max) {
    if (is_whole(at(place), min, max)) return static_cast<Whole>(at(place).number());
    refuse(place, fmt::format("a whole number from {} to the limit of {}{}", number_text(min),
                              number_text(max), unquote(place)));
    return static_cast<Whole>(min);
  }

  std::uint64_t digits(const Place& place, const std::string& text, int base, const char* must) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (error != std::errc() || end != text.data() + text.size()) refuse(place, must);
    return number;
  }

  std::uint64_t hash(const Place& place) {
    return digits(place, at(place).text(), 16, "16 hexadecimal digits, in quotes");
  }

  std::uint64_t seed() {
    const Place place = Place() / "seed";
    const std::string* exact = at(place).exact_digits();
    const std::string must = std::string("a whole number from 0 to 2^64 - 1") + unquote(place);
    if (exact != nullptr) return digits(place, *exact, 10, must.c_str());
    if (!is_whole(at(place), 0, most_score)) refuse(place, must);
    return whole<std::uint64_t>(place, 0, most_score);
  }

  std::span<const Value> list(const char* key) {
    if (!document_[key].is_list()) refuse(Place() / key, "a list");
    return document_[key].items();
  }

  Ending ending() {
    const Place place = Place() / "ending";
    Ending ending{whole<int>(place / "ticks", 0, limits::ticks), Outcome::playing,
                  whole<std::int64_t>(place / "score", -most_score, most_score),
                  whole<int>(place / "lives", 0, 1e6), hash(place / "hash")};

    for (const Outcome outcome : {Outcome::playing, Outcome::won, Outcome::lost}) {
      ending.outcome = outcome;
      if (at(place / "outcome").text() == name_of(outcome)) return ending;
    }
    refuse(place / "outcome",
           R"("playing", "won" or "lost")" +
               suggestion(at(place / "outcome").text(), {"playing", "won", "lost"}));
    return ending;
  }

  void read_counters(Start& start) {
    const Place place = Place() / "counters";
    if (document_.has("counters") && !at(place).is_record()) {
      refuse(place, R"(names with numbers, such as {"power": 2})");
    }
    for (const Member& member : at(place).members()) {
      if (!member.value.is_number()) refuse(place / member.key, "a number");
      start.counters.emplace_back(member.key, member.value.number());
    }
  }

  void read_patterns(Assets& patterns) {
    for (const Member& member : document_["patterns"].members()) {
      const Value& coded = member.value["base64"];
      auto bytes = coded.is_text() ? from_base64(coded.text()) : std::nullopt;
      if (member.value.is_text()) bytes = member.value.text();
      if (!bytes) return refuse(Place() / "patterns" / member.key, "a BulletML file's text");

      patterns[forward_slashed(member.key)] = {
          FileKind::pattern, std::make_shared<const std::string>(*bytes), {}};
    }
  }

  void read_inputs(InputLog& log) {
    const auto runs = list("inputs");
    for (std::size_t i = 0; i < runs.size() && !problem_; ++i) {
      const std::size_t length = runs[i].items().size();
      if (length != 4 && length != 6) {
        return refuse(Place() / "inputs" / i, "[ticks, x, y, buttons], with or without a pointer");
      }

      // A long replay has many runs, so a Place is made only for a wrong one.
      const auto part = [&](std::size_t n, double min, double max) {
        if (is_whole(runs[i].item(n), min, max)) return static_cast<int>(runs[i].item(n).number());
        return whole<int>(Place() / "inputs" / i / n, min, max);
      };
      const int buttons = part(3, 0, (1 << button_bits.size()) - 1);
      Input input{static_cast<std::int8_t>(part(1, -128, 127)),
                  static_cast<std::int8_t>(part(2, -128, 127))};
      for (std::size_t bit = 0; bit < button_bits.size(); ++bit) {
        input.*button_bits[bit] = (buttons & (1 << bit)) != 0;
      }
      input.pointing = length == 6;
      if (input.pointing) {
        input.pointer_x = part(4, -0x1p31, 0x1p31 - 1);
        input.pointer_y = part(5, -0x1p31, 0x1p31 - 1);
      }

      log.append(input, part(0, 1, limits::ticks));
      if (log.ticks() > limits::ticks) {
        refuse(Place() / "inputs", fmt::format("within the limit of {} ticks", limits::ticks));
      }
    }
  }

  void read_checkpoints(std::vector<Checkpoint>& checkpoints) {
    const std::size_t count = list("hashes").size();
    for (std::size_t i = 0; i < count && !problem_; ++i) {
      const Place place = Place() / "hashes" / i;
      const int earliest = checkpoints.empty() ? 1 : checkpoints.back().tick + 1;
      const auto trace = from_base64(at(place / "trace").text());
      if (!trace) refuse(place / "trace", "base64 text");

      checkpoints.push_back({whole<int>(place / "tick", earliest, limits::ticks),
                             hash(place / "hash"), trace.value_or("")});
    }
  }

  const Value& document_;
  std::optional<Problem> problem_;
};

Value input_value(const Input& input, int ticks) {
  int buttons = 0;
  for (std::size_t bit = 0; bit < button_bits.size(); ++bit) {
    if (input.*button_bits[bit]) buttons |= 1 << bit;
  }

  std::vector<Value> parts{ticks, int{input.x}, int{input.y}, buttons};
  if (input.pointing) parts.insert(parts.end(), {int{input.pointer_x}, int{input.pointer_y}});
  return Value::list(std::move(parts));
}

Value patterns_value(const Assets& patterns) {
  std::vector<Member> members;
  for (const auto& [path, asset] : patterns) {
    if (!asset.bytes) continue;
    const bool is_text = !first_invalid_utf8(*asset.bytes);
    members.push_back({path, is_text ? Value(*asset.bytes)
                                     : Value::record().with("base64", to_base64(*asset.bytes))});
  }
  return Value::record(std::move(members));
}

/// A level's own text, as a member of a replay.
std::string level_member(const Level& level) {
  std::string member = ",\n  \"level\": ";
  std::string text = write_level(flattened(level));
  text.pop_back();
  for (const char c : text) {
    member += c;
    if (c == '\n') member += "  ";
  }
  return member;
}

}  // namespace

Result<Replay> parse_replay(std::string bytes, const std::string& file) {
  const auto json = parse_json(std::move(bytes), file);
  if (!json) return tl::unexpected(json.error());
  if (auto kind = require_kind(json->value, DocumentKind::replay, json->source); !kind) {
    return tl::unexpected(kind.error());
  }
  if (has_errors(json->problems)) return tl::unexpected(json->problems.front());

  ReplayReader reader(json->value);
  Replay replay = reader.read();
  if (reader.problem()) return refusal(*reader.problem(), json->source);

  const auto in_level = [&](const Problem& problem) {
    return refusal({"level: " + problem.message, problem.code, Severity::error,
                    Place() / "level" / problem.place},
                   json->source);
  };
  auto level = to_level(json->value["level"], {});
  if (!level) return in_level(level.error());
  const std::vector<Problem> problems = validate(*level);
  if (const Problem* error = first_error(problems)) return in_level(*error);

  replay.level = std::move(*level);
  return replay;
}

Result<Replay> load_replay(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());
  return parse_replay(std::move(*bytes), path);
}

std::string write_replay(const Replay& replay) {
  // Only counters need the newer format.
  const int format = replay.start.counters.empty() ? 1 : replay_format;
  std::vector<Member> members{{"format", format}, {"kind", "replay"}};
  if (!replay.player.empty()) members.push_back({"player", replay.player});
  if (!replay.folder.empty()) members.push_back({"folder", replay.folder});
  members.push_back({"seed", Value::whole(replay.start.seed)});
  if (replay.start.lives) members.push_back({"lives", *replay.start.lives});
  if (replay.start.score != 0)
    members.push_back({"score", static_cast<double>(replay.start.score)});
  Value counters = Value::record();
  for (const auto& [name, value] : replay.start.counters) {
    counters = counters.with(name, value);
  }
  if (!counters.members().empty()) members.push_back({"counters", counters});

  const Ending& ending = replay.ending;
  members.push_back({"ending", Value::record({{"ticks", ending.ticks},
                                              {"outcome", name_of(ending.outcome)},
                                              {"score", static_cast<double>(ending.score)},
                                              {"lives", ending.lives},
                                              {"hash", hash_digits(ending.hash)}})});
  if (!replay.patterns.empty()) members.push_back({"patterns", patterns_value(replay.patterns)});

  std::vector<Value> inputs;
  int before = 0;
  for (const InputLog::Run& run : replay.inputs.runs()) {
    inputs.push_back(input_value(run.input, run.last_tick - before));
    before = run.last_tick;
  }
  members.push_back({"inputs", Value::list(std::move(inputs))});

  std::vector<Value> hashes;
  hashes.reserve(replay.checkpoints.size());
  for (const Checkpoint& checkpoint : replay.checkpoints) {
    hashes.push_back(Value::record({{"tick", checkpoint.tick},
                                    {"hash", hash_digits(checkpoint.hash)},
                                    {"trace", to_base64(checkpoint.trace)}}));
  }
  members.push_back({"hashes", Value::list(std::move(hashes))});

  std::string text = json_document(Value::record(std::move(members)));
  return text.insert(text.rfind("\n}"), level_member(replay.level));
}

OutputFile replay_output(Replay replay, const std::string& path, const std::string& level_folder) {
  const bool has_art = list_assets(replay.level).size() > replay.patterns.size();
  replay.folder = has_art ? relative_path(level_folder, folder_of(path)) : "";
  return {.path = path, .bytes = write_replay(replay), .kind = DocumentKind::replay};
}

Result<void> save_replay(Replay replay, const std::string& path, const std::string& level_folder,
                         FilesRead read) {
  add_named_files(read, replay.level, level_folder);

  OutputFile file = replay_output(std::move(replay), path, level_folder);
  file.makes_folder = false;
  return save_output(std::move(file), read);
}

Assets assets_of(const Replay& replay, const std::string& path) {
  Assets assets = load_assets(replay.level, join_path(folder_of(path), replay.folder));
  for (const auto& [name, pattern] : replay.patterns) {
    assets[name] = pattern;
  }
  return assets;
}

}  // namespace kasuri
