#include "editor/exchange/export/game_bundle.hpp"

#include <fmt/core.h>

#include "editor/exchange/export/font_subset.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/xml.hpp"
#include "shared/level/library.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {
namespace {

/// Adds a level's files, each once however many levels use it, and gives the level with their new
/// paths. `names` maps each file_identity() to those.
Level bundle_assets(const GameSource::Part& part, std::map<std::string, std::string>& names,
                    FileBundle& files) {
  std::map<std::string, std::string> renamed;
  for (const auto& [path, asset] : part.assets) {
    const std::string fresh = fmt::format("files/{}/{}", names.size() + 1, name_of(path));
    const auto [entry, is_new] =
        names.emplace(file_identity(join_path(folder_of(part.path), path)), fresh);
    if (is_new && asset.bytes) {
      files[fresh] = asset.kind == FileKind::pattern ? portable_xml(*asset.bytes) : *asset.bytes;
    }
    renamed[path] = entry->second;
  }

  return with_references(flattened(part.level), FieldKind::file, [&](const std::string& path) {
    const auto found = renamed.find(path);
    return found == renamed.end() ? path : found->second;
  });
}

}  // namespace

Task<Result<FileBundle>> bundle_game(const GameSource& game) {
  FileBundle files;
  std::map<std::string, std::string> names;
  std::vector<std::string> level_names;
  std::string text;

  for (const GameSource::Part& part : game.levels) {
    Level level = bundle_assets(part, names, files);
    // The player would otherwise call it by its new file's name.
    if (level.root["name"].text().empty()) level.root = level.root.with("name", stem_of(part.path));

    level_names.push_back(game.pack ? fmt::format("level-{}.json", level_names.size() + 1)
                                    : "game.json");
    text += files[level_names.back()] = write_level(level);
    co_yield {level_names.size(), game.levels.size()};
  }

  if (game.pack) {
    Pack pack = *game.pack;
    pack.title = game.title;
    pack.levels = level_names;
    text += files["game.kpack"] = write_pack(pack);
  }

  const std::vector<FontSubset> fonts = subset_fonts(game_fonts(), text);
  if (fonts.empty()) {
    co_return failure("no-font", "", "found no font to letter the game in; install fonts-inter");
  }
  for (std::size_t i = 0; i < fonts.size(); ++i) {
    const auto& [bytes, notice] = fonts[i];
    files[fmt::format("fonts/{}.{}", i, bytes.starts_with("OTTO") ? "otf" : "ttf")] = bytes;
    files[font_notices_name] += notice;
  }
  co_return files;
}

}  // namespace kasuri
