#include "editor/exchange/import/import.hpp"

#include <fmt/core.h>

#include <cassert>
#include <utility>

#include "editor/exchange/import/formats.hpp"
#include "editor/exchange/import/unpack.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/format/output.hpp"
#include "shared/text/encoding.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// The name of the first element, past the declaration, the DOCTYPE and any comments.
std::string_view first_element(std::string_view text) {
  for (std::size_t at = text.find('<'); at < text.size(); at = text.find('<', at + 1)) {
    const std::string_view tag = text.substr(at + 1);
    if (tag.starts_with("!--")) {
      at = text.find("-->", at);
      if (at == std::string_view::npos) break;
    } else if (!tag.starts_with('!') && !tag.starts_with('?')) {
      const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
      return name.substr(name.rfind(':') + 1);
    }
  }
  return {};
}

/// By the contents; and where they say nothing, as in a damaged file, by the extension, so that the
/// right reader says what is wrong.
std::optional<ImportFormat> guess_format(const std::string& bytes, const std::string& path) {
  constexpr std::size_t head_bytes = std::size_t{1} << 20U;
  const std::string head = decode_text(bytes.substr(0, head_bytes)).value_or("");
  const std::string_view start =
      std::string_view(head).substr(std::min(head.find_first_not_of(" \t\r\n"), head.size()));

  if (start.starts_with("Level:") || start.starts_with("Version:")) return ImportFormat::lbreakout;
  if (start.starts_with('<')) {
    const std::string root = lower_case(first_element(start));
    if (root == "bulletml") return ImportFormat::bulletml;
    if (root == "map" || root == "tileset" || root == "template") return ImportFormat::tiled;
  }
  if (start.starts_with('{') || start.starts_with('/')) return ImportFormat::tiled;
  if (head.find("\nBricks:") != std::string::npos) return ImportFormat::lbreakout;

  const std::string extension = extension_of(path);
  if (extension == ".xml") return ImportFormat::bulletml;
  if (extension == ".tmx" || extension == ".tmj") return ImportFormat::tiled;
  return std::nullopt;
}

std::string title_from_path(const std::string& path, ImportFormat format) {
  std::string name = extension_of(path) == ".gz" ? stem_of(path) : name_of(path);

  // A level set has no extension, and may well have dots in its name.
  if (format != ImportFormat::lbreakout || extension_of(name) == ".txt") name = stem_of(name);
  return with_strays_as_windows_1252(decode_text(name).value_or(""));
}

/// The files that `folder` does not hold yet. Assets come first and the pack last, so that nothing
/// is there before what it needs.
std::vector<OutputFile> import_output(const Import& import, const std::string& folder) {
  std::vector<OutputFile> files;
  const auto add = [&](const std::string& name, std::string bytes, DocumentKind kind) {
    std::string path = join_path(folder, name);
    if (file_holds(path, bytes)) return;
    files.push_back({std::move(path), std::move(bytes), false, kind, Replacing::despite_comments});
  };

  for (const auto& file : import.files) {
    add(file.first, *file.second, DocumentKind::unknown);
  }
  for (const ImportedLevel& level : import.levels) {
    add(level.file, write_level(level.level), DocumentKind::level);
  }
  if (import.pack) add(import.pack_file, write_pack(*import.pack), DocumentKind::pack);
  return files;
}

/// Refuses to replace anything but the levels that the import updates.
Result<void> check_no_clash(const Import& import, const std::string& folder,
                            const std::vector<OutputFile>& files) {
  std::vector<std::string> clashes;
  std::string commented;
  for (const OutputFile& file : files) {
    if (!file_exists(file.path)) continue;
    clashes.push_back(file.path);
    if (!check_replacing(file.path, file.kind, Replacing::safely)) commented = file.path;
  }
  for (const ImportedLevel& level : import.levels) {
    if (level.updates) std::erase(clashes, join_path(folder, level.file));
  }
  if (clashes.empty()) return {};

  const std::string others =
      clashes.size() == 1 ? "" : fmt::format(" (and {} more)", clashes.size() - 1);
  return failure(
      "exists", commented.empty() ? clashes.front() : commented,
      fmt::format("is there already{} and differs{}, so nothing was written",
                  commented.empty() ? "" : ", with comments that would be lost,", others));
}

}  // namespace

