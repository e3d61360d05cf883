#include "editor/exchange/export/engine_export.hpp"

#include "editor/exchange/c/header.hpp"
#include "editor/exchange/godot/folder.hpp"
#include "editor/exchange/hitboxes/document.hpp"
#include "editor/exchange/lua/module.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

Result<void> write_godot_folder(const GameSource& game, const std::string& folder,
                                const std::vector<OutputFile>& files) {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const OutputFile& file : files) {
    paths.push_back(join_path(folder, file.name));
  }
  return check_sparing(game, paths)
      .and_then([&] { return godot::check_folder(folder, files); })
      .and_then([&] { return write_output_folder(folder, files); });
}

std::string engine_text(const Value& document, const ExportRequest& request) {
  if (request.target == ExportTarget::lua) return lua_module(document);
  if (request.target == ExportTarget::c) return c_header(document, stem_of(request.output));
  return hitbox_json(document);
}

PicturePaths paths_from_output(const GameSource::Part& part, const ExportRequest& request) {
  // Links are resolved in both folders, since `..` leads out of the one that a link points to.
  return {[level_folder = real_path(folder_of(part.path)),
           output_folder = real_path(folder_of(request.output))](const std::string& name) {
    return relative_path(join_path(level_folder, name), output_folder);
  }};
}

Task<Result<void>> write_for_godot(const GameSource& game, const Stage& stage,
                                   const ExportRequest& request, std::vector<Problem>& warnings) {
  Task<Result<std::vector<OutputFile>>> making = godot::folder_files(stage, warnings);
  while (!making.step()) {
    co_yield making.progress();
  }
  const Result<std::vector<OutputFile>> files = making.finish();
  if (!files) co_return tl::unexpected(files.error());
  co_return write_godot_folder(game, request.output, *files);
}

Task<Result<void>> write_engine_file(const GameSource& game, const Stage& stage,
                                     const ExportRequest& request) {
  Task<Result<Value>> making =
      hitbox_document(stage, paths_from_output(game.levels.front(), request));
  while (!making.step()) {
    co_yield making.progress();
  }
  const Result<Value> document = making.finish();
  if (!document) co_return tl::unexpected(document.error());
  co_return write_output_file(request.output, engine_text(*document, request));
}

}  // namespace

Task<Result<std::string>> write_for_engine(const GameSource& game, const ExportRequest& request,
                                           std::vector<Problem>& warnings) {
  const GameSource::Part& part = game.levels.front();
  const Stage stage = compile_valid(part.level, part.assets);
  Task<Result<void>> writing = request.target == ExportTarget::godot
                                   ? write_for_godot(game, stage, request, warnings)
                                   : write_engine_file(game, stage, request);
  while (!writing.step()) {
    co_yield writing.progress();
  }

  // A problem that names no file is the level's.
  Result<void> written = writing.finish();
  for (Problem& warning : warnings) {
    if (warning.file.empty()) warning.file = part.path;
  }
  if (written) co_return request.output;
  if (written.error().file.empty()) written.error().file = part.path;
  co_return tl::unexpected(written.error());
}

}  // namespace kasuri
