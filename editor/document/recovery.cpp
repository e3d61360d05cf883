#include "editor/document/recovery.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>
#include <cstdlib>

#include "editor/document/disk.hpp"
#include "editor/document/random_bits.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace {

/// In place of a document's id.
constexpr std::uint64_t pack_id = 0;

/// Beside each copy, this file says whose it is.
std::string note_of(const std::string& copy) {
  return copy + ".note";
}

void remove_copy(const std::string& copy) {
  remove_file_or_empty_folder(copy);
  remove_file_or_empty_folder(note_of(copy));
}

LostWork read_note(const std::string& copy) {
  const Result<JsonFile> note = parse_json(read_file(note_of(copy)).value_or(""), copy);
  if (!note) return {copy, "Untitled", "", home_folder()};

  const Value& value = note->value;
  return {copy, value["title"].text(), value["path"].text(), value["folder"].text(),
          std::strtoull(value["base"].text().c_str(), nullptr, 10)};
}

}  // namespace

Recovery::Recovery(std::string root, std::function<void(const Problem&)> report)
    : root_(std::move(root)),
      folder_(join_path(root_, fmt::format("{:016x}", random_bits()))),
      report_(std::move(report)) {}

Recovery::~Recovery() {
  writer_.wait();
  for (const auto& [folder, descriptor] : locks_) {
    remove_file_or_empty_folder(folder);
    close(descriptor);
  }
}

std::string Recovery::copy_of(std::uint64_t id) const {
  return join_path(folder_, fmt::format("{:016x}{}", id, id == pack_id ? pack_extension : ".json"));
}

bool Recovery::hold_folder(const std::string& folder) {
  if (locks_.contains(folder)) return true;

  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return false;
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    close(descriptor);
    return false;
  }

  locks_[folder] = descriptor;
  return true;
}

void Recovery::complain(const Problem& problem) {
  if (!failing_) report_(problem);
  failing_ = true;
}

void Recovery::update(const Document& document, std::uint64_t base) {
  writer_.collect();
  if (!document.modified()) {
    forget(document);
    return;
  }

  const Value note = Value::record({{"title", document.title()},
                                    {"path", document.path()},
                                    {"folder", document.folder()},
                                    {"base", std::to_string(base)}});
  keep(document.id(), document.revision(), note,
       [level = document.level()] { return write_level(level); });
}

void Recovery::update(const PackDraft& draft) {
  writer_.collect();
  if (!draft.modified()) {
    forget_pack();
    return;
  }

  const std::string title = draft.path.empty() ? "A new pack" : name_of(draft.path);
  std::string text = draft.text_for(copy_of(pack_id));
  const Value note = Value::record(
      {{"title", title}, {"path", draft.path}, {"base", std::to_string(draft.contents)}});
  keep(pack_id, hash_text(text), note, [text] { return text; });
}

void Recovery::keep(std::uint64_t id, std::uint64_t revision, const Value& note,
                    std::function<std::string()> text) {
  const auto copied = copied_.find(id);
  if (copied != copied_.end() && copied->second == revision) return;

  if (const Result<void> made = make_folders(folder_); !made) {
    complain(made.error());
    return;
  }
  hold_folder(folder_);
  copied_[id] = revision;

  writer_.post(id, [this, id, note, copy = copy_of(id), text = std::move(text)] {
    Result<void> saved = save_file(note_of(copy), json_document(note));
    if (saved) saved = save_file(copy, text());

    return BackgroundJobs::Sequel([this, id, saved] {
      if (saved) {
        failing_ = false;
        return;
      }

      complain(saved.error());
      if (copied_.contains(id)) copied_[id] = 0;
    });
  });
}

void Recovery::forget(const Document& document) {
  forget(document.id());
}

void Recovery::forget_pack() {
  forget(pack_id);
}

void Recovery::forget(std::uint64_t id) {
  if (copied_.erase(id) == 0) return;

  writer_.post(id, [copy = copy_of(id)] {
    remove_copy(copy);
    return BackgroundJobs::Sequel();
  });
}

bool Recovery::flush() {
  writer_.wait();
  writer_.collect();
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
      if (file.name.ends_with(".json") || file.name.ends_with(pack_extension)) {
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
