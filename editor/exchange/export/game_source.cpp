#include "editor/exchange/export/game_source.hpp"

#include <fmt/core.h>

#include <set>

#include "runtime/media/media_check.hpp"
#include "runtime/stage/check.hpp"
#include "shared/check/pack_check.hpp"
#include "shared/format/face.hpp"
#include "shared/format/files.hpp"
#include "shared/format/library_file.hpp"
#include "shared/level/walk.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

class GameSourceReader {
 public:
  explicit GameSourceReader(const ExportRequest& request) : request_(request) {}

  Task<GameSource> read() {
    const bool is_pack = !request_.level && kind_of_file(request_.source) == DocumentKind::pack;
    const std::size_t count = is_pack ? read_pack() : 1;
    for (std::size_t i = 0; i < count; ++i) {
      const std::optional<std::string> path =
          is_pack ? path_in_pack(game_.pack->levels[i]) : request_.source;
      if (!path) continue;

      Result<LevelFile> file =
          request_.level ? LevelFile{.level = *request_.level} : read_level(*path);
      if (!file) {
        game_.problems.push_back(file.error());
        continue;
      }

      std::vector<Problem> found = outside_problems(file->level, folder_of(*path));
      Assets assets;
      if (!has_errors(found)) {
        assets = loader_.load(file->level, folder_of(*path));
        MediaCheck decoding(assets, media_);
        LevelCheck checking(file->level, assets);
        do {
          co_yield {i, count};
        } while (!decoding.step() || !checking.step());
        const std::vector<Problem> checked = checking.finish();
        found.insert(found.end(), checked.begin(), checked.end());
      }
      add_level(*path, std::move(*file), std::move(assets), std::move(found));
    }

    if (game_.pack && is_playable(request_.target)) {
      read_face_files();
      for (MediaCheck decoding(game_.pack_assets, media_); !decoding.step();) {
        co_yield {count, count};
      }
      check_face_files();
    }

    if (game_.title.empty() && !game_.pack && !game_.levels.empty()) {
      game_.title = game_.levels.front().level.root["name"].text();
    }
    if (game_.title.empty()) game_.title = stem_of(request_.source);
    co_return std::move(game_);
  }

 private:
  /// Gives how many levels there are to read.
  std::size_t read_pack() {
    auto file = load_pack(request_.source);
    if (!file) {
      game_.problems.push_back(file.error());
      return 0;
    }

    game_.problems = file->problems;
    game_.title = file->pack.title;
    game_.pack = file->pack;
    game_.pack_folder = folder_of(request_.source);
    pack_source_ = file->source;
    return file->levels_to_read().size();
  }

  void read_face_files() {
    Assets listed = face_of(*game_.pack).assets;
    std::erase_if(listed, [this](const auto& file) { return !path_in_pack(file.first); });
    game_.pack_assets = loader_.load(std::move(listed), game_.pack_folder);
  }

  void check_face_files() {
    std::vector<std::string> counters;
    for (const GameSource::Part& part : game_.levels) {
      add_counters_of(part.level, counters);
    }
    std::vector<Problem> found = face_problems(*game_.pack, game_.pack_assets, counters);
    locate(found, pack_source_);
    game_.problems.insert(game_.problems.end(), found.begin(), found.end());
  }

  /// Nothing for a file that must not be read.
  std::optional<std::string> path_in_pack(const std::string& name) {
    std::string path = join_path(folder_of(request_.source), name);
    auto outside = outside_problem(name, path);
    if (outside) {
      outside->file = request_.source;
      game_.problems.push_back(*outside);
    }
    if (outside && !request_.allow_outside) return std::nullopt;
    return path;
  }

  Result<LevelFile> read_level(const std::string& path) const {
    const auto read_library = [&](const std::string& library) -> Result<LibraryFile> {
      if (request_.allow_outside || is_within(library, folder_of(request_.source))) {
        return load_library(library);
      }
      return failure(std::string(outside_project_code), library, "it is outside the project");
    };
    return read_file(path)
        .and_then([&](std::string text) { return parse_own_level(std::move(text), path); })
        .map([&](LevelFile&& own) {
          return with_libraries(std::move(own), folder_of(path), read_library);
        });
  }

  std::vector<Problem> outside_problems(const Level& level, const std::string& folder) {
    std::vector<Problem> found;
    std::set<std::string> seen;
    const auto look_at = [&](const std::string& name, const Place& place) {
      if (name.empty() || !seen.insert(name).second) return;
      if (auto outside = outside_problem(name, join_path(folder, name))) {
        outside->place = place;
        found.push_back(*outside);
      }
    };
    for_each_reference(level, FieldKind::file,
                       [&](const Reference& use) { look_at(use.name, use.place); });
    for (const UsedLibrary& library : libraries_of(level)) {
      look_at(library.path, Place() / "uses");
    }
    return found;
  }

  void add_level(const std::string& path, LevelFile file, Assets assets,
                 std::vector<Problem> found) {
    found.insert(found.end(), file.problems.begin(), file.problems.end());

    if (file.source.text) locate(found, file);
    for (Problem& problem : found) {
      if (problem.file.empty()) problem.file = path;
      game_.problems.push_back(std::move(problem));
    }
    game_.levels.push_back({path, std::move(file.level), std::move(assets)});
  }

  /// Links are followed, since one inside the project can lead anywhere.
  std::optional<Problem> outside_problem(const std::string& name, const std::string& path) {
    if (is_within(path, folder_of(request_.source))) return std::nullopt;

    const std::string real = real_path(path);
    game_.outside.push_back(real);
    return Problem{.message = fmt::format("{} is outside the project's folder: it is {}",
                                          in_quotes(name), in_quotes(real)),
                   .code = std::string(outside_project_code),
                   .severity = request_.allow_outside ? Severity::warning : Severity::error};
  }

  const ExportRequest& request_;
  AssetLoader loader_;
  GameSource game_;
  Source pack_source_;
  MediaTroubles media_;
};

}  // namespace

Task<GameSource> read_game_source(ExportRequest request) {
  GameSourceReader reader(request);
  Task<GameSource> reading = reader.read();
  while (!reading.step()) {
    co_yield reading.progress();
  }
  co_return reading.finish();
}

std::vector<std::string> used_files(const GameSource& game, ExportTarget target) {
  std::set<std::string> files;
  for (const GameSource::Part& part : game.levels) {
    for (const auto& [name, asset] : part.assets) {
      if (!asset.bytes || !carries(target, asset.kind)) continue;
      files.insert(real_path(join_path(folder_of(part.path), name)));
    }
  }
  for (const auto& [name, asset] : game.pack_assets) {
    if (asset.bytes) files.insert(real_path(join_path(game.pack_folder, name)));
  }
  return {files.begin(), files.end()};
}

}  // namespace kasuri
