#include "editor/document/pack_copies.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri {
namespace {

/// The deepest folder that holds them all.
std::string common_folder(const std::set<std::string>& files) {
  std::string folder = folder_of(*files.begin());
  for (const std::string& file : files) {
    while (relative_path(file, folder).starts_with("../") && folder != folder_of(folder)) {
      folder = folder_of(folder);
    }
  }
  return folder;
}

}  // namespace

std::vector<std::string> files_outside(const Pack& pack, const std::string& from,
                                       const std::string& to) {
  std::vector<std::string> outside;
  std::set<std::string> seen;
  for_each_reference(pack, FieldKind::file, [&](const Reference& use) {
    std::string file = absolute_path(join_path(from, use.name));
    if (seen.insert(file).second && file_exists(file) && !is_within(file, to)) {
      outside.push_back(std::move(file));
    }
  });
  return outside;
}

Result<PackCopies> copy_pack_files(const Pack& pack, const std::string& from,
                                   const std::string& to) {
  const std::vector<std::string> outside = files_outside(pack, from, to);
  std::set<std::string> files(outside.begin(), outside.end());
  if (files.empty()) return PackCopies{pack};

  FilesRead used;
  for (const std::string& name : pack.levels) {
    const std::string path = absolute_path(join_path(from, name));
    if (!files.contains(path)) continue;

    const Result<LevelFile> file = used.during([&] { return load_level(path); });
    if (file) add_named_files(used, file->level, folder_of(path));
  }
  for (const std::string& file : used.paths()) {
    if (file_exists(file)) files.insert(absolute_path(file));
  }

  // Where all are in the pack's folder, they keep their paths from the pack.
  const bool is_tidy =
      std::ranges::all_of(files, [&](auto& file) { return is_within(file, from); });
  const std::string root = is_tidy && !is_within(to, from) ? from : common_folder(files);
  const auto copy_of = [&](const std::string& file) {
    return join_path(to, relative_path(file, root));
  };

  PackCopies copies;
  for (const std::string& file : files) {
    Result<std::string> bytes = read_file(file);
    if (!bytes) return tl::unexpected(bytes.error());

    const std::string target = copy_of(file);
    if (file_holds(target, *bytes)) continue;
    if (file_exists(target)) {
      return failure(std::string(in_the_way_code), target,
                     "another file has this name already; choose an empty folder");
    }
    copies.files.push_back({target, std::move(*bytes)});
  }

  copies.pack = with_paths(pack, [&](const std::string& name) {
    const std::string file = absolute_path(join_path(from, name));
    return files.contains(file) ? relative_path(copy_of(file), from) : name;
  });
  return copies;
}

}  // namespace kasuri
