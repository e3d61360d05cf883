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

}  // namespace

Result<void> write_engine_export(const GameSource& game, const ExportRequest& request,
                                 std::vector<Problem>& warnings) {
  const GameSource::Part& part = game.levels.front();
  const Stage stage = compile_valid(part.level, part.assets);
  const auto of_the_level = [&](Problem problem) {
    problem.file = part.path;
    return problem;
  };

  if (request.target == ExportTarget::godot) {
    std::vector<Problem> found;
    const auto files = godot::folder_files(stage, found).map_error(of_the_level);
    for (Problem& problem : found) {
      warnings.push_back(of_the_level(std::move(problem)));
    }
    if (!files) return tl::unexpected(files.error());
    return write_godot_folder(game, request.output, *files);
  }

  // Links are resolved in both folders, since `..` leads out of the one that a link points to.
  const std::string level_folder = real_path(folder_of(part.path));
  const std::string output_folder = real_path(folder_of(request.output));
  const auto path_of_image = [&](const std::string& name) {
    return relative_path(join_path(level_folder, name), output_folder);
  };
  return hitbox_document(stage, {path_of_image})
      .map_error(of_the_level)
      .and_then([&](const Value& document) {
        return write_output_file(request.output, engine_text(document, request));
      });
}

}  // namespace kasuri
