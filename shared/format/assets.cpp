#include "shared/format/assets.hpp"

#include "shared/format/files.hpp"
#include "shared/level/walk.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

Assets list_assets(const Level& level) {
  Assets assets;
  for_each_reference(level, FieldKind::file, [&](const Reference& reference) {
    assets.emplace(reference.name, Asset{reference.field.file});
  });
  return assets;
}

Assets load_assets(const Level& level, const std::string& folder) {
  Assets assets = list_assets(level);
  for (auto& [name, asset] : assets) {
    const std::string path = join_path(folder, name);
    if (auto bytes = read_file(path, limits::asset_bytes)) {
      asset.bytes = std::make_shared<const std::string>(std::move(*bytes));
    } else if (file_exists(path)) {
      asset.trouble = bytes.error().message;
    } else {
      asset.trouble = "the file is missing" + suggested_file(path);
    }
  }
  return assets;
}

Level moved_to_folder(const Level& level, const std::string& from, const std::string& to) {
  if (absolute_path(from) == absolute_path(to)) return level;
  const auto moved = [&](const std::string& path) {
    return relative_path(join_path(from, path), to);
  };
  return with_references(with_references(level, FieldKind::file, moved), FieldKind::source, moved);
}

}  // namespace kasuri
