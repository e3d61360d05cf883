#include "editor/document/libraries/level_search.hpp"

#include "shared/format/files.hpp"
#include "shared/format/library_file.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {
namespace {

void add_json_files(const std::string& folder, bool descends, std::set<std::string>& paths) {
  for (const FolderEntry& entry : list_folder(folder).entries) {
    if (entry.name.starts_with('.')) continue;
    if (entry.folder && descends) add_json_files(join_path(folder, entry.name), false, paths);
    if (!entry.folder && extension_of(entry.name) == ".json") {
      paths.insert(real_path(join_path(folder, entry.name)));
    }
  }
}

LevelSearch::Found examine_level(const std::string& path, std::optional<FileStamp> stamp) {
  LevelSearch::Found found{stamp};
  std::string text = read_file(path).value_or("");

  // Most files need not be parsed. One in UTF-16 has zeros between its letters.
  if (text.find("\"uses\"") == std::string::npos && text.find('\0') == std::string::npos)
    return found;

  if (const Result<LevelFile> file = parse_level(std::move(text), path)) {
    found.own = own_level(file->level).root;
    for (const UsedLibrary& library : libraries_of(file->level)) {
      found.libraries.insert(real_path(join_path(folder_of(path), library.path)));
    }
  }
  return found;
}

}  // namespace

std::vector<std::vector<std::string>> packs_near(const std::string& folder) {
  std::vector<std::vector<std::string>> packs;
  for (const std::string& near : {folder, folder_of(folder)}) {
    for (const std::string& name : names_in(near)) {
      if (extension_of(name) != pack_extension) continue;

      const Result<PackFile> file = load_pack(join_path(near, name));
      if (!file) continue;
      packs.emplace_back();
      for (const std::string& level : file->levels_to_read()) {
        packs.back().push_back(real_path(join_path(near, level)));
      }
    }
  }
  return packs;
}

void LevelSearch::look(const std::set<std::string>& folders,
                       const std::vector<std::string>& levels) {
  std::set<std::string> paths;
  for (const std::string& level : levels) {
    paths.insert(real_path(level));
  }
  for (const std::string& folder : folders) {
    add_json_files(folder, true, paths);
    for (const std::vector<std::string>& pack : packs_near(folder)) {
      paths.insert(pack.begin(), pack.end());
    }
  }

  std::erase_if(found_, [&](const auto& entry) { return !paths.contains(entry.first); });
  for (const std::string& path : paths) {
    const std::optional<FileStamp> stamp = stamp_of(path);
    if (Found& known = found_[path]; known.stamp != stamp) known = examine_level(path, stamp);
  }
}

}  // namespace kasuri
