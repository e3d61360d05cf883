#include "runtime/player/game_files.hpp"

#include <fmt/core.h>

#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

constexpr const char* not_in_bundle = "the game has no such file";

/// Null if the game has no such file.
std::shared_ptr<const std::string> bundled_file(const GameFiles::Bundled& bundle,
                                                const std::string& path) {
  const auto file = bundle.find(normal_path(path));
  return file == bundle.end() ? nullptr : file->second;
}

}  // namespace

Result<std::string> GameFiles::read(const std::string& path, std::size_t limit) const {
  if (!bundle) return read_file(path, limit);

  const auto file = bundled_file(*bundle, path);
  if (!file) return failure("no-file", path, not_in_bundle);
  return *file;
}

Assets GameFiles::assets(Assets assets, const std::string& folder, AssetLoader& loader) const {
  if (!bundle) return loader.load(std::move(assets), folder);

  for (auto& [path, asset] : assets) {
    asset.bytes = bundled_file(*bundle, join_path(folder, path));
    if (!asset.bytes) asset.trouble = not_in_bundle;
  }
  return assets;
}

FontFiles GameFiles::fonts() const {
  FontFiles fonts;
  for (std::size_t number = 0; bundle && fonts.size() == number; ++number) {
    const std::string stem = fmt::format("fonts/{}", number);
    auto bytes = read(stem + ".otf", limits::asset_bytes);
    if (!bytes) bytes = read(stem + ".ttf", limits::asset_bytes);
    if (bytes) fonts.push_back(std::make_shared<const std::string>(std::move(*bytes)));
  }
  return fonts.empty() ? game_fonts() : fonts;
}

std::optional<GameFiles> exported_game(FileBundle bundle) {
  for (const char* name : {"game.kpack", "game.json"}) {
    if (bundle.count(name) == 0) continue;

    GameFiles::Bundled files;
    for (auto& [path, bytes] : bundle) {
      files.emplace(path, std::make_shared<const std::string>(std::move(bytes)));
    }
    return GameFiles{name, std::move(files)};
  }
  return std::nullopt;
}

}  // namespace kasuri
