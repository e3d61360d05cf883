#include "editor/ui/assets/art_arrivals.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "editor/document/asset_import.hpp"
#include "editor/document/logic_names.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/document/types.hpp"
#include "shared/format/files.hpp"
#include "shared/level/settings.hpp"
#include "shared/level/starter.hpp"

namespace kasuri {
namespace {

/// The first place, from `wanted` on to the right, where no object has its centre.
Vec2 unoccupied(const Level& level, Vec2 wanted, double step) {
  constexpr int most_steps = 8;

  Vec2 at{std::round(wanted.x), std::round(wanted.y)};
  for (int steps = 0; steps < most_steps; ++steps) {
    bool taken = false;
    for (std::size_t i = 0; i < level.objects.size() && !taken; ++i) {
      taken = level.objects[i].at == at;
    }
    if (!taken) break;
    at.x += step;
  }
  return at;
}

}  // namespace

sprites::ArtFolders art_folders(const Editor& editor, const Document* document) {
  const std::string folder = document == nullptr ? absolute_path(".") : document->folder();
  if (document != nullptr && !document->path().empty()) return {folder, "assets"};
  return {folder, relative_path(unsaved_art_folder(editor.folders.state), folder)};
}

void ArtArrivals::add(sprites::ArtSource source, std::string category,
                      std::optional<Vec2> pointer) {
  Arrival arrival{std::move(source), std::move(category)};
  if (const Tab* tab = editor_.workspace.current()) {
    arrival.document = tab->document.id();
    const bool on_canvas = pointer && tab->view.screen.contains(*pointer) &&
                           editor_.features.canvas_owner() == nullptr;
    if (tab->view_is_set) arrival.at = on_canvas ? tab->view.to_field(*pointer) : tab->view.center;
  }
  waiting_.push_back(std::move(arrival));
  editor_.frames.redraw();
}

/// Files that are dropped together on the start screen share the level that the first begins.
Document* ArtArrivals::document_for(const Arrival& arrival) const {
  return arrival.document == 0 ? editor_.document()
                               : editor_.workspace.find_document(arrival.document);
}

Level with_art_followed(const Level& level, const std::string& name, const sprites::ArtType& art) {
  Level updated = with_updated_art(level, name, art);
  for (const auto& [from, to] : art.renames) {
    // Each step sees one old name alone, so that no trigger takes another clip's new one.
    const Place clip = Place() / "types" / name / "clips" / from;
    const Level before = with_value(updated, clip, Value::record());
    updated = with_rename_followed(before, std::move(updated), to);
  }
  return updated;
}

void ArtArrivals::start(const Arrival& arrival) {
  const Document* document = document_for(arrival);
  folders_ = art_folders(editor_, document);

  earlier_.reset();
  const Value types = document == nullptr ? Value() : document->level().root["types"];
  for (const Member& type : types.members()) {
    if (!earlier_ && sprites::is_made_from(type.value, folders_.level, arrival.source))
      earlier_ = type;
  }

  job_.start(in_one_step<Result<sprites::ArtType>>(
      [source = arrival.source, folders = folders_, earlier = earlier_] {
        return earlier ? update_art_type(earlier->value, source, folders)
                       : make_art_type(source, folders);
      }));
}

void ArtArrivals::place(const Arrival& arrival, const sprites::ArtType& art) {
  Document* found = document_for(arrival);
  Document& document =
      found != nullptr ? *found : editor_.workspace.open_untitled(starter_level(), "").document;

  const std::string name =
      earlier_ ? earlier_->key : free_name(document.level(), FieldKind::type, art.name);
  const Value type = earlier_ ? art.type : art.type.with("category", arrival.category);
  const Level level = earlier_ ? with_art_followed(document.level(), name, art)
                               : with_value(document.level(), Place() / "types" / name, type);

  // On a long stage, the middle of the field may be far out of sight.
  const Rect field{{}, settings_of(level).field.size};
  const Vec2 seen = editor_.workspace.find(document.id())->view.center;
  const bool is_long = level.root["field"].has("scroll") && field.contains(seen);
  const Vec2 wanted = arrival.at.value_or(is_long ? seen : field.center());
  const Vec2 at = unoccupied(level, wanted, type["size"].item(0).number());
  Edit edit = with_objects(level, {{"", name, at}});
  document.apply("Import " + name_of(arrival.source.path), std::move(edit.level), edit.selection);
  document.set_palette_type(name);
  if (&document == editor_.document()) editor_.toolbox.take(document, Tool::select);

  for (const Problem& note : art.notes) {
    editor_.messages.add(Tone::info, fmt::format("{}: {}", name_of(note.file), note.message));
  }
  const std::string notes =
      art.notes.empty() ? ""
                        : fmt::format("; the log has {} on it", counted(art.notes.size(), "note"));
  editor_.messages.add(Tone::success,
                       fmt::format("{} the type {}: {}{}", earlier_ ? "Placed" : "Made", name,
                                   summary_of(art), notes));
}

std::vector<std::string> ArtArrivals::update() {
  if (waiting_.empty()) return {};
  editor_.frames.redraw();

  const Document* document = document_for(waiting_.front());
  if (document == nullptr && waiting_.front().document != 0) {
    job_.cancel();
    waiting_.pop_front();
    return {};
  }
  if (!job_.active()) start(waiting_.front());
  if (editor_.toolbox.busy() || (document != nullptr && document->in_gesture())) return {};

  const std::optional<Result<sprites::ArtType>> made = job_.take(0.01);
  if (!made) return {};

  // If the level was moved or its type edited meanwhile, the next frame starts again.
  if (art_folders(editor_, document).level != folders_.level) return {};
  if (earlier_ &&
      (document == nullptr || document->level().root["types"][earlier_->key] != earlier_->value))
    return {};

  const Arrival arrival = std::move(waiting_.front());
  waiting_.pop_front();

  const Result<bool> written =
      made->and_then([&](const auto& art) { return write_sheet(art, folders_.level); });
  if (!written) {
    editor_.messages.add(written.error());
    return {};
  }
  place(arrival, **made);
  return (*made)->files;
}

}  // namespace kasuri
