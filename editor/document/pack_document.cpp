#include "editor/document/pack_document.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "editor/document/asset_import.hpp"
#include "editor/document/face_edits.hpp"
#include "shared/check/validate.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri {
namespace {

PackEntry pack_entry(const std::string& path) {
  PackEntry entry{.path = path, .stamps = {{path, stamp_of(path)}}};
  FilesRead read;
  const Result<LevelFile> file = read.during([&] { return load_level(path); });
  for (const std::string& other : read.paths()) {
    entry.stamps.emplace(other, stamp_of(other));
  }
  if (!file) {
    entry.trouble = file.error().message;
    return entry;
  }

  entry.level = file->level;
  entry.files = list_assets(entry.level);
  const std::vector<Problem> problems = validate(entry.level);
  if (const Problem* error = first_error(problems)) entry.trouble = error->message;
  return entry;
}

bool any_has_changed(const FileStamps& stamps) {
  return std::ranges::any_of(stamps,
                             [](const auto& file) { return stamp_of(file.first) != file.second; });
}

}  // namespace

std::string PackDocument::level_path(std::size_t index) const {
  return join_path(folder(), pack().levels[index]);
}

std::vector<std::string> PackDocument::level_paths() const {
  std::vector<std::string> paths = pack().levels;
  for (std::string& path : paths) {
    path = join_path(folder(), path);
  }
  return paths;
}

std::optional<std::size_t> PackDocument::place_of(const std::string& path) const {
  const std::string name = name_of(path);
  for (std::size_t index = 0; index < pack().levels.size(); ++index) {
    if (pack().levels[index].ends_with(name) && same_file(level_path(index), path)) return index;
  }
  return std::nullopt;
}

const PackEntry& PackDocument::entry(std::size_t index) const {
  const auto [known, added] = entries_.try_emplace(level_path(index));
  if (added) {
    known->second = pack_entry(known->first);
    known->second.edition = ++files_revision_;
  }
  return known->second;
}

const std::shared_ptr<const Face>& PackDocument::face() const {
  if (face_revision_ == revision()) return face_;

  Face face = face_of(pack());
  FileStamps stamps;
  for (auto& [name, asset] : face.assets) {
    const std::string path = join_path(folder(), name);
    const auto seen = face_stamps_.find(path);
    if (seen != face_stamps_.end() && face_->assets.contains(name) &&
        face_->assets.at(name).kind == asset.kind) {
      asset = face_->assets.at(name);
      stamps.insert(*seen);
      continue;
    }

    stamps[path] = stamp_of(path);
    asset = AssetLoader().load(Assets{{name, asset}}, folder()).at(name);
    if (!asset.bytes) continue;
    if (const Result<void> sound = check_contents(*asset.bytes, asset.kind, path); !sound) {
      asset.trouble = sound.error().message;
    }
  }

  face_stamps_ = std::move(stamps);
  face_revision_ = revision();
  return face_ = std::make_shared<const Face>(std::move(face));
}

bool PackDocument::look_at_files() {
  const bool levels_changed =
      std::erase_if(entries_, [](const auto& it) { return any_has_changed(it.second.stamps); }) > 0;
  const bool face_changed = any_has_changed(face_stamps_);
  if (face_changed) {
    face_stamps_.clear();
    face_revision_ = 0;
  }
  if (levels_changed || face_changed) ++files_revision_;
  return levels_changed || face_changed;
}

void PackDocument::add_level(const std::string& path) {
  entries_.erase(absolute_path(path));

  Pack longer = pack();
  longer.levels.push_back(relative_path(path, folder()));
  apply("Add a level", std::move(longer));
}

void PackDocument::move_level(std::size_t from, std::size_t to) {
  Pack moved = pack();
  moved.levels.erase(moved.levels.begin() + static_cast<std::ptrdiff_t>(from));
  moved.levels.insert(moved.levels.begin() + static_cast<std::ptrdiff_t>(to), pack().levels[from]);
  apply("Reorder the levels", std::move(moved));
}

void PackDocument::remove_level(std::size_t index) {
  const std::string level = pack().levels[index];
  Pack shorter = pack();
  shorter.levels.erase(shorter.levels.begin() + static_cast<std::ptrdiff_t>(index));
  if (std::ranges::count(shorter.levels, level) == 0) {
    std::vector<std::size_t> cards = face()->cards_for(CardWhen::before_level, level);
    for (; !cards.empty(); cards.pop_back()) {
      shorter = with_face_key(shorter, Place() / "cards" / cards.back(), {});
    }
  }
  apply("Take a level out", std::move(shorter));
}

std::size_t PackDocument::add_folder(const std::string& folder) {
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

  const std::size_t added = longer.levels.size() - pack().levels.size();
  apply("Add a folder", std::move(longer));
  return added;
}

std::string PackDocument::proposed_path() const {
  if (!path().empty()) return path();

  const std::string near = pack().levels.empty() ? folder() : folder_of(level_path(0));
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