Value built_in_json(std::string_view text) {
  const auto json = parse_json(std::string(text), "built in");
  assert(json && "JSON that is written in the program must be valid");
  return json->value;
}

std::string_view name_of(ImportFormat format) {
  switch (format) {
    case ImportFormat::bulletml:
      return "BulletML pattern";
    case ImportFormat::lbreakout:
      return "LBreakout level set";
    case ImportFormat::aseprite:
      return "Aseprite file";
    case ImportFormat::json_sheet:
      return "JSON sheet";
    case ImportFormat::gif:
      return "GIF";
    case ImportFormat::numbered_frames:
      return "run of frames";
    case ImportFormat::plain_sheet:
      return "picture";
    case ImportFormat::tiled:
      break;
  }
  return "Tiled map";
}

std::string summary_of(const Import& import) {
  if (import.levels.size() != 1) return fmt::format("{} levels", import.levels.size());

  const std::size_t objects = import.levels.front().level.objects.size();
  return fmt::format("1 level of {} object{}", objects, objects == 1 ? "" : "s");
}

std::optional<ImportFormat> import_format_of(const std::string& path) {
  auto bytes = read_file(path).and_then(
      [&](std::string packed) { return without_gzip(std::move(packed), path); });
  const auto format = guess_format(bytes ? *bytes : std::string(), path);
  if (!bytes || format != ImportFormat::tiled || extension_of(path) == ".tmj") return format;

  // Of all the JSON that there is, only a map is ours.
  const auto json = parse_json(std::move(*bytes), path);
  if (json ? kind_of(json->value) != DocumentKind::tiled : extension_of(path) == ".json") return {};
  return format;
}

namespace {

Task<Result<Import>> parsing_import(std::string bytes, std::string path) {
  auto whole = without_gzip(std::move(bytes), path);
  if (!whole) co_return tl::make_unexpected(whole.error());
  if (whole->empty()) co_return failure("wrong-kind", path, "is empty");

  const auto format = guess_format(*whole, path);
  if (!format) {
    co_return failure(
        "wrong-kind", path,
        "is not a BulletML pattern, an LBreakout level set or a Tiled map, in UTF-8 or "
        "in UTF-16 with a byte order mark, nor an Aseprite file, a sheet or a picture");
  }

  const auto read = *format == ImportFormat::bulletml    ? import_bulletml
                    : *format == ImportFormat::lbreakout ? import_lbreakout
                                                         : import_tiled;
  Task<Result<Import>> reading = read(std::move(*whole), path, title_from_path(path, *format));
  FilesRead files;
  files.add(path);
  while (!files.during([&] { return reading.step(); })) {
    co_yield reading.progress();
  }

  Result<Import> import = reading.finish();
  if (import) {
    import->format = *format;
    import->source = path;
    import->read = std::move(files);
  }
  co_return import;
}

}  // namespace

Task<Result<Import>> reading_import(std::string path) {
  auto bytes = read_file(path);
  if (!bytes) co_return tl::make_unexpected(bytes.error());

  Task<Result<Import>> parsing = parsing_import(std::move(*bytes), std::move(path));
  do {
    co_yield parsing.progress();
  } while (!parsing.step());
  co_return parsing.finish();
}

Result<Import> read_import(const std::string& path) {
  return reading_import(path).finish();
}

Result<Import> parse_import(std::string bytes, const std::string& path) {
  return parsing_import(std::move(bytes), path).finish();
}

Result<void> write_import(const Import& import, const std::string& folder, Existing existing) {
  const std::vector<OutputFile> files = import_output(import, folder);
  if (existing == Existing::keep) {
    // What `replace` would refuse too is said first.
    Result<void> free = check_output(files, import.read).and_then([&] {
      return check_no_clash(import, folder, files);
    });
    if (!free) return free;
  }
  return save_files(files, import.read);
}

}  // namespace kasuri
