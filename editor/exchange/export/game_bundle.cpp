#include "editor/exchange/export/game_bundle.hpp"

#include <fmt/core.h>

#include "editor/exchange/export/font_subset.hpp"
#include "runtime/media/font_file.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/face.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/xml.hpp"
#include "shared/level/library.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {
namespace {

/// Paths as a level or a pack writes them, or else file_identity(), with those in the bundle.
using BundlePaths = std::map<std::string, std::string>;

/// Adds files, each once however often it is used, and gives their new paths. `names` has all that
/// have been added.
BundlePaths bundle_files(const Assets& assets, const std::string& folder, BundlePaths& names,
                         FileBundle& files) {
  BundlePaths renamed;
  for (const auto& [path, asset] : assets) {
    const std::string fresh = fmt::format("files/{}/{}", names.size() + 1, name_of(path));
    const auto [entry, is_new] = names.emplace(file_identity(join_path(folder, path)), fresh);
    if (is_new && asset.bytes) {
      files[fresh] = asset.kind == FileKind::pattern ? portable_xml(*asset.bytes) : *asset.bytes;
    }
    renamed[path] = entry->second;
  }
  return renamed;
}

/// Adds the files of a pack's face, and gives the pack with their new paths and those of its
/// levels.
Pack bundle_face(const GameSource& game, const std::vector<std::string>& level_names,
                 BundlePaths& names, FileBundle& files) {
  BundlePaths renamed = bundle_files(game.pack_assets, game.pack_folder, names, files);

  // A level that is listed twice goes by one name, so that its cards come before both.
  for (std::size_t i = 0; i < level_names.size(); ++i) {
    renamed.emplace(normal_path(game.pack->levels[i]), level_names[i]);
  }
  Pack pack = with_paths(*game.pack, [&](const std::string& path) {
    const auto found = renamed.find(renamed.contains(path) ? path : normal_path(path));
    return found == renamed.end() ? "unused/" + name_of(path) : found->second;
  });
  pack.title = game.title;
  return pack;
}

/// Cuts a pack's own font down to what the game can show.
void subset_own_font(const Pack& pack, const std::string& text, FileBundle& files) {
  const auto font = files.find(face_of(pack).font);
  if (font == files.end() || !font_trouble(font->second).empty()) return;

  for (FontSubset& subset :
       subset_fonts({std::make_shared<const std::string>(font->second)}, text)) {
    font->second = std::move(subset.bytes);
    files[font_notices_name] += subset.notice;
  }
}

/// Adds a level's files, and gives the level with their new paths.
Level bundle_assets(const GameSource::Part& part, BundlePaths& names, FileBundle& files) {
  const BundlePaths renamed = bundle_files(part.assets, folder_of(part.path), names, files);
  return with_references(flattened(part.level), FieldKind::file, [&](const std::string& path) {
    const auto found = renamed.find(path);
    return found == renamed.end() ? path : found->second;
  });
}

}  // namespace

Task<Result<FileBundle>> bundle_game(const GameSource& game) {
  FileBundle files;
  BundlePaths names;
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
    const Pack pack = bundle_face(game, level_names, names, files);
    text += files["game.kpack"] = write_pack(pack);
    subset_own_font(pack, text, files);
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
