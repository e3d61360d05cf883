#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/exchange/export/archive.hpp"
#include "editor/exchange/import/formats.hpp"
#include "fuzz.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/replay/run_values.hpp"
#include "runtime/replay/runs_file.hpp"
#include "runtime/stage/check.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/bundle.hpp"
#include "shared/format/comments.hpp"
#include "shared/format/json_text.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/upgrade_text.hpp"
#include "shared/level/formula.hpp"
#include "shared/level/pose.hpp"
#include "shared/pattern/pattern.hpp"

namespace kasuri::fuzz {
namespace {

template <class T>
bool is_read(const Result<T>& result) {
  if (!result) {
    require(!result.error().message.empty(), "an error has a message");
    require(!describe(result.error()).empty(), "an error can be described");
  }
  return result.has_value();
}

/// Whatever pattern a level names is this one, so that no input decides which files are read.
Assets stand_in_assets(const Level& level) {
  static const auto pattern = std::make_shared<const std::string>(
      "<bulletml><action label='top'><fire><bullet><action><wait>9</wait><fire><bullet/></fire>"
      "<vanish/></action></bullet></fire><changeSpeed><speed>2</speed><term>9</term></changeSpeed>"
      "</action></bulletml>");

  Assets assets = list_assets(level);
  for (auto& entry : assets) {
    entry.second.bytes = pattern;
  }
  return assets;
}

void play_import(const Result<Import>& import) {
  if (!is_read(import)) return;

  for (const auto& file : import->files) {
    require(!file.first.starts_with('/') && file.first.find("..") == std::string::npos,
            "an import stays within its folder");
  }

  const Level& level = import->levels.back().level;
  Assets assets = list_assets(level);
  for (auto& entry : assets) {
    const auto file = import->files.find(entry.first);
    if (file != import->files.end()) entry.second.bytes = file->second;
  }

  const auto saved = parse_own_level(write_level(level), "imported.json");
  require(saved.has_value(), "an imported level loads");
  const auto stage = compile(saved->level, assets);
  require(stage.has_value(), "an imported level plays");
  play(*stage);
}

}  // namespace

void level(const std::string& bytes) {
  const auto file = parse_own_level(bytes, "fuzz.json");
  if (!is_read(file)) return;

  const Assets assets = stand_in_assets(file->level);
  std::vector<Problem> problems = check(file->level, assets);
  locate(problems, file->source);

  const std::string text = write_level(file->level);
  const auto again = parse_own_level(text, "again.json");
  require(again && write_level(again->level) == text, "saving a saved level changes no byte");

  // The editor draws a level that has errors, too.
  if (!file->level.objects.empty()) hitbox_bounds(parts_of(file->level, file->level.objects[0]));
  if (const auto stage = compile(file->level, assets); is_read(stage)) play(*stage);
}

/// As `kasuri fmt` and `kasuri upgrade` do, which work on the text as well as on its values.
void rewrite(const std::string& bytes) {
  const auto file = parse_own_level(bytes, "fuzz.json");
  if (!file || has_errors(file->problems)) return;

  const auto rewritten = [](const std::string& text) {
    const auto again = parse_own_level(text, "again.json");
    require(again.has_value(), "a rewritten level loads");
    return write_level(again->level);
  };
  const std::string text = write_level(file->level);
  if (file->source.had_comments) {
    require(rewritten(with_comments_of(*decoded_text(bytes, ""), text)) == text,
            "keeping comments changes no value");
  }

  const Upgraded newest = upgraded(file->level);
  if (!file->level.root["format"].is_number() || has_errors(validate(newest.level))) return;
  require(rewritten(upgraded_text(bytes, *file, newest)) == write_level(newest.level),
          "an upgraded text has the upgraded level");
}

void library(const std::string& bytes) {
  const auto file = parse_library(bytes, "fuzz.klib");
  if (!is_read(file)) return;

  const std::string text = write_library(file->library);
  const auto again = parse_library(text, "again.klib");
  require(again && write_library(again->library) == text, "saving a saved library changes no byte");

  // Whatever library it names is itself again, so that no input decides which files are read.
  const LevelFile own = *parse_own_level(R"({"format": 2, "rules": 2, "uses": ["fuzz.klib"],
    "field": {"size": [480, 640]}, "types": {"drone": {"category": "enemy"}},
    "collisions": [{"who": "enemy", "hits": ["ship"], "effect": "notify"}],
    "objects": [{"id": "a", "type": "ship", "at": [9, 9]}, {"id": "b", "type": "drone", "at": [9, 9]}]})",
                                         "fuzz.json");
  const LevelFile user =
      with_libraries(own, ".", [&](const std::string&) -> const auto& { return file; });
  require(write_level(user.level) == write_level(own.level), "a level saves none of its library");

  const Assets assets = stand_in_assets(user.level);
  std::vector<Problem> problems = check(user.level, assets);
  locate(problems, user);
  if (const auto stage = compile(user.level, assets); is_read(stage)) play(*stage);
}

