#include "runtime/replay/runs_file.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "runtime/replay/run_values.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri {
namespace {

/// Packed inputs take up to 24 times their text in memory.
constexpr std::size_t runs_file_bytes = std::size_t{64} << 20U;

std::string read_id(RunReader& reader, const Place& owner) {
  if (!reader.at(owner).is_record()) reader.refuse(owner, "keys and values, in braces");
  const std::string& id = reader.at(owner / "id").text();
  if (id.empty()) reader.refuse(owner / "id", "a text");
  return id;
}

RunsFile::Played read_played(RunReader& reader, const Place& place) {
  reader.refuse_mistyped_keys(place, {"id", "name", "number", "patterns", "level"});
  RunsFile::Played played{read_id(reader, place), {reader.at(place / "name").text()}};
  if (reader.at(place).has("number"))
    played.name.number = reader.whole(place / "number", 1, 1'000'000);
  played.patterns = reader.patterns(place / "patterns");
  played.level = reader.level(place / "level");
  return played;
}

RunsFile::Run read_run(RunReader& reader, const Place& place,
                       const std::map<std::string, std::size_t>& levels) {
  reader.refuse_mistyped_keys(
      place, {"id", "level", "seed", "lives", "score", "counters", "ending", "inputs"});
  RunsFile::Run run{read_id(reader, place)};
  if (const auto level = levels.find(reader.at(place / "level").text()); level != levels.end()) {
    run.level = level->second;
  } else {
    reader.refuse(place / "level", "the id of one of the file's levels");
  }

  run.start = reader.start(place);
  run.ending = reader.ending(place / "ending");
  run.inputs = reader.inputs(place / "inputs");
  if (run.inputs.ticks() != run.ending.ticks) {
    reader.refuse(place / "inputs",
                  fmt::format("as long as the run, which has {} ticks, and not {}",
                              run.ending.ticks, run.inputs.ticks()));
  }
  return run;
}

}  // namespace

Result<RunsFile> parse_runs(std::string bytes, const std::string& file) {
  const auto json = parse_run_document(std::move(bytes), file, DocumentKind::runs);
  if (!json) return tl::unexpected(json.error());

  RunReader reader(json->value);
  reader.refuse_mistyped_keys({}, {"format", "kind", "levels", "runs"});
  reader.whole(Place() / "format", runs_format, runs_format);

  RunsFile read;
  std::map<std::string, std::size_t> by_id;
  const std::size_t levels = reader.list(Place() / "levels").size();
  for (std::size_t i = 0; i < levels && !reader.problem(); ++i) {
    read.levels.push_back(read_played(reader, Place() / "levels" / i));
    by_id.emplace(read.levels.back().id, i);
  }
  const std::size_t runs = reader.list(Place() / "runs").size();
  for (std::size_t i = 0; i < runs && !reader.problem(); ++i) {
    read.runs.push_back(read_run(reader, Place() / "runs" / i, by_id));
  }

  if (const auto& problem = reader.problem()) return refusal(*problem, json->source);
  return read;
}

Result<RunsFile> load_runs(const std::string& path) {
  auto bytes = read_file(path, runs_file_bytes);
  if (!bytes) return tl::unexpected(bytes.error());
  return parse_runs(std::move(*bytes), path);
}

Value played_level_value(const LevelName& name, const Stage& stage) {
  std::vector<Member> members{{"name", name.text}};
  if (name.number > 1) members.push_back({"number", name.number});
  const Value patterns = patterns_value(stage.assets);
  if (!patterns.members().empty()) members.push_back({"patterns", patterns});
  members.push_back({"level", to_value(stage.level).without("$schema").without("meta")});

  members.insert(members.begin(), {"id", hash_digits(Value::record(members).hash())});
  return Value::record(std::move(members));
}

Value played_run_value(const std::string& id, const Value& played_level, const Start& start,
                       const InputLog& inputs, const Ending& ending) {
  std::vector<Member> members{{"id", id}, {"level", played_level["id"]}};
  add_start(members, start);
  members.push_back({"ending", ending_value(ending)});
  members.push_back({"inputs", packed_inputs(inputs)});
  return Value::record(std::move(members));
}

Value runs_value(std::vector<Value> played_levels, std::vector<Value> played_runs) {
  return Value::record({{"format", runs_format},
                        {"kind", "runs"},
                        {"levels", Value::list(std::move(played_levels))},
                        {"runs", Value::list(std::move(played_runs))}});
}

}  // namespace kasuri
