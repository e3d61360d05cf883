#include "shared/format/assets.hpp"

#include <set>

#include "shared/format/files.hpp"
#include "shared/level/library.hpp"
#include "shared/level/walk.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

Assets list_assets(const Level& level) {
  Assets assets;
  for_each_reference(level, FieldKind::file, [&](const Reference& reference) {
    if (reference.field.file == FileKind::library) return;
    assets.emplace(reference.name, Asset{reference.field.file});
  });
  return assets;
}

Assets load_assets(const Level& level, const std::string& folder) {
  return AssetLoader().load(level, folder);
}

Assets AssetLoader::load(const Level& level, const std::string& folder) {
  return load(list_assets(level), folder);
}

Assets AssetLoader::load(Assets assets, const std::string& folder) {
  for (auto& [name, asset] : assets) {
    const std::string path = join_path(folder, name);
    std::weak_ptr<const std::string>& held = held_[file_identity(path)];
    asset.bytes = held.lock();
    if (asset.bytes) {
      FilesRead::note(path);
    } else if (auto bytes = read_file(path, limits::asset_bytes)) {
      held = asset.bytes = std::make_shared<const std::string>(std::move(*bytes));
    } else if (file_exists(path)) {
      asset.trouble = bytes.error().message;
    } else {
      asset.trouble = "the file is missing" + suggested_file(path);
    }
  }
  return assets;
}

void add_named_files(FilesRead& read, const Level& level, const std::string& folder) {
  for (const UsedLibrary& library : libraries_of(level)) {
    read.add(join_path(folder, library.path));
  }

  std::set<std::string> names;
  for (const FieldKind kind : {FieldKind::file, FieldKind::source}) {
    for_each_reference(level, kind, [&](const Reference& use) {
      if (!use.name.empty() && names.insert(use.name).second) read.add(join_path(folder, use.name));
    });
  }
}

Level moved_to_folder(const Level& level, const std::string& from, const std::string& to) {
  if (absolute_path(from) == absolute_path(to)) return level;

  std::map<std::string, std::string> known;
  const auto moved = [&](const std::string& path) {
    const auto [entry, is_new] = known.try_emplace(path);
    if (is_new) entry->second = relative_path(join_path(from, path), to);
    return entry->second;
  };
  const auto with_moved = [&](const Level& one) {
    return with_references(with_references(one, FieldKind::file, moved), FieldKind::source, moved);
  };

  SplitLevel split = split_level(level);
  split.own = with_moved(split.own);
  for (UsedLibrary& library : split.libraries) {
    library = {moved(library.path), with_moved({library.root}).root};
  }
  return joined_level(split);
}

}  // namespace kasuri
