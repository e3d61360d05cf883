#include "editor/exchange/project/project_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "editor/exchange/export/archive.hpp"
#include "editor/system/disk.hpp"
#include "shared/format/files.hpp"
#include "shared/format/native_path.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {
namespace {

constexpr std::size_t most_opened_levels = 8;
constexpr int project_depth = 2;

bool is_program_file(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  return (fs::status(native_path(path), error).permissions() & fs::perms::owner_exec) !=
         fs::perms::none;
}

Result<void> add_folder_files(const std::string& folder, const std::string& prefix,
                              std::vector<OutputFile>& files) {
  const FolderListing listing = list_folder(folder);
  if (!listing.trouble.empty()) return failure("unreadable", folder, listing.trouble);

  for (const FolderEntry& entry : listing.entries) {
    if (entry.name.starts_with('.')) continue;

    const std::string path = join_path(folder, entry.name);
    if (entry.folder) {
      Result<void> added = add_folder_files(path, prefix + entry.name + "/", files);
      if (!added) return added;
      continue;
    }

    Result<std::string> bytes = read_file(path);
    if (!bytes) return tl::unexpected(bytes.error());
    files.push_back({prefix + entry.name, std::move(*bytes), is_program_file(path)});
  }
  return {};
}

/// Takes away the folder that all the files are in, if there is one, and gives its name.
std::string strip_top_folder(std::vector<OutputFile>& files) {
  std::string top = files.front().path.substr(0, files.front().path.find('/'));
  const auto is_inside = [&](const OutputFile& file) { return file.path.starts_with(top + "/"); };
  if (!std::ranges::all_of(files, is_inside)) return "";

  for (OutputFile& file : files) {
    file.path.erase(0, top.size() + 1);
  }
  return top;
}

std::vector<std::string> pack_to_open(const std::string& path) {
  const Result<PackFile> file = load_pack(path);
  if (!file || file->levels_to_read().empty()) return {path};
  return {join_path(folder_of(path), file->levels_to_read().front()), path};
}

}  // namespace

Result<std::vector<OutputFile>> read_folder(const std::string& folder) {
  std::vector<OutputFile> files;
  return add_folder_files(folder, "", files).map([&] { return std::move(files); });
}

Result<std::string> zip_of_folder(const std::string& folder, const std::string& name) {
  Result<std::vector<OutputFile>> files = read_folder(folder);
  if (!files) return tl::unexpected(files.error());
  if (files->empty()) return failure("empty-folder", folder, "there are no files in it");

  for (OutputFile& file : *files) {
    file.path.insert(0, name + "/");
  }
  return zip_of(*files);
}

std::string free_path(const std::string& folder, const std::string& name) {
  std::string path = join_path(folder, name);
  for (int number = 2; stamp_of(path); ++number) {
    path = join_path(folder, fmt::format("{} {}", name, number));
  }
  return path;
}

Result<std::string> unpack_project(const std::string& archive, const std::string& folder) {
  Result<std::vector<OutputFile>> files = read_file(archive).and_then(
      [&](const std::string& bytes) { return files_of_zip(bytes, archive); });
  if (!files) return tl::unexpected(files.error());
  if (files->empty()) return failure("empty-archive", archive, "there are no files in it");

  const std::string top = strip_top_folder(*files);
  std::string project = free_path(folder, top.empty() ? stem_of(archive) : top);
  return save_files(in_folder(project, std::move(*files)), {}).map([&] { return project; });
}

Result<std::string> copy_project(const std::string& project, const std::string& folder) {
  Result<std::vector<OutputFile>> files = read_folder(project);
  if (!files) return tl::unexpected(files.error());

  for (const std::string& name : names_in(folder)) {
    std::string earlier = join_path(folder, name);
    const auto is_there = [&](const OutputFile& file) {
      return file_holds(join_path(earlier, file.path), file.bytes);
    };
    if (std::ranges::all_of(*files, is_there)) return earlier;
  }

  std::string copy = free_path(folder, name_of(project));
  return save_files(in_folder(copy, std::move(*files)), {}).map([&] { return copy; });
}

std::vector<std::string> files_to_open(const std::string& folder) {
  std::vector<std::string> folders{folder};
  for (int depth = 0; depth <= project_depth; ++depth) {
    std::vector<std::string> levels;
    for (const std::string& each : std::exchange(folders, {})) {
      for (const FolderEntry& entry : list_folder(each).entries) {
        if (entry.name.starts_with('.')) continue;

        const std::string path = join_path(each, entry.name);
        if (entry.folder) {
          folders.push_back(path);
        } else if (extension_of(path) == pack_extension) {
          return pack_to_open(path);
        } else if (levels.size() < most_opened_levels && extension_of(path) == ".json" &&
                   kind_of_file(path) == DocumentKind::level) {
          levels.push_back(path);
        }
      }
    }
    if (!levels.empty()) return levels;
  }
  return {};
}

}  // namespace kasuri
