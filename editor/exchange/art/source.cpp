#include "editor/exchange/art/source.hpp"

#include <algorithm>
#include <utility>

#include "editor/exchange/aseprite/read.hpp"
#include "editor/exchange/gif/read.hpp"
#include "editor/exchange/import/names.hpp"
#include "editor/exchange/json_sheet/read.hpp"
#include "editor/exchange/numbered/names.hpp"
#include "editor/exchange/numbered/read.hpp"
#include "editor/system/disk.hpp"
#include "shared/format/files.hpp"

namespace kasuri::sprites {
namespace {

Result<std::string> read_art_file(const std::string& path) {
  return read_file(path, limits::asset_bytes);
}

Result<JsonFile> parse_sheet_json(const std::string& bytes, const std::string& path) {
  if (bytes.size() > limits::art_json_bytes) {
    return failure("art-too-large", path, "is larger than 8 MiB, the limit for a JSON sheet");
  }

  Result<JsonFile> json = parse_json(bytes, path);
  if (json && (kind_of(json->value) != DocumentKind::unknown || !is_json_sheet(json->value))) {
    return failure("wrong-kind", path, "is not a sheet of Aseprite's or TexturePacker's");
  }
  return json;
}

/// Where the contents say nothing, as in a damaged file, the extension does, so that the right
/// reader says what is wrong.
std::optional<ImportFormat> guess_art_format(const std::string& bytes, const std::string& path) {
  if (is_aseprite(bytes)) return ImportFormat::aseprite;
  if (is_animated_gif(bytes)) return ImportFormat::gif;
  if (bytes.starts_with("\x89PNG") || bytes.starts_with("GIF8") ||
      bytes.starts_with("\xff\xd8\xff") || measure_image(bytes, path)) {
    return ImportFormat::plain_sheet;
  }
  if (parse_sheet_json(bytes, path)) return ImportFormat::json_sheet;

  const std::string extension = extension_of(path);
  if (extension == ".ase" || extension == ".aseprite") return ImportFormat::aseprite;
  if (bytes.empty() && (extension == ".png" || extension == ".gif"))
    return ImportFormat::plain_sheet;
  return std::nullopt;
}

Result<Animation> read_run(const std::string& path, const ArtOptions& options) {
  if (is_folder(path)) return read_frames(pictures_in(path), path, path);

  const std::string folder = folder_of(path);
  std::vector<std::string> files;
  files.reserve(options.files.size());
  for (const std::string& file : options.files) {
    files.push_back(join_path(folder, file));
  }
  if (files.empty()) files = run_of_files(path);
  if (files.empty()) files = {path};

  return read_frames(files, folder, path);
}

Result<Animation> read_plain_sheet(const std::string& bytes, const std::string& path,
                                   ArtOptions& options) {
  const Result<Image> sheet =
      measure_image(bytes, path)
          .and_then([&](Vec2 size) {
            return check_extent(static_cast<int>(size.x), static_cast<int>(size.y), 1, path);
          })
          .and_then([&] { return decode_image(bytes, path); });
  if (!sheet) return tl::make_unexpected(sheet.error());

  SheetGrid grid = options.grid.value_or(SheetGrid());
  if (options.cells) {
    grid = grid.dividing(sheet->width, sheet->height, (*options.cells)[0], (*options.cells)[1]);
  } else if (grid.width == 0) {
    grid = propose_grid(*sheet);
  }

  // A sheet that grows has more cells of the same size, but a still picture has a larger one.
  options.grid = grid;
  options.cells.reset();
  if (grid == SheetGrid{sheet->width, sheet->height}) options.cells = std::array{1, 1};

  Result<Animation> animation = cut_sheet(*sheet, grid, options.tag_rows, path);
  if (animation && bytes.find("acTL") < bytes.find("IDAT")) {
    animation->notes.add("only the first frame of an animated PNG is read");
  }
  return animation;
}

Result<Animation> read_by_format(const std::string& path, ReadArt& art) {
  const bool is_sheet = art.options.grid || art.options.cells || art.options.tag_rows;
  if (!is_sheet && (art.options.numbered || is_folder(path))) {
    art.format = ImportFormat::numbered_frames;
    art.options.numbered = true;
    return read_run(path, art.options);
  }

  const Result<std::string> bytes = read_art_file(path);
  if (!bytes) return tl::make_unexpected(bytes.error());
  if (bytes->empty()) return failure("wrong-kind", path, "is empty");

  const bool is_json = extension_of(path) == ".json";
  art.format = guess_art_format(*bytes, path)
                   .value_or(is_json ? ImportFormat::json_sheet : ImportFormat::plain_sheet);
  if (is_sheet && art.format != ImportFormat::plain_sheet) {
    return failure("bad-grid", path, "has frames of its own, so it cannot be cut by a grid");
  }

  if (art.format == ImportFormat::aseprite) return read_aseprite(*bytes, path);
  if (art.format == ImportFormat::gif) return read_gif(*bytes, path);
  if (art.format == ImportFormat::json_sheet) {
    return parse_sheet_json(*bytes, path).and_then([](const JsonFile& json) {
      return read_json_sheet(json, read_art_file);
    });
  }

  art.options.numbered = !is_sheet && run_of_files(path).size() > 1;
  if (art.options.numbered) return read_by_format(path, art);
  return read_plain_sheet(*bytes, path, art.options);
}

std::string name_of_art(const ArtSource& source) {
  const std::string path = absolute_path(source.path);
  if (is_folder(path)) return plain_name(name_of(path), "art");
  if (!source.options.numbered) return plain_name(stem_of(path), "art");

  const std::string run = title_of_run(numbered_name(name_of(path)));
  return plain_name(run, plain_name(name_of(folder_of(path)), "art"));
}

}  // namespace

ArtSource source_of_frames(std::vector<std::string> paths) {
  std::ranges::transform(paths, paths.begin(), absolute_path);
  sort_by_number(paths);

  ArtSource source{paths.front(), {.numbered = true}};
  if (paths == run_of_files(source.path)) return source;

  for (const std::string& path : paths) {
    source.options.files.push_back(relative_path(path, folder_of(source.path)));
  }
  return source;
}

std::optional<ImportFormat> art_format_of(const std::string& path) {
  if (is_folder(path)) return ImportFormat::numbered_frames;
  return guess_art_format(read_art_file(path).value_or(""), path);
}

Result<ReadArt> read_art(const ArtSource& source) {
  ReadArt art{.options = source.options};
  Result<Animation> animation = read_by_format(source.path, art);
  if (!animation) return tl::make_unexpected(animation.error());

  art.name = name_of_art({source.path, art.options});
  art.animation = std::move(*animation);
  for (Animation::Frame& frame : art.animation.frames) {
    frame.milliseconds = art.options.milliseconds.value_or(frame.milliseconds);
  }
  return art;
}

}  // namespace kasuri::sprites
