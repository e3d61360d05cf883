#include "editor/document/pack_draft.hpp"

#include <algorithm>
#include <tuple>

#include "shared/check/validate.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {

PackEntry pack_entry(const std::string& path) {
  PackEntry entry{absolute_path(path), stem_of(path), {}};
  const Result<LevelFile> file = load_level(path);
  if (!file) {
    entry.trouble = file.error().message;
    return entry;
  }

  const std::string& name = file->level.root["name"].text();
  if (!name.empty()) entry.name = name;

  const std::vector<Problem> problems = validate(file->level);
  if (const Problem* error = first_error(problems)) entry.trouble = error->message;
  return entry;
}

std::string PackDraft::text_for(const std::string& file) const {
  Pack written = pack;
  written.levels.clear();
  for (const PackEntry& entry : entries) {
    written.levels.push_back(relative_path(entry.path, folder_of(absolute_path(file))));
  }
  return write_pack(written);
}

bool PackDraft::modified() const {
  return path.empty() ? !entries.empty() || !pack.title.empty() : text_for(path) != saved_text;
}

bool PackDraft::changed_on_disk() const {
  return !path.empty() && hash_of_file(path).value_or(contents) != contents;
}

void PackHistory::note(const PackDraft& draft) {
  if (!states_.empty()) {
    if (states_[at_].first == draft.pack && states_[at_].second == draft.entries) return;
    states_.resize(++at_);
  }
  states_.emplace_back(draft.pack, draft.entries);
}

void PackHistory::undo(PackDraft& draft) {
  note(draft);
  if (can_undo()) std::tie(draft.pack, draft.entries) = states_[--at_];
}

void PackHistory::redo(PackDraft& draft) {
  note(draft);
  if (can_redo()) std::tie(draft.pack, draft.entries) = states_[++at_];
}

Result<PackDraft> open_pack_draft(const std::string& path, std::vector<Problem>* problems) {
  const Result<std::string> bytes = read_file(path);
  const Result<PackFile> file =
      bytes.and_then([&](const std::string& text) { return parse_pack(text, path); });
  if (!file) return tl::make_unexpected(file.error());

  if (problems != nullptr) *problems = file->problems;

  PackDraft draft{file->pack,        {}, absolute_path(path),
                  hash_text(*bytes), {}, file->source.had_comments};
  for (const std::string& level : file->pack.levels) {
    draft.entries.push_back(pack_entry(join_path(folder_of(draft.path), level)));
  }
  draft.saved_text = draft.text_for(draft.path);
  return draft;
}

Result<PackDraft> recovered_pack_draft(const std::string& copy, const std::string& path,
                                       std::uint64_t base) {
  return open_pack_draft(copy).map([&](PackDraft lost) {
    PackDraft draft = open_pack_draft(path).value_or(PackDraft());
    draft.contents = base;
    draft.pack = std::move(lost.pack);
    draft.entries = std::move(lost.entries);
    return draft;
  });
}

void add_folder(PackDraft& draft, const std::string& folder) {
  for (const std::string& name : names_in(folder)) {
    const std::string path = absolute_path(join_path(folder, name));
    const bool is_level =
        extension_of(name) == ".json" && kind_of_file(path) == DocumentKind::level;
    if (is_level && std::ranges::count(draft.entries, path, &PackEntry::path) == 0) {
      draft.entries.push_back(pack_entry(path));
    }
  }
}

Result<void> save_pack_draft(PackDraft& draft, const std::string& path) {
  if (Result<void> allowed = check_replacing(path, DocumentKind::pack); !allowed) return allowed;

  const std::string text = draft.text_for(path);
  return save_file(path, text).map([&] {
    draft.path = absolute_path(path);
    draft.contents = hash_text(text);
    draft.saved_text = text;
    draft.had_comments = false;
  });
}

}  // namespace kasuri
