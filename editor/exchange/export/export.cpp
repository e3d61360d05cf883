#include "editor/exchange/export/export.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/exchange/export/engine_export.hpp"
#include "editor/exchange/export/game_bundle.hpp"
#include "editor/exchange/export/level_picture.hpp"
#include "editor/exchange/export/playable.hpp"
#include "editor/exchange/export/player_template.hpp"
#include "editor/exchange/import/names.hpp"
#include "editor/exchange/tiled/export.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// Each of these gives the path of what it wrote.
using Written = Result<std::string>;

Written write_export_file(const std::string& path, std::string_view bytes) {
  return write_output_file(path, bytes).map([&] { return path; });
}

Written write_game_files(std::vector<OutputFile> files, const GameSource& game,
                         const ExportRequest& request) {
  const bool web = request.target == ExportTarget::web;
  if (extension_of(request.output) == ".zip") {
    // itch.io wants index.html at the top. A download should unpack into a folder of its own.
    for (OutputFile& file : files) {
      if (!web) file.name = plain_name(game.title, "game") + "/" + file.name;
    }
    return zip_of(files).and_then(
        [&](const std::string& archive) { return write_export_file(request.output, archive); });
  }
  if (web) return write_export_file(request.output, files.front().bytes);

  for (const OutputFile& file : files) {
    const std::string path = join_path(request.output, file.name);
    if (file_exists(path) && !is_earlier_export(path, file)) {
      return failure("in-the-way", path,
                     "this file is in the way, and no export wrote it; move it, or choose another "
                     "folder");
    }
  }
  return write_output_folder(request.output, files).map([&] {
    return join_path(request.output, files.front().name);
  });
}

Task<Written> write_playable(const GameSource& game, const ExportRequest& request) {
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

  auto files = playable_files(request.target, templates, game.title, write_bundle(*bundle));
  if (!files) co_return tl::unexpected(files.error());
  co_yield bundling.progress();
  co_return write_game_files(std::move(*files), game, request);
}

Task<Written> write_tiled_map(const GameSource& game, const ExportRequest& request) {
  const GameSource::Part& part = game.levels.front();
  Task<Result<void>> writing = exporting_tiled(part.level, folder_of(part.path), request.output);
  while (!writing.step()) {
    co_yield writing.progress();
  }
  if (const Result<void> written = writing.finish(); !written) {
    co_return tl::unexpected(written.error());
  }
  co_return request.output;
}

Task<Written> write_picture(const GameSource& game, const ExportRequest& request,
                            ExportReport& report) {
  Task<Result<Image>> drawing =
      picture_of_game(game, request.scale, request.overlays, report.problems);
  while (!drawing.step()) {
    co_yield drawing.progress();
  }

  const Result<Image> image = drawing.finish();
  if (!image) co_return tl::unexpected(image.error());
  co_return write_export_file(request.output, encode_png(*image));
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
  if (const auto spared = check_sparing(game, {request.output}); !spared) {
    return tl::unexpected(spared.error());
  }

  return {};
}

/// What it is given must outlast the task.
Task<Written> write_export(const GameSource& game, const ExportRequest& request,
                           ExportReport& report) {
  if (is_for_engine(request.target)) return write_for_engine(game, request, report.problems);
  if (is_playable(request.target)) return write_playable(game, request);
  if (request.target == ExportTarget::tiled) return write_tiled_map(game, request);
  return write_picture(game, request, report);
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
  Task<GameSource> reading = read_game_source(request);
  while (!reading.step()) {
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

  Task<Written> writing = write_export(game, request, report);
  do {
    co_yield writing.progress();
  } while (!writing.step());

  const Written written = writing.finish();
  if (written) {
    report.result = *written;
  } else {
    report.problems.push_back(written.error());
  }
  co_return report;
}

}  // namespace kasuri
