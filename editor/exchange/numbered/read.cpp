#include "editor/exchange/numbered/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "editor/exchange/art/sheet_file.hpp"
#include "editor/exchange/numbered/names.hpp"
#include "editor/system/disk.hpp"
#include "shared/format/files.hpp"

namespace kasuri::sprites {
namespace {

/// Names with a dot first are hidden, and macOS leaves such a file beside each picture. The
/// sheet of an earlier import may be here too.
bool is_picture_name(const std::string& name) {
  const std::string extension = extension_of(name);
  return !name.starts_with('.') && !is_sheet_file_name(name) &&
         (extension == ".png" || extension == ".gif" || extension == ".bmp" ||
          extension.starts_with(".jp"));
}

void add_pictures(std::vector<std::string>& paths, const std::string& folder, int depth) {
  for (const FolderEntry& entry : list_folder(folder).entries) {
    if (paths.size() > limits::art_frames) return;

    const std::string path = join_path(folder, entry.name);
    if (!entry.folder && is_picture_name(entry.name)) paths.push_back(path);
    if (entry.folder && depth > 0 && !entry.name.starts_with('.')) {
      add_pictures(paths, path, depth - 1);
    }
  }
}

void note_missing_numbers(Animation& animation, const std::vector<std::string>& names) {
  for (std::size_t i = 1; i < names.size(); ++i) {
    const NumberedName before = numbered_name(names[i - 1]);
    const NumberedName name = numbered_name(names[i]);
    if (name.is_of_run(before) && *name.number > *before.number + 1) {
      animation.notes.add("numbers are skipped", "before " + art_name(names[i]));
    }
  }
}

}  // namespace

void sort_by_number(std::vector<std::string>& paths) {
  std::vector<std::pair<NumberedName, std::string>> keyed;
  keyed.reserve(paths.size());
  for (const std::string& path : paths) {
    keyed.emplace_back(numbered_name(path), path);
  }
  std::sort(keyed.begin(), keyed.end());
  std::ranges::transform(keyed, paths.begin(), [](const auto& entry) { return entry.second; });
}

std::vector<std::string> run_of_files(const std::string& path) {
  const NumberedName own = numbered_name(name_of(path));
  if (!own.number) return {};

  std::vector<std::string> paths;
  for (const std::string& name : names_in(folder_of(path))) {
    if (numbered_name(name).is_of_run(own)) paths.push_back(join_path(folder_of(path), name));
  }
  sort_by_number(paths);
  return paths;
}

std::vector<std::string> pictures_in(const std::string& folder) {
  std::vector<std::string> paths;
  add_pictures(paths, folder, 1);
  sort_by_number(paths);
  return paths;
}

Result<Animation> read_frames(const std::vector<std::string>& files, const std::string& folder,
                              const std::string& path) {
  if (files.empty()) return failure("bad-art", path, "has no PNG, GIF, BMP or JPEG pictures");

  Animation animation{1, 1};
  std::vector<std::string> names;
  for (const std::string& file : files) {
    const Result<std::string> bytes = read_file(file, limits::asset_bytes);
    Result<Image> picture =
        bytes.and_then([&](const std::string& contents) { return measure_image(contents, file); })
            .and_then([&](Vec2 size) {
              animation.width = std::max(animation.width, static_cast<int>(size.x));
              animation.height = std::max(animation.height, static_cast<int>(size.y));
              return check_extent(animation.width, animation.height, files.size(), path);
            })
            .and_then([&] { return decode_image(*bytes, file); });
    if (!picture) return tl::make_unexpected(picture.error());

    animation.frames.push_back({std::move(*picture)});
    names.push_back(relative_path(file, folder));
  }

  for (std::size_t i = 0; i < names.size(); ++i) {
    Image& picture = animation.frames[i].picture;
    if (picture.width == animation.width && picture.height == animation.height) continue;

    animation.notes.add(fmt::format("a smaller frame is centred on a canvas of {} x {}",
                                    animation.width, animation.height),
                        art_name(names[i]));
    Image canvas = Image::filled(animation.width, animation.height, no_color);
    paste(canvas, picture, (canvas.width - picture.width) / 2,
          (canvas.height - picture.height) / 2);
    picture = std::move(canvas);
  }

  note_missing_numbers(animation, names);
  animation.tags = tags_of_runs(names);
  if (animation.tags.size() == 1) animation.tags.front().name.clear();

  // Their folders count, since a file that is added to one is another frame.
  std::set<std::string> read{files.begin(), files.end()};
  std::ranges::transform(files, std::inserter(read, read.end()), folder_of);
  animation.other_files = {read.begin(), read.end()};
  return animation;
}

}  // namespace kasuri::sprites
