#include "editor/ui/project/project.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "editor/document/asset_import.hpp"
#include "editor/document/face_edits.hpp"
#include "editor/lab/recording.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/start/start_screen.hpp"
#include "shared/check/pack_check.hpp"
#include "shared/format/files.hpp"
#include "shared/level/library.hpp"

namespace kasuri::forms {
namespace {

/// Pictures, sounds and fonts. A pack may lie in someone's home folder, so the search is short.
std::vector<std::string> media_in(const std::string& top) {
  constexpr std::size_t most_folders = 24;
  constexpr std::size_t most_files = 400;
  std::vector<std::string> files;
  std::vector<std::string> folders{top};
  for (std::size_t i = 0; i < std::min(folders.size(), most_folders); ++i) {
    for (const FolderEntry& entry : list_folder(folders[i]).entries) {
      if (entry.name.starts_with('.') || entry.name == "export") continue;

      const std::string path = join_path(folders[i], entry.name);
      if (entry.folder) {
        folders.push_back(path);
      } else if (files.size() < most_files && face_file_kind(path) != FileKind::none) {
        files.push_back(path);
      }
    }
  }
  return files;
}

}  // namespace

const char* screen_title(CardWhen when) {
  constexpr std::array titles{"Title screen", "Card",    "Level clear", "Game over",
                              "Ending",       "Credits", "Victory"};
  return titles.at(static_cast<std::size_t>(when));
}

void Project::follow() {
  if (std::exchange(pack_id_, pack().id()) != pack().id()) {
    spot = {};
    level = 0;
    for (const auto& [path, thumbnail] : std::exchange(thumbnails_, {})) {
      editor.host.drop_texture("project " + path);
    }
    poll();
  }

  const std::vector<StoryCard>& cards = face().cards;
  const bool card_is_gone = spot.index >= cards.size() || !is_story(cards[spot.index].when);
  if (spot.kind == Spot::Kind::card && card_is_gone) spot = {};
  if (spot.kind == Spot::Kind::level && spot.index >= level_count()) spot = {};
  if (spot.kind == Spot::Kind::level) level = spot.index;
  if (spot.kind == Spot::Kind::card) {
    const std::vector<std::string>& levels = pack().pack().levels;
    const auto listed = std::ranges::find(levels, cards[spot.index].level) - levels.begin();
    level = std::min(static_cast<std::size_t>(listed), level_count() - 1);
  }
  const bool is_at_title = spot == Spot{} || spot == Spot{Spot::Kind::screen};
  if (is_at_title || level >= level_count()) level = 0;
  if (hud_item && *hud_item >= face().hud.items.size()) hud_item.reset();

  if (pack().in_gesture() || (editor.document() != nullptr && editor.document()->in_gesture()))
    return;
  if (!read_some_levels()) return editor.frames.redraw();

  std::string edition = fmt::format("{} {} {} {}", pack().id(), pack().revision(),
                                    pack().files_revision(), pack().folder());
  for (const auto& tab : editor.workspace.tabs()) {
    const Document& open = tab->document;
    edition += fmt::format(" {} {} {}", open.id(), open.revision(), open.assets_revision());
  }
  if (std::exchange(stock_edition_, edition) != edition) take_stock();
}

bool Project::read_some_levels() {
  const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(30);
  for (std::size_t index = 0; index < level_count(); ++index) {
    if (pack().has_read(index)) continue;
    if (std::chrono::steady_clock::now() > until) return false;
    pack().entry(index);
  }
  return true;
}

void Project::take_stock() {
  files_.clear();
  counters_.clear();
  has_library_ = false;
  for (const std::string& path : folder_files_) {
    files_[path].kind = face_file_kind(path);
  }

  const auto note = [this](const Assets& used, const std::string& folder,
                           std::optional<std::size_t> user) {
    for (const auto& [name, asset] : used) {
      if (asset.kind != FileKind::image && asset.kind != FileKind::sound &&
          asset.kind != FileKind::font) {
        continue;
      }
      ProjectFile& file = files_[absolute_path(join_path(folder, name))];
      file.kind = asset.kind;
      file.in_face = file.in_face || !user;
      if (user) file.levels.push_back(*user);
    }
  };
  note(face().assets, pack().folder(), std::nullopt);

  problems_ = pack_problems(to_value(pack().pack()));
  for (std::size_t index = 0; index < level_count(); ++index) {
    const Document* open = open_document(index);
    const PackEntry& entry = pack().entry(index);
    note(open != nullptr ? open->assets() : entry.files, folder_of(entry.path), index);
    add_counters_of(level_at(index), counters_);
    has_library_ = has_library_ || !libraries_of(level_at(index)).empty();
    if (entry.trouble.empty() || (open != nullptr && open->modified())) continue;
    problems_.push_back({entry.trouble, "bad-level", Severity::error, Place() / "levels" / index});
  }

  const std::vector<Problem> more = face_problems(pack().pack(), face().assets, counters_);
  problems_.insert(problems_.end(), more.begin(), more.end());
}

void Project::poll() {
  std::vector<std::string> found;
  if (!pack().path().empty()) found = media_in(pack().folder());
  if (found == folder_files_) return;

  folder_files_ = std::move(found);
  stock_edition_.clear();
  editor.frames.redraw();
}

Spot Project::spot_of(const Place& place) const {
  const std::string key = place.empty() ? "" : place.steps[0].key;
  const auto index = place.steps.size() > 1 ? place.steps[1].index : std::nullopt;
  if (key == "hud") return {Spot::Kind::hud};
  if (key == "levels" && index) return {Spot::Kind::level, *index};
  if (key != "cards" || !index || *index >= face().cards.size()) return {};

  const CardWhen when = face().cards[*index].when;
  return is_story(when) ? Spot{Spot::Kind::card, *index} : Spot{Spot::Kind::screen, 0, when};
}

std::vector<const Problem*> Project::problems_at(const Spot& where) const {
  std::vector<const Problem*> found;
  for (const Problem& problem : problems_) {
    if (spot_of(problem.place) == where) found.push_back(&problem);
  }
  return found;
}

Tie Project::tie() const {
  return Tie([&workspace = editor.workspace, id = pack().id()] {
    return workspace.pack() != nullptr && workspace.pack()->id() == id;
  });
}

void Project::later(std::function<void()> action) const {
  editor.frames.defer(tie().guard(std::move(action)));
}

const Document* Project::open_document(std::size_t index) const {
  const Tab* tab = editor.workspace.find_tab(pack().level_path(index));
  return tab == nullptr ? nullptr : &tab->document;
}

const Level& Project::level_at(std::size_t index) const {
  const Document* open = open_document(index);
  return open != nullptr ? open->settled_level() : pack().entry(index).level;
}

std::string Project::level_name(std::size_t index) const {
  const std::string& name = level_at(index).root["name"].text();
  return name.empty() ? stem_of(pack().pack().levels[index]) : name;
}

void Project::open_level(std::size_t index) const {
  later([this, path = pack().level_path(index)] { open_any_file(editor, path); });
}

std::string Project::level_edition(std::size_t index) const {
  const Document* open = open_document(index);
  if (open != nullptr) {
    return fmt::format("open {} {} {}", open->id(), open->revision(), open->assets_revision());
  }

  std::string edition = fmt::format("{} {}", pack().id(), pack().entry(index).edition);
  for (const EditedFile* file : editor.workspace.files()) {
    if (file->kind() != DocumentKind::library) continue;
    edition += fmt::format(" {}", file->revision());
  }
  return edition;
}

Vec2 Project::view_size() const {
  return kasuri::view_size(level_count() == 0 ? PlayField() : settings_of(level_at(level)).field);
}

Result<Playlist::Entry> Project::playable(std::size_t index, AssetLoader& loader) const {
  const std::string path = pack().level_path(index);
  return editor.workspace.level_as_edited(path)
      .and_then([&](const Level& edited) {
        return stage_as_saved(edited, loader.load(edited, folder_of(path)));
      })
      .map([&](SharedStage stage) {
        return Playlist::Entry{path, level_name(index), std::move(stage),
                               pack().pack().levels[index]};
      });
}

Playlist Project::playlist(std::vector<Playlist::Entry> levels) const {
  const Pack& now = pack().pack();
  return {.title = now.title.empty() ? stem_of(pack().title()) : now.title,
          .author = now.author,
          .lives = now.lives,
          .levels = std::move(levels),
          .face = pack().face()};
}

ImTextureID Project::level_picture(std::size_t index) {
  const std::string path = pack().level_path(index);
  const Document* front = editor.document();
  const std::string edition = fmt::format("{} {}", level_edition(index), ui::scale());
  Thumbnail& thumbnail = thumbnails_[path];
  const bool can_wait = front != nullptr && front->in_gesture() && !thumbnail.edition.empty();
  if (thumbnail.edition != edition && !can_wait) {
    const DrawList list =
        card_picture(editor.pictures, editor.workspace.level_as_edited(path).value_or(Level()),
                     folder_of(path), {ui::px(96), ui::px(72)});
    thumbnail = {edition, editor.thumbnails.render("project " + path, list, {0, 0, 0, 255})};
  }
  return thumbnail.texture;
}

std::optional<std::size_t> Project::card_index() const {
  if (spot.kind == Spot::Kind::card) return spot.index;
  if (spot.kind != Spot::Kind::screen) return std::nullopt;

  const std::vector<std::size_t> cards = face().cards_for(spot.when);
  return cards.empty() ? face().cards.size() : cards.front();
}

void Project::set_card_key(const std::string& key, const Value& value) {
  if (!card_index()) spot = {Spot::Kind::screen};

  const std::size_t index = card_index().value_or(0);
  const Value card =
      index < face().cards.size() ? pack().pack().rest["cards"].item(index) : blank_card(spot.when);
  pack().apply("Change " + key,
               with_face_key(pack().pack(), Place() / "cards" / index, card.with(key, value)));
}

std::optional<std::string> Project::bring(const std::string& file, FileKind kind) const {
  return bring_file(editor, pack(), file, kind);
}

}  // namespace kasuri::forms
