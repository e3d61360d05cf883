#include "editor/ui/assets/source_watch.hpp"

#include <fmt/core.h>

#include <vector>

#include "editor/document/asset_import.hpp"
#include "editor/ui/assets/art_arrivals.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

template <class Stamps>
Stamps restamped(Stamps stamps) {
  for (auto& [path, stamp] : stamps) {
    stamp = stamp_of(path);
  }
  return stamps;
}

std::set<std::string> whole_asset_paths(const Document& document) {
  std::set<std::string> paths;
  for (const auto& [path, asset] : list_assets(document.settled_level())) {
    paths.insert(absolute_path(join_path(document.folder(), path)));
  }
  return paths;
}

}  // namespace

SourceWatch::~SourceWatch() {
  note_sheets_in_use();
  for (const auto& [id, watch] : levels_) {
    remove_passing_sheets(watch);
  }
}

/// Art is read when its level is first seen, and whenever its files have changed and then stayed
/// the same from one look to the next, since a program may be writing several.
bool SourceWatch::is_due(Watched& watched, const std::string& source) {
  const Stamps before = watched.seen;
  watched.seen = restamped(watched.read.value_or(Stamps{{source, {}}}));
  return !watched.read || (watched.seen != *watched.read && watched.seen == before);
}

void SourceWatch::poll() {
  update();
  const Document* document = editor_.document();
  if (job_.active() || document == nullptr || format_of(document->settled_level()) < 2) return;

  for (const Member& type : document->settled_level().root["types"].members()) {
    if (!sprites::follows_source(type.value)) continue;

    const std::string source =
        absolute_path(join_path(document->folder(), type.value["sprite"]["source"].text()));
    const Subject subject{type.key, source};
    Watched& watched = levels_[document->id()].types[subject];
    if (is_due(watched, source)) return start(*document, subject, watched.seen);
  }
}

void SourceWatch::start(const Document& document, const Subject& subject, const Stamps& stamps) {
  const Value type = document.settled_level().root["types"][subject.first];
  reading_ = {document.id(), subject, type, document.folder(), stamps};

  // A new sheet goes beside the old one, but a level cannot have it written outside its folder.
  sprites::ArtFolders folders = art_folders(editor_, &document);
  const std::string& sheet = type["sprite"]["image"].text();
  if (!document.path().empty() && !leaves_folder(sheet)) folders.sheets = folder_of(sheet);

  job_.start(in_one_step<Result<sprites::ArtType>>([type, source = subject.second, folders] {
    return sprites::update_art_type(type, {source}, folders);
  }));
  editor_.frames.redraw();
}

void SourceWatch::take(Document& document, const Result<sprites::ArtType>& art) {
  const auto& [name, source] = reading_.subject;
  LevelWatch& level = levels_[document.id()];
  Watched& watched = level.types[reading_.subject];
  const bool is_first = !watched.read;

  // With no art to say which files it needs, any change beside the source may be what mends it.
  watched.read = art ? Stamps() : reading_.stamps;
  for (const std::string& file : art ? art->files : std::vector{folder_of(source)}) {
    (*watched.read)[file] = stamp_of(file);
  }

  const std::string message_id = "art.unread " + source;
  const Result<bool> written =
      art.and_then([&](const auto& fresh) { return write_sheet(fresh, document.folder()); });
  if (!written) {
    // A level is often passed on without its artist's files, which is no fault.
    const Tone tone = is_first && !file_exists(source) ? Tone::info : Tone::warning;
    const std::string trouble =
        fmt::format("The type {} keeps the art that it has. {}", name, describe(written.error()));
    if (std::exchange(watched.trouble, trouble) != trouble)
      editor_.messages.add_lasting(tone, trouble, message_id);
    return;
  }

  watched.trouble.clear();
  editor_.messages.withdraw(message_id);
  if (*written)
    level.passing_sheets.insert(absolute_path(join_path(document.folder(), art->sheet_path())));
  if (!art->sheet) return;

  const std::string step = fmt::format("Update {} from {}", name, name_of(source));
  if (!document.apply(step, with_art_followed(document.level(), name, *art))) return;

  for (const Problem& note : art->notes) {
    editor_.messages.add(Tone::info, fmt::format("{}: {}", name_of(source), note.message));
  }
  editor_.messages.add(Tone::success, fmt::format("Updated {} from {}: {}", name, name_of(source),
                                                  summary_of(*art)));
}

void SourceWatch::update() {
  note_sheets_in_use();
  if (!job_.active()) return;

  editor_.frames.redraw();
  Document* document = editor_.workspace.find_document(reading_.document);
  if (document == nullptr) return job_.cancel();
  if (editor_.toolbox.busy() || document->in_gesture()) return;

  const std::optional<Result<sprites::ArtType>> art = job_.take(0.01);
  if (!art) return;

  // If the type or the files have changed meanwhile, a later look starts again.
  if (document->folder() == reading_.folder && restamped(reading_.stamps) == reading_.stamps &&
      document->level().root["types"][reading_.subject.first] == reading_.type) {
    take(*document, *art);
    note_sheets_in_use();
  }
}

void SourceWatch::note_sheets_in_use() {
  for (auto entry = levels_.begin(); entry != levels_.end();) {
    LevelWatch& watch = entry->second;
    const Document* document = editor_.workspace.find_document(entry->first);
    if (document == nullptr) {
      remove_passing_sheets(watch);
      entry = levels_.erase(entry);
      continue;
    }

    ++entry;
    if (watch.passing_sheets.empty() || document->in_gesture()) continue;
    if (std::exchange(watch.revision, document->revision()) != document->revision() ||
        watch.used_sheets.empty()) {
      watch.used_sheets = whole_asset_paths(*document);
    }
    if (document->modified()) continue;
    std::erase_if(watch.passing_sheets,
                  [&](auto& path) { return watch.used_sheets.contains(path); });
  }
}

/// An artist saves often, and only a level's undo history needs all the sheets that come of that.
void SourceWatch::remove_passing_sheets(const LevelWatch& watch) const {
  if (watch.passing_sheets.empty()) return;

  std::set<std::string> needed = watch.used_sheets;
  for (const auto& tab : editor_.workspace.tabs()) {
    needed.merge(whole_asset_paths(tab->document));
  }
  for (const std::string& path : watch.passing_sheets) {
    if (!needed.contains(path)) remove_file_or_empty_folder(path);
  }
}

}  // namespace kasuri
