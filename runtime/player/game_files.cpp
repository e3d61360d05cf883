#include "runtime/player/game_files.hpp"

#include <fmt/core.h>

#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
Result<std::string> GameFiles::read(const std::string& path, std::size_t limit) const {
  if (!bundle) return read_file(path, limit);

  const auto file = bundle->find(normal_path(path));
  if (file == bundle->end()) return failure("no-file", path, "the game has no such file");
  return file->second;
}

Assets GameFiles::assets(const Level& level, const std::string& folder) const {
  if (!bundle) return load_assets(level, folder);

  Assets assets = list_assets(level);
  for (auto& [path, asset] : assets) {
    if (auto bytes = read(join_path(folder, normal_path(path)), limits::asset_bytes)) {
      asset.bytes = std::make_shared<const std::string>(std::move(*bytes));
    } else {
      asset.trouble = bytes.error().message;
    }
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
    if (bundle.count(name) > 0) return GameFiles{name, std::move(bundle)};
  }
  return std::nullopt;
}

}  // namespace kasuri
