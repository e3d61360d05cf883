#include "editor/exchange/export/engine_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "editor/exchange/c/header.hpp"
#include "editor/exchange/godot/folder.hpp"
#include "editor/exchange/hitboxes/document.hpp"
#include "editor/exchange/lua/module.hpp"
#include "runtime/stage/changes.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

std::string engine_text(const Value& document, const ExportRequest& request) {
  if (request.target == ExportTarget::lua) return lua_module(document);
  if (request.target == ExportTarget::c) return c_header(document, stem_of(request.output));
  return hitbox_json(document);
}

PicturePaths paths_from_output(const GameSource::Part& part, const ExportRequest& request) {
  return {[level_folder = folder_of(part.path),
           output_folder = folder_of(request.output)](const std::string& name) {
    return relative_path(join_path(level_folder, name), output_folder);
  }};
}

Task<Result<std::vector<OutputFile>>> one_engine_file(const GameSource& game, const Stage& stage,
                                                      const ExportRequest& request) {
  Task<Result<Value>> making =
      hitbox_document(stage, paths_from_output(game.levels.front(), request));
  while (!making.step()) {
    co_yield making.progress();
  }
  const Result<Value> document = making.finish();
  if (!document) co_return tl::unexpected(document.error());
  co_return one_file(request.output, engine_text(*document, request));
}

/// Says which shapes of the level no engine's file can hold.
void note_shapes_left_out(const Stage& stage, std::vector<Problem>& warnings) {
  const auto note = [&](Place place, std::string message) {
    warnings.push_back({std::move(message), "left-out", Severity::warning, std::move(place)});
  };

  std::set<std::string> beams;
  for (const Gun& gun : stage.guns) {
    if (!gun.weapon.beam || !beams.insert(gun.weapon.bullet).second) continue;
    note(gun.place / "beam", fmt::format("the shape of a beam is left out: {} has only the "
                                         "hitboxes that it would have as a bullet",
                                         in_quotes(gun.weapon.bullet)));
  }

  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    for (std::size_t j = 0; j < stage.triggers[i].actions.size(); ++j) {
      const Value& keys = stage.settings.triggers[i].actions[j].keys;
      const auto changes = [&](const char* key) { return keys.has(key); };
      if (std::ranges::none_of(shape_keys, changes)) continue;

      const Place& place = stage.triggers[i].actions[j].place;
      note(place, fmt::format("what {} changes in hitboxes or pictures is left out", place.text()));
    }
  }
}

}  // namespace

Task<Result<std::vector<OutputFile>>> engine_files(const GameSource& game,
                                                   const ExportRequest& request,
                                                   std::vector<Problem>& warnings) {
  const GameSource::Part& part = game.levels.front();
  const Stage stage = compile_valid(part.level, part.assets);
  note_shapes_left_out(stage, warnings);
  Task<Result<std::vector<OutputFile>>> making = request.target == ExportTarget::godot
                                                     ? godot::folder_files(stage, warnings)
                                                     : one_engine_file(game, stage, request);
  while (!making.step()) {
    co_yield making.progress();
  }

  // A problem that names no file is the level's.
  Result<std::vector<OutputFile>> files = making.finish();
  for (Problem& warning : warnings) {
    if (warning.file.empty()) warning.file = part.path;
  }
  if (!files && files.error().file.empty()) files.error().file = part.path;
  co_return files;
}

}  // namespace kasuri
