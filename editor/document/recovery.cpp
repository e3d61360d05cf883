#include "editor/document/recovery.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "editor/document/random_bits.hpp"
#include "editor/system/disk.hpp"
#include "shared/format/files.hpp"
#include "shared/format/pack_file.hpp"
#include "shared/level/library.hpp"

namespace kasuri {
namespace {

/// Beside each copy, this file says whose it is.
std::string note_of(const std::string& copy) {
  return copy + ".note";
}

void remove_copy(const std::string& copy) {
  remove_file_or_empty_folder(copy);
  remove_file_or_empty_folder(note_of(copy));
}

Task<Result<void>> writing_copy(std::string copy, Value note, Task<std::string> text) {
  while (!text.step()) {
    co_yield text.progress();
  }
  std::vector<OutputFile> files = one_file(note_of(copy), json_document(note));
  files.push_back({std::move(copy), text.finish()});
  for (OutputFile& file : files) {
    file.replacing = Replacing::in_place;
    file.makes_folder = false;
  }
  co_return save_files(files, {});
}

Task<Result<void>> removing_copy(std::string copy) {
  remove_copy(copy);
  co_return Result<void>();
}

LostWork read_note(const std::string& copy) {
  const Result<JsonFile> note = parse_json(read_file(note_of(copy)).value_or(""), copy);
  if (!note)
    return {copy, "Untitled", "", copy.ends_with(pack_extension) ? folder_of(copy) : home_folder()};

  // The first release noted no folder for a pack, and wrote its paths from the copy's.
  const Value& value = note->value;
  const std::string folder = value.has("folder") ? value["folder"].text() : folder_of(copy);
  return {copy, value["title"].text(), value["path"].text(), folder,
          std::strtoull(value["base"].text().c_str(), nullptr, 10)};
}

}  // namespace

Recovery::Recovery(std::string root, std::function<void(const Problem&)> report)
    : root_(std::move(root)),
      folder_(join_path(root_, fmt::format("{:016x}", random_bits()))),
      report_(std::move(report)) {}

Recovery::~Recovery() {
  // Whoever was told of failures may be gone already.
  report_ = [](const Problem& /*problem*/) {};
  flush();

  // On Windows a folder is not empty while it is locked.
  while (!locks_.empty()) {
    const std::string folder = locks_.begin()->first;
    locks_.erase(locks_.begin());
    remove_file_or_empty_folder(folder);
  }
}

std::string Recovery::path_for(const EditedFile& file) const {
  return join_path(folder_, fmt::format("{:016x}{}", file.id(), file.extension()));
}

bool Recovery::hold_folder(const std::string& folder) {
  const bool held = locks_.try_emplace(folder, folder).first->second.held();
  if (!held) locks_.erase(folder);
  return held;
}

void Recovery::complain(const Problem& problem) {
  if (!failing_) report_(problem);
  failing_ = true;
}

void Recovery::update(const EditedFile& file) {
  if (!file.modified()) return forget(file);

  const std::string path = path_for(file);
  Copy& copy = copies_[path];
  if (copy.wanted && copy.revision == file.revision()) return;

  if (const Result<void> made = make_folders(folder_); !made) return complain(made.error());
  hold_folder(folder_);

  const Value note = Value::record({{"title", file.title()},
                                    {"path", file.path()},
                                    {"folder", file.folder()},
                                    {"base", std::to_string(file.file_hash())}});
  copy.wanted = true;
  copy.revision = file.revision();
  copy.next.emplace(writing_copy(path, note, file.writer(file.folder())));
  work();
}

void Recovery::forget(const EditedFile& file) {
  const auto copy = copies_.find(path_for(file));
  if (copy == copies_.end() || !std::exchange(copy->second.wanted, false)) return;

  copy->second.next.emplace(removing_copy(copy->first));
  work();
}

bool Recovery::work(double patience) {
  bool busy = false;
  for (auto& [path, copy] : copies_) {
    const std::optional<Result<void>> written = copy.writing.take(patience);
    if (written && *written && copy.wanted) failing_ = false;
    if (written && !*written) {
      complain(written->error());
      copy.revision = 0;
    }

    if (copy.next && !copy.writing.active()) {
      copy.writing.start(std::move(*copy.next));
      copy.next.reset();
    }
    busy = busy || copy.writing.active();
  }
  return busy;
}

bool Recovery::flush() {
  while (work(1)) {
  }
  return !failing_;
}

std::vector<LostWork> Recovery::claim_lost_work() {
  std::vector<LostWork> found;
  for (const FolderEntry& session : list_folder(root_).entries) {
    const std::string folder = join_path(root_, session.name);
    if (folder == folder_) continue;

    // An empty folder may be that of an editor which is about to lock it.
    const FolderListing listing = list_folder(folder);
    if (listing.entries.empty() || !hold_folder(folder)) continue;

    for (const FolderEntry& file : listing.entries) {
      if (file.name.ends_with(".json") || file.name.ends_with(pack_extension) ||
          file.name.ends_with(library_extension)) {
        found.push_back(read_note(join_path(folder, file.name)));
      }
    }
  }
  return found;
}

void Recovery::discard(const LostWork& work) {
  remove_copy(work.copy);
}

}  // namespace kasuri
