#include "runtime/replay/replay_file.hpp"

#include <algorithm>

#include "runtime/replay/run_values.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/output.hpp"
#include "shared/level/library.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

std::vector<Checkpoint> read_checkpoints(RunReader& reader) {
  std::vector<Checkpoint> checkpoints;
  const std::size_t count = reader.list(Place() / "hashes").size();
  for (std::size_t i = 0; i < count && !reader.problem(); ++i) {
    const Place place = Place() / "hashes" / i;
    const int earliest = checkpoints.empty() ? 1 : checkpoints.back().tick + 1;
    const auto trace = from_base64(reader.at(place / "trace").text());
    if (!trace) reader.refuse(place / "trace", "base64 text");

    checkpoints.push_back({reader.whole(place / "tick", earliest, limits::ticks),
                           reader.hash(place / "hash"), trace.value_or("")});
  }
  return checkpoints;
}

/// Its level has a format of its own.
int oldest_format_for(const Replay& replay) {
  const auto& runs = replay.inputs.runs();
  const bool has_newer_buttons = std::any_of(runs.begin(), runs.end(), [](const auto& run) {
    return run.input.bomb || run.input.special;
  });
  return has_newer_buttons || !replay.start.counters.empty() ? 2 : 1;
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
  const auto json = parse_run_document(std::move(bytes), file, DocumentKind::replay);
  if (!json) return tl::unexpected(json.error());

  // In format 1, `counters` is an unknown key.
  const bool has_counters = json->value["format"].number() >= 2;
  const Value document = has_counters ? json->value : json->value.without("counters");
  std::vector<std::string> keys{"format", "kind",   "player",   "folder", "seed",   "lives",
                                "score",  "ending", "patterns", "inputs", "hashes", "level"};
  if (has_counters) keys.emplace_back("counters");

  RunReader reader(document);
  reader.refuse_mistyped_keys({}, keys);
  reader.whole(Place() / "format", 1, replay_format);

  Replay replay;
  replay.folder = json->value["folder"].text();
  replay.player = json->value["player"].text();
  replay.start = reader.start({});
  replay.ending = reader.ending(Place() / "ending");
  replay.patterns = reader.patterns(Place() / "patterns");
  replay.inputs = reader.inputs(Place() / "inputs");
  replay.checkpoints = read_checkpoints(reader);
  replay.level = reader.level(Place() / "level");
  if (const auto& problem = reader.problem()) return refusal(*problem, json->source);
  return replay;
}

Result<Replay> load_replay(const std::string& path) {
  auto bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());
  return parse_replay(std::move(*bytes), path);
}

std::string write_replay(const Replay& replay) {
  std::vector<Member> members{{"format", oldest_format_for(replay)}, {"kind", "replay"}};
  if (!replay.player.empty()) members.push_back({"player", replay.player});
  if (!replay.folder.empty()) members.push_back({"folder", replay.folder});
  add_start(members, replay.start);
  members.push_back({"ending", ending_value(replay.ending)});
  if (!replay.patterns.empty()) members.push_back({"patterns", patterns_value(replay.patterns)});
  members.push_back({"inputs", listed_inputs(replay.inputs)});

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
