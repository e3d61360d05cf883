#include "editor/document/level_on_disk.hpp"

#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
Result<Level> LevelOnDisk::load(const std::string& path) {
  const std::optional<FileStamp> stamp = stamp_of(path);
  Result<std::string> bytes = read_file(path);
  if (!bytes) return tl::unexpected(bytes.error());

  const std::uint64_t contents = hash_text(*bytes);
  Result<LevelFile> file = parse_level(std::move(*bytes), path);
  if (!file) return tl::unexpected(file.error());

  seen_ = stamp;
  contents_ = contents;
  has_comments_ = file->source.had_comments;
  problems_ = std::move(file->problems);
  return std::move(file->level);
}

Result<void> LevelOnDisk::save(Document& document, const std::string& path) {
  if (differs(path)) {
    if (Result<void> allowed = check_replacing(path, DocumentKind::level); !allowed) return allowed;
  }

  document.end_gesture();
  const std::string folder = folder_of(path);
  const std::string text = write_level(
      folder == document.folder() ? document.level()
                                  : moved_to_folder(document.level(), document.folder(), folder));
  if (Result<void> saved = save_file(path, text); !saved) return saved;

  document.move_to(path);
  document.mark_saved();

  // With no stamp, the next look compares contents, so a write just after this one is noticed.
  seen_ = FileStamp{};
  contents_ = hash_text(text);
  has_comments_ = false;
  problems_.clear();
  return {};
}

LevelOnDisk::News LevelOnDisk::look(const std::string& path) {
  const std::optional<FileStamp> stamp = stamp_of(path);
  if (stamp == seen_) return News::none;

  const bool came_back = !seen_;
  seen_ = stamp;
  if (!stamp) return News::gone;
  return came_back || differs(path) ? News::changed : News::none;
}

bool LevelOnDisk::differs(const std::string& path) const {
  return hash_of_file(path).value_or(contents_) != contents_;
}

}  // namespace kasuri
