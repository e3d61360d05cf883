#include "editor/document/pack_draft.hpp"

#include <algorithm>

#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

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
  const auto error = std::ranges::find(problems, Severity::error, &Problem::severity);
  if (error != problems.end()) entry.trouble = error->message;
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
  return !path.empty() && read_file(path).value_or(saved_bytes) != saved_bytes;
}

Result<PackDraft> open_pack_draft(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  const Result<PackFile> file =
      bytes.and_then([&](const std::string& text) { return parse_pack(text, path); });
  if (!file) return tl::make_unexpected(file.error());

  PackDraft draft{file->pack, {}, absolute_path(path), *bytes, {}};
  for (const std::string& level : file->pack.levels) {
    draft.entries.push_back(pack_entry(join_path(folder_of(draft.path), level)));
  }
  draft.saved_text = draft.text_for(draft.path);
  return draft;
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
  const std::string text = draft.text_for(path);
  return save_file(path, text).map([&] {
    draft.path = absolute_path(path);
    draft.saved_bytes = text;
    draft.saved_text = text;
  });
}

}  // namespace kasuri