void pack(const std::string& bytes) {
  const auto file = parse_pack(bytes, "fuzz.kpack");
  if (!is_read(file) || has_errors(file->problems)) return;

  const std::string text = write_pack(file->pack);
  const auto again = parse_pack(text, "again.kpack");
  require(again && write_pack(again->pack) == text, "saving a saved pack changes no byte");
}

void replay(const std::string& bytes) {
  auto read = parse_replay(bytes, "fuzz.kreplay");
  if (!is_read(read)) return;
  require(parse_replay(write_replay(*read), "again.kreplay").has_value(), "a saved replay loads");

  // A replay can rightly be a day long, and its level as crowded as any.
  const auto stage = compile(read->level, read->patterns);
  if (!is_read(stage) || !play(*stage)) return;
  read->inputs.truncate(stage->guns.empty() && stage->placements.size() < 100 ? 200 : 3);
  read->ending.ticks = std::min(read->ending.ticks, read->inputs.ticks());
  is_read(verify(*read));
}

void runs(const std::string& bytes) {
  const auto file = parse_runs(bytes, "fuzz.kruns");
  if (!is_read(file)) return;

  for (const RunsFile::Run& run : file->runs) {
    const Value packed = packed_inputs(run.inputs);
    require(listed_inputs(RunReader(packed).inputs({})) == listed_inputs(run.inputs),
            "packed inputs unpack as they were");
    require(run.level < file->levels.size(), "a run is of one of its file's levels");
  }
  if (file->levels.empty()) return;

  const RunsFile::Played& played = file->levels.front();
  if (const auto stage = compile(played.level, played.patterns); is_read(stage)) play(*stage);
}

void bulletml(const std::string& bytes) {
  const auto pattern = parse_pattern(bytes, "fuzz.xml");
  if (!is_read(pattern)) return;

  // One that runs away has been seen to stop, and would take a million steps a tick in a level.
  if (play_alone(**pattern)) play_import(import_bulletml(bytes, "fuzz.xml", "fuzz").finish());
}

void lbreakout(const std::string& bytes) {
  play_import(import_lbreakout(bytes, "fuzz", "fuzz").finish());
}

void tiled(const std::string& bytes) {
  const std::string path = KASURI_SOURCE_DIR "/tests/editor/exchange/maps/fuzz.tmx";
  play_import(bytes.starts_with("\x1f\x8b") ? parse_import(bytes, path)
                                            : import_tiled(bytes, path, "fuzz").finish());
}

/// A project that is dropped on the browser's editor, or the game within an exported program.
void archive(const std::string& bytes) {
  if (const auto bundle = parse_bundle(bytes)) {
    require(parse_bundle(write_bundle(*bundle)) == bundle, "a bundle gives back its files");
  }

  const auto files = files_of_zip(bytes, "fuzz.zip");
  if (!is_read(files)) return;
  for (const OutputFile& file : *files) {
    require(
        !file.path.starts_with('/') && ("/" + file.path + "/").find("/../") == std::string::npos,
        "an archive stays within its folder");
  }
}

/// What is typed where a number is wanted, which may be a formula.
void number(const std::string& bytes) {
  if (const auto formula = parse_formula(bytes, {"score", "lives"})) {
    FormulaInputs inputs{.score = 7, .lives = 3};
    require(std::isfinite(evaluate(*formula, inputs)), "a formula's value is finite");
    require(parse_formula(renamed_in_formula(bytes, "lives", "min"), {"score", "min"}).has_value(),
            "a formula follows a counter's new name");
  }

  for (const char* unit : {"", "px", "ticks", "°"}) {
    const auto value = typed_number(bytes, unit);
    require(value ? std::isfinite(*value) : !value.error().empty(),
            "a number is finite, or refused");
    if (!value) continue;

    require(typed_number(short_number(*value)).has_value(), "a number that is shown can be typed");
    require(std::isfinite(rounded_to(*value, 0.5)), "a rounded number is finite");
    require(!fraction_text(*value).empty() && !seconds_text(*value).empty(),
            "any number can be shown");
  }
}

}  // namespace kasuri::fuzz
