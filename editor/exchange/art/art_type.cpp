#include "editor/exchange/art/art_type.hpp"

#include <fmt/core.h>

#include <utility>

#include "editor/exchange/art/clips.hpp"
#include "editor/exchange/art/merging.hpp"
#include "editor/exchange/art/sheet_file.hpp"
#include "editor/exchange/numbered/names.hpp"
#include "shared/format/files.hpp"
#include "shared/format/output.hpp"
#include "shared/level/clip_names.hpp"
#include "shared/text/text.hpp"

namespace kasuri::sprites {
namespace {

/// A source that has been read and packed, but is not yet a type.
struct PreparedArt {
  ArtType result;  ///< With no type, sheet or notes.
  Edition edition;
  SheetRecord record;
  ImportNotes notes;
  std::string source;  ///< From the level's folder, as the sheet's path is.
  std::string sheet_path;
};

Result<PreparedArt> prepare_art(const ArtSource& source, const ArtFolders& folders) {
  Result<ReadArt> read = read_art(source);
  if (!read) return tl::make_unexpected(read.error());

  Animation& animation = read->animation;
  Result<PackedSheet> sheet = pack_sheet(animation, source.path);
  const Result<Value> described = sheet.and_then([&](const PackedSheet& packed) {
    return describe_art(animation, packed.regions, source.path);
  });
  if (!described) return tl::make_unexpected(described.error());

  PreparedArt art{.result = {.format = read->format,
                             .name = read->name,
                             .frames = animation.frames.size(),
                             .options = read->options,
                             .files = std::move(animation.other_files)},
                  .edition = {*described, std::move(sheet->picture)},
                  .record = {*described, read->options},
                  .notes = std::move(animation.notes),
                  .source = relative_path(source.path, folders.level)};
  art.result.files.push_back(source.path);
  art.record.digest = digest_of(art.edition.sheet, art.record);
  art.sheet_path =
      normal_path(join_path(folders.sheets, sheet_file_name(read->name, art.record.digest)));

  bool can_be_named = !first_invalid_utf8(art.source);
  for (const std::string& file : read->options.files) {
    can_be_named = can_be_named && !first_invalid_utf8(file);
  }
  if (can_be_named) return art;
  return failure("bad-name", source.path,
                 "its path is not UTF-8, so a level cannot hold it; rename it");
}

/// The result, with a type whose sprite is made to name the new sheet.
Result<ArtType> with_new_sheet(PreparedArt& art, const Value& type, const std::string& path) {
  ArtType result = std::move(art.result);
  result.type =
      type.with("sprite", type["sprite"].with("image", art.sheet_path).with("source", art.source));
  result.notes = art.notes.as_warnings(path);
  result.sheet = std::make_shared<const std::string>(encode_sheet(art.edition.sheet, art.record));

  if (result.sheet->size() <= limits::asset_bytes) return result;
  return failure("art-too-large", path,
                 "its sheet would be larger than 64 MiB, the limit for a file");
}

}  // namespace

Result<ArtType> make_art_type(const ArtSource& source, const ArtFolders& folders) {
  Result<PreparedArt> art = prepare_art(source, folders);
  if (!art) return tl::make_unexpected(art.error());

  const Value& described = art->edition.art;
  std::vector<Member> clips;
  for (const Member& clip : described["clips"].members()) {
    clips.push_back({clip.key, without_file_lengths(clip.value)});
  }

  Value type =
      Value::record({{"category", "enemy"},
                     {"size", described["size"]},
                     {"hitboxes", described["hitboxes"]},
                     {"sprite", Value::record({{"image", ""}, {"region", described["region"]}})},
                     {"clips", Value::record(std::move(clips))}});
  if (!described["clip_for"].members().empty()) type = type.with("clip_for", described["clip_for"]);
  return with_new_sheet(*art, type, source.path);
}

bool follows_source(const Value& type) {
  return !type["sprite"]["source"].text().empty() &&
         is_sheet_file_name(type["sprite"]["image"].text());
}

bool is_made_from(const Value& type, const std::string& level_folder, const ArtSource& source) {
  if (!follows_source(type)) return false;

  const std::string own = absolute_path(join_path(level_folder, type["sprite"]["source"].text()));
  const std::string other = absolute_path(source.path);
  if (same_file(own, other)) return true;

  return source.options.numbered && folder_of(own) == folder_of(other) &&
         numbered_name(name_of(own)).is_of_run(numbered_name(name_of(other)));
}

Result<ArtType> update_art_type(const Value& type, ArtSource source, const ArtFolders& folders) {
  const std::string& old_path = type["sprite"]["image"].text();
  const std::string old_png =
      read_file(join_path(folders.level, old_path), limits::asset_bytes).value_or("");
  const std::optional<SheetRecord> record = record_in_sheet(old_png);

  if (record) {
    const std::optional<double> length = std::exchange(source.options.milliseconds, {});
    if (source.options == ArtOptions()) source.options = record->options;
    source.options.milliseconds = length ? length : record->options.milliseconds;
  }

  Result<PreparedArt> art = prepare_art(source, folders);
  if (!art) return tl::make_unexpected(art.error());

  if (record ? record->digest == art->record.digest
             : name_of(old_path) == name_of(art->sheet_path)) {
    if (old_png.empty()) return with_new_sheet(*art, type, source.path);

    art->result.type = type.with("sprite", type["sprite"].with("source", art->source));
    art->result.notes = art->notes.as_warnings(source.path);
    return std::move(art->result);
  }

  if (!can_be_merged(type) || (record && !can_be_merged(record->art))) {
    return failure("art-too-large", source.path,
                   "its type has too many clips or frames to be updated");
  }
  if (!record) {
    art->notes.add("the record in the last import's sheet is lost, so no box follows its slice");
  }
  const Edition old{record ? record->art : presumed_art(type, art->edition.art),
                    decode_image(old_png, old_path).value_or(Image())};
  const Value merged = with_fresh_art(type, old, art->edition, art->notes, art->result.renames);
  return with_new_sheet(*art, merged, source.path);
}

Level with_updated_art(Level level, const std::string& name, const ArtType& art) {
  level = with_value(level, Place() / "types" / name, art.type);
  for (const auto& [from, to] : art.renames) {
    level = with_clip_followed(level, name, level.root["types"][name], from, to);
  }
  return level;
}

Result<bool> write_sheet(const ArtType& art, const std::string& level_folder) {
  const std::string path = join_path(level_folder, art.sheet_path());
  if (!art.sheet || file_exists(path)) return false;

  return save_output({path, *art.sheet}, {}).map([] { return true; });
}

std::string summary_of(const ArtType& art) {
  const std::size_t clips = art.type["clips"].members().size();
  return fmt::format("{} frame{} in {} clip{}", art.frames, art.frames == 1 ? "" : "s", clips,
                     clips == 1 ? "" : "s");
}

}  // namespace kasuri::sprites
