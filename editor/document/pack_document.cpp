#include "editor/document/pack_document.hpp"

#include <set>
#include <utility>

#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri {
namespace {

PackEntry pack_entry(const std::string& path) {
  PackEntry entry{path, stem_of(path), {}};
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

}  // namespace

const PackEntry& PackDocument::entry(std::size_t index) const {
  const std::string path = join_path(folder(), pack().levels[index]);
  const auto [known, added] = entries_.try_emplace(path);
  if (added) known->second = pack_entry(path);
  return known->second;
}

void PackDocument::add_level(const std::string& path) {
  entries_.erase(absolute_path(path));

  Pack longer = pack();
  longer.levels.push_back(relative_path(path, folder()));
  apply("Add a level", std::move(longer));
}

void PackDocument::swap_levels(std::size_t first, std::size_t second) {
  Pack swapped = pack();
  std::swap(swapped.levels[first], swapped.levels[second]);
  apply("Reorder the levels", std::move(swapped));
}

void PackDocument::remove_level(std::size_t index) {
  Pack shorter = pack();
  shorter.levels.erase(shorter.levels.begin() + static_cast<std::ptrdiff_t>(index));
  apply("Take a level out", std::move(shorter));
}

void PackDocument::add_folder(const std::string& folder) {
  Pack longer = pack();
  std::set<std::string> listed;
  for (const std::string& level : longer.levels) {
    listed.insert(join_path(this->folder(), level));
  }

  for (const std::string& name : names_in(folder)) {
    const std::string path = absolute_path(join_path(folder, name));
    const bool is_level =
        extension_of(name) == ".json" && kind_of_file(path) == DocumentKind::level;
    if (!is_level || listed.contains(path)) continue;

    entries_.erase(path);
    longer.levels.push_back(relative_path(path, this->folder()));
  }
  apply("Add a folder", std::move(longer));
}

std::string PackDocument::proposed_path() const {
  if (!path().empty()) return path();

  const std::string near = pack().levels.empty() ? folder() : folder_of(entry(0).path);
  return join_path(near, std::string("game") + extension());
}

std::string PackDocument::why_not_saved() const {
  return pack().levels.empty() ? "A pack needs at least one level before it can be saved." : "";
}

bool is_pack_file(const std::string& path) {
  return extension_of(path) == pack_extension ||
         (extension_of(path) == ".json" && kind_of_file(path) == DocumentKind::pack);
}

}  // namespace kasuri
