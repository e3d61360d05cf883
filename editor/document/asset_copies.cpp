#include "editor/document/asset_copies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "shared/format/assets.hpp"
#include "shared/format/files.hpp"
#include "shared/level/library.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {

std::string place_copy(const std::string& file, std::string bytes, const std::string& folder,
                       std::vector<OutputFile>& copies) {
  for (int number = 1;; ++number) {
    const std::string suffix = number == 1 ? "" : fmt::format("_{}", number);
    std::string path = fmt::format("assets/{}{}{}", stem_of(file), suffix, extension_of(file));
    const std::string target = join_path(folder, path);

    const auto planned = std::ranges::find(copies, target, &OutputFile::path);
    if (planned != copies.end() ? planned->bytes == bytes : file_holds(target, bytes)) return path;
    if (planned != copies.end() || file_exists(target)) continue;

    copies.push_back({target, std::move(bytes)});
    return path;
  }
}

std::vector<std::string> files_outside(const Level& level, const std::string& from,
                                       const std::string& to) {
  std::set<std::string> outside;
  for (const auto& [path, asset] : list_assets(own_level(level))) {
    std::string file = absolute_path(join_path(from, path));
    if (file_exists(file) && !is_within(file, to)) outside.insert(std::move(file));
  }

  // A library's files stay with the library.
  for (const UsedLibrary& library : libraries_of(level)) {
    for (const auto& [path, asset] : list_assets({library.root})) {
      outside.erase(absolute_path(join_path(from, path)));
    }
  }
  return {outside.begin(), outside.end()};
}

AssetCopies copy_assets(const Level& level, const std::string& from, const std::string& to,
                        const std::function<bool(const std::string&)>& wanted) {
  std::vector<OutputFile> files;
  std::map<std::string, std::string> renamed;
  for (const auto& [path, asset] : list_assets(level)) {
    const std::string file = absolute_path(join_path(from, path));
    if (!wanted(file)) continue;

    if (Result<std::string> bytes = read_file(file, limits::asset_bytes)) {
      const std::string copy = place_copy(file, std::move(*bytes), to, files);
      renamed[path] = relative_path(join_path(to, copy), from);
    }
  }

  const auto rename = [&](const std::string& path) {
    return renamed.contains(path) ? renamed.at(path) : path;
  };
  return {with_references(level, FieldKind::file, rename), std::move(files)};
}

}  // namespace kasuri
