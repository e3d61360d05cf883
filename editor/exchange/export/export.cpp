#include "editor/exchange/export/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/exchange/export/archive.hpp"
#include "editor/exchange/export/engine_export.hpp"
#include "editor/exchange/export/export_choice.hpp"
#include "editor/exchange/export/game_bundle.hpp"
#include "editor/exchange/export/level_picture.hpp"
#include "editor/exchange/export/playable.hpp"
#include "editor/exchange/export/player_template.hpp"
#include "editor/exchange/godot/folder.hpp"
#include "editor/exchange/import/names.hpp"
#include "editor/exchange/tiled/export.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// The files of an export, with their paths; or, if it is a folder, their paths within that.
using ExportFiles = Result<std::vector<OutputFile>>;

bool is_zip_request(const ExportRequest& request) {
  return is_playable(request.target) && extension_of(request.output) == ".zip";
}

bool is_folder_request(const ExportRequest& request) {
  return export_extension(request.target, is_zip_request(request)).empty();
}

ExportFiles packaged_game(std::vector<OutputFile> files, const GameSource& game,
                          const ExportRequest& request) {
  if (is_folder_request(request)) return files;
  if (!is_zip_request(request)) return one_file(request.output, std::move(files.front().bytes));

  // itch.io wants index.html at the top. A download should unpack into a folder of its own.
  if (request.target != ExportTarget::web) {
    files = in_folder(plain_name(game.title, "game"), std::move(files));
  }
  Result<std::string> archive = zip_of(files);
  if (!archive) return tl::unexpected(archive.error());
  return one_file(request.output, std::move(*archive));
}

Task<ExportFiles> playable_export(const GameSource& game, const ExportRequest& request) {
  const std::string& templates = request.templates;
  if (!has_template(request.target, templates)) {
    co_return failure(std::string(no_template_code), "",
                      fmt::format("the player for {} has not been built: it is not at {}",
                                  export_target_name(request.target),
                                  template_player(request.target, templates)));
  }

  Task<Result<FileBundle>> bundling = bundle_game(game);
  while (!bundling.step()) {
    co_yield bundling.progress();
  }

  const Result<FileBundle> bundle = bundling.finish();
  if (!bundle) co_return tl::unexpected(bundle.error());
  co_yield bundling.progress();

  auto files = playable_files(request.target, templates, game.title, *bundle);
  if (!files) co_return tl::unexpected(files.error());
  co_yield bundling.progress();
  co_return packaged_game(std::move(*files), game, request);
}

Task<ExportFiles> picture_export(const GameSource& game, const ExportRequest& request,
                                 ExportReport& report) {
  Task<Result<Image>> drawing =
      picture_of_game(game, request.scale, request.overlays, report.problems);
  while (!drawing.step()) {
    co_yield drawing.progress();
  }

  const Result<Image> image = drawing.finish();
  if (!image) co_return tl::unexpected(image.error());
  co_return one_file(request.output, encode_png(*image));
}

Result<void> check_request(const GameSource& game, const ExportRequest& request) {
  if (game.levels.empty()) return failure("empty-pack", request.source, "the pack has no levels");
  if (request.output.empty()) return failure("cannot-write", "", "no place to export to is given");
  if (game.pack && !takes_packs(request.target)) {
    return failure(
        "wrong-kind", request.source,
        fmt::format("{} holds one level, and this is a pack; export each of its levels",
                    is_for_engine(request.target) ? "an export of hitboxes" : "a Tiled map"));
  }
  return {};
}

/// What it is given must outlast the task.
Task<ExportFiles> making_export(const GameSource& game, const ExportRequest& request,
                                ExportReport& report) {
  if (is_for_engine(request.target)) return engine_files(game, request, report.problems);
  if (is_playable(request.target)) return playable_export(game, request);
  if (request.target == ExportTarget::png) return picture_export(game, request, report);

  const GameSource::Part& part = game.levels.front();
  return tiled_files(part.level, folder_of(part.path), request.output);
}

/// In a folder, only what an earlier export wrote is replaced.
Result<void> check_export_folder(const ExportRequest& request,
                                 const std::vector<OutputFile>& files) {
  if (request.target == ExportTarget::godot) return godot::check_folder(request.output, files);

  for (const OutputFile& file : files) {
    const std::string path = join_path(request.output, file.path);
    if (!file_exists(path) || is_earlier_export(path, file)) continue;
    return failure(std::string(in_the_way_code), path,
                   "this file is in the way, and no export wrote it; move it, or choose another "
                   "folder");
  }
  return {};
}

/// Gives the path of what to open or hand on.
Result<std::string> write_export(std::vector<OutputFile> files, const ExportRequest& request,
                                 const FilesRead& read) {
  std::string result = request.output;
  if (is_folder_request(request)) {
    if (auto free = check_export_folder(request, files); !free) return tl::unexpected(free.error());

    files = in_folder(request.output, std::move(files));
    if (is_playable(request.target)) result = files.front().path;
  }
  return save_files(files, read).map([&] { return result; });
}

}  // namespace

const std::vector<std::string>& export_target_names() {
  static const std::vector<std::string> names{"web",      "windows", "linux", "png",  "tiled",
                                              "hitboxes", "lua",     "c",     "godot"};
  return names;
}

const std::string& export_target_name(ExportTarget target) {
  return export_target_names()[static_cast<std::size_t>(target)];
}

std::optional<ExportTarget> find_export_target(std::string_view name) {
  const std::vector<std::string>& names = export_target_names();
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<ExportTarget>(found - names.begin());
}

bool is_playable(ExportTarget target) {
  return target < ExportTarget::png;
}

bool is_for_engine(ExportTarget target) {
  return target >= ExportTarget::hitboxes;
}

bool carries(ExportTarget target, FileKind kind) {
  return !is_for_engine(target) || (target == ExportTarget::godot && kind == FileKind::image);
}

bool takes_packs(ExportTarget target) {
  return target != ExportTarget::tiled && !is_for_engine(target);
}

bool ExportReport::refused_for(std::string_view code) const {
  return std::any_of(problems.begin(), problems.end(), [&](const Problem& problem) {
    return problem.severity == Severity::error && problem.code == code;
  });
}

ExportReport export_game(const ExportRequest& request) {
  return exporting_game(request).finish();
}

Task<ExportReport> exporting_game(ExportRequest request) {
  FilesRead read;
  Task<GameSource> reading = read_game_source(request);
  while (!read.during([&] { return reading.step(); })) {
    co_yield reading.progress();
  }

  const GameSource game = reading.finish();
  ExportReport report{
      .problems = game.problems, .used = used_files(game, request.target), .outside = game.outside};
  if (!report.done()) co_return report;

  if (const Result<void> allowed = check_request(game, request); !allowed) {
    report.problems.push_back(allowed.error());
    co_return report;
  }

  Task<ExportFiles> making = making_export(game, request, report);
  do {
    co_yield making.progress();
  } while (!read.during([&] { return making.step(); }));

  // A level that is being edited was read earlier, and the sources of art are only named.
  for (const GameSource::Part& part : game.levels) {
    read.add(part.path);
    add_named_files(read, part.level, folder_of(part.path));
  }
  const Result<std::string> written = making.finish().and_then(
      [&](std::vector<OutputFile> files) { return write_export(std::move(files), request, read); });
  if (written) {
    report.result = *written;
  } else {
    report.problems.push_back(written.error());
  }
  co_return report;
}

}  // namespace kasuri
