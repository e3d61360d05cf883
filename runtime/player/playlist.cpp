#include "runtime/player/playlist.hpp"

#include <algorithm>

#include "runtime/media/font_file.hpp"
#include "runtime/replay/replay_file.hpp"
#include "runtime/stage/check.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/pack_check.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {
namespace {

class PlaylistReader {
 public:
  explicit PlaylistReader(const GameFiles& files) : files_(files) {}

  Playlist list;
  std::vector<Problem> errors;

  void read_start() {
    const std::string& path = files_.start;
    const std::optional<std::string> bytes = read(path);
    if (!bytes) return;

    // Most files are levels, and a large one should not be parsed twice.
    const auto level = level_of(*bytes, path);
    const auto json = level ? Result<JsonFile>() : parse_json(*bytes, path);
    const DocumentKind kind = json ? kind_of(json->value) : DocumentKind::unknown;
    if (kind == DocumentKind::pack) return read_pack(parse_pack(*bytes, path));
    if (kind == DocumentKind::replay) return read_replay(parse_replay(*bytes, path));
    add_level(level, path);
  }

 private:
  std::optional<std::string> read(const std::string& path) {
    auto bytes = files_.read(path, limits::file_bytes);
    if (bytes) return std::move(*bytes);

    errors.push_back(bytes.error());
    return std::nullopt;
  }

  /// An export's levels are whole, and must not reach for libraries on the player's disk.
  Result<LevelFile> level_of(std::string bytes, const std::string& path) const {
    return (files_.bundle ? parse_own_level : parse_level)(std::move(bytes), path);
  }

  void keep_errors(const std::vector<Problem>& problems) {
    std::copy_if(problems.begin(), problems.end(), std::back_inserter(errors),
                 [](const Problem& problem) { return problem.severity == Severity::error; });
  }

  void add_stage(Stage stage, const std::string& path) {
    std::string name = stage.settings.name.empty() ? stem_of(path) : stage.settings.name;
    list.levels.push_back({path, std::move(name), std::make_shared<const Stage>(std::move(stage))});
  }

  void add_level(const Result<LevelFile>& file, const std::string& path) {
    if (!file) return errors.push_back(file.error());

    const Assets assets = files_.assets(list_assets(file->level), folder_of(path), loader_);
    auto stage = compile(file->level, assets);
    std::vector<Problem> problems =
        stage ? asset_problems(file->level, assets) : check(file->level, assets);
    if (!stage && !has_errors(problems)) problems.push_back(stage.error());
    problems.insert(problems.end(), file->problems.begin(), file->problems.end());
    locate(problems, *file);
    if (has_errors(problems)) return keep_errors(problems);

    list.warnings.insert(list.warnings.end(), problems.begin(), problems.end());
    add_stage(std::move(*stage), path);
  }

  void read_pack(const Result<PackFile>& file) {
    if (!file) return errors.push_back(file.error());

    keep_errors(file->problems);
    list.title = file->pack.title.empty() ? stem_of(files_.start) : file->pack.title;
    list.author = file->pack.author;
    list.lives = file->pack.lives;
    for (const std::string& level : file->levels_to_read()) {
      const std::string path = join_path(folder_of(files_.start), level);
      if (auto bytes = read(path)) add_level(level_of(std::move(*bytes), path), path);
      if (errors.empty()) list.levels.back().listed_as = level;
    }
    read_face(*file);

    if (list.levels.empty() && errors.empty()) {
      errors.push_back(failure("empty-pack", files_.start, "the pack has no levels").value());
    }
  }

  void read_face(const PackFile& file) {
    Face face = face_of(file.pack);
    face.assets = files_.assets(std::move(face.assets), folder_of(files_.start), loader_);
    if (const auto font = face.file(face.font))
      face.assets[face.font].trouble = font_trouble(*font);

    std::vector<std::string> counters;
    for (const Playlist::Entry& entry : list.levels) {
      add_counters_of(entry.stage->level, counters);
    }
    std::vector<Problem> problems = face_problems(file.pack, face.assets, counters);
    locate(problems, file.source);
    list.warnings.insert(list.warnings.end(), problems.begin(), problems.end());
    list.face = std::make_shared<const Face>(std::move(face));
  }

  void read_replay(Result<Replay> replay) {
    if (!replay) return errors.push_back(replay.error());

    auto stage = compile(replay->level, assets_of(*replay, files_.start));
    if (!stage) {
      errors.emplace_back(stage.error()).file = files_.start;
      return;
    }
    add_stage(std::move(*stage), files_.start);
    list.replay = std::move(*replay);
  }

  const GameFiles& files_;
  AssetLoader loader_;
};

}  // namespace

tl::expected<Playlist, std::vector<Problem>> load_playlist(const GameFiles& files) {
  PlaylistReader reader(files);
  FilesRead read;
  read.during([&] { reader.read_start(); });
  if (!reader.errors.empty()) return tl::unexpected(std::move(reader.errors));

  Playlist& list = reader.list;
  list.files.assign(read.paths().begin(), read.paths().end());
  if (list.title.empty()) {
    list.title = list.levels.front().name;
    list.author = list.levels.front().stage->settings.author;
  }
  return std::move(list);
}

}  // namespace kasuri
