#include "editor/document/edited_file.hpp"

#include <utility>

#include "editor/document/random_bits.hpp"
#include "shared/format/files.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {

EditedFile::EditedFile(const std::string& path)
    : id_(random_bits()),
      path_(path.empty() ? path : absolute_path(path)),
      folder_(path.empty() ? absolute_path(".") : folder_of(path_)) {}

std::string EditedFile::title() const {
  return path_.empty() ? untitled_name() : name_of(path_);
}

Result<void> EditedFile::load(const std::string& step, const std::string& path) {
  const std::optional<FileStamp> stamp = stamp_of(path);
  Result<std::string> text = read_file(path);
  if (!text) return tl::unexpected(text.error());

  const std::uint64_t hash = hash_text(*text);
  Result<Remarks> remarks = take_text(step, std::move(*text), path, folder_);
  if (!remarks) return tl::unexpected(remarks.error());

  mark_saved();
  seen_ = stamp;
  file_hash_ = hash;
  remarks_ = std::move(*remarks);
  return {};
}

Result<void> EditedFile::open(const std::string& path) {
  // What it reads may name further files to read.
  std::string folder = std::exchange(folder_, folder_of(absolute_path(path)));
  Result<void> loaded = load("", path);
  if (loaded) {
    path_ = absolute_path(path);
  } else {
    folder_ = std::move(folder);
  }
  return loaded;
}

Result<void> EditedFile::reload() {
  return load("Reload from disk", path_);
}

Result<void> EditedFile::recover(const std::string& copy, const std::string& folder) {
  const Result<Remarks> taken = read_file(copy).and_then([&](std::string text) {
    return take_text(path_.empty() ? "" : "Recover unsaved work", std::move(text), copy, folder);
  });
  if (!taken) return tl::unexpected(taken.error());

  if (path_.empty()) mark_unsaved();
  return {};
}

Result<void> EditedFile::save(const std::string& path, Replacing replacing,
                              std::vector<OutputFile> others) {
  // What its own file holds is known, and a large one is not parsed again.
  if (!remarks_.has_comments && same_file(path, path_) && hash_of_file(path) == file_hash_) {
    replacing = Replacing::in_place;
  }

  const std::string whole = absolute_path(path);
  const std::string folder = folder_of(whole);
  others.push_back({.path = path,
                    .bytes = writer(folder).finish(),
                    .kind = kind(),
                    .replacing = replacing,
                    .makes_folder = false});
  if (Result<void> saved = save_files(others, named_files()); !saved) return saved;

  end_gesture();
  if (folder != folder_) move_paths(folder);
  path_ = whole;
  folder_ = folder;
  mark_saved();

  // With no stamp, the next look compares contents, so a write just after this one is noticed.
  seen_ = FileStamp{};
  file_hash_ = hash_text(others.back().bytes);
  remarks_ = {};
  return {};
}

EditedFile::News EditedFile::look_at_file() {
  const std::optional<FileStamp> stamp = stamp_of(path_);
  if (stamp == seen_) return News::none;

  const bool came_back = !seen_;
  seen_ = stamp;
  if (!stamp) return News::gone;
  return came_back || changed_on_disk() ? News::changed : News::none;
}

bool EditedFile::changed_on_disk() const {
  return hash_of_file(path_).value_or(file_hash_) != file_hash_;
}

}  // namespace kasuri
