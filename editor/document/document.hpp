#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/document/layout.hpp"
#include "editor/document/selection.hpp"
#include "shared/format/assets.hpp"
#include "shared/level/level.hpp"

namespace kasuri {

/// A level being edited, with its selection and its undo history.
class Document {
 public:
  /// `path` is empty for a level that has never been saved.
  explicit Document(Level level, std::string path = {});

  /// Random: it tells documents apart, even after one is closed.
  std::uint64_t id() const { return id_; }

  /// The level as it shows now, with any gesture in progress.
  const Level& level() const { return level_; }

  /// Goes up whenever level() changes: a key for caches.
  std::uint64_t revision() const { return revision_; }

  /// Cached parts and bounds of level()'s objects.
  const Layout& layout() const;

  const Selection& selection() const { return selection_; }
  void select(Selection selection);

  /// Makes one undo step, such as "Align left", unless nothing changed. The selection follows its
  /// objects, or is the one given. A gesture in progress ends first.
  bool apply(std::string name, Level level);
  bool apply(std::string name, Level level, Selection selection);

  /// A gesture shows each update at once, and ends as one undo step or, cancelled, as none.
  /// Updating, ending or cancelling does nothing once it is over: Esc can end it at any time.
  void begin_gesture(std::string name);
  void update_gesture(Level level);
  void update_gesture(Level level, Selection selection);
  void rename_gesture(std::string name);
  bool end_gesture();
  void cancel_gesture();
  bool in_gesture() const { return gesture_.has_value(); }

  /// The level without the gesture in progress.
  const Level& settled_level() const { return history_[position_].level; }

  /// One state in the history, named after the edit that led to it.
  struct Step {
    std::string name;
    Level level;
    Selection selection_before;
    Selection selection_after;
  };

  /// The first is the level as it was opened.
  const std::vector<Step>& history() const { return history_; }
  std::size_t history_position() const { return position_; }
  void go_to(std::size_t position);

  bool can_undo() const { return position_ > 0; }
  bool can_redo() const { return position_ + 1 < history_.size(); }
  void undo();
  void redo();

  /// Absolute, or empty while untitled.
  const std::string& path() const { return path_; }

  /// What the level's paths start from. An untitled level has one too.
  const std::string& folder() const { return folder_; }

  /// The file's name, or else the level's, or "Untitled".
  std::string title() const;

  /// Takes another folder without touching the level's paths: for a level made there.
  void set_folder(std::string folder);

  /// Takes another file, and rewrites the paths in the whole history to suit its folder.
  void move_to(std::string path);

  bool modified() const;
  void mark_saved();

  /// For a level that no file holds, such as an imported or recovered one.
  void mark_unsaved();

  /// The files that the level uses. The editor reads them again when they change.
  const Assets& assets() const { return assets_; }
  std::uint64_t assets_revision() const { return assets_revision_; }
  void set_assets(Assets assets);

  /// Until it has a file, these stand in for the files of their names: a replay's own patterns.
  Assets pinned_assets() const { return path_.empty() ? pinned_assets_ : Assets(); }
  void pin_assets(Assets assets) { pinned_assets_ = std::move(assets); }

  /// The type that is picked in the palette; empty for none.
  const std::string& palette_type() const { return palette_type_; }
  void set_palette_type(std::string type) { palette_type_ = std::move(type); }

  /// Hiding and locking last for the session, and are not in the file.
  using Ids = std::set<std::string, std::less<>>;
  const Ids& hidden() const { return hidden_; }
  const Ids& locked() const { return locked_; }
  void set_hidden(const Selection& objects, bool hidden);
  void set_locked(const Selection& objects, bool locked);

  /// Whether the pointer can take an object: it is neither hidden nor locked.
  bool within_reach(const Object& object) const;

 private:
  struct Gesture {
    std::string name;
    Selection selection_before;
  };

  void show(Level level, Selection selection);

  std::uint64_t id_;
  Level level_;
  std::uint64_t revision_ = 1;
  Selection selection_;
  std::optional<Gesture> gesture_;
  std::vector<Step> history_;
  std::size_t position_ = 0;
  std::optional<Level> saved_;
  std::string path_;
  std::string folder_;
  Assets assets_;
  Assets pinned_assets_;
  std::uint64_t assets_revision_ = 1;
  std::string palette_type_;
  Ids hidden_;
  Ids locked_;

  mutable Layout layout_;
  mutable std::uint64_t layout_revision_ = 0;
  mutable bool modified_ = false;
  mutable std::uint64_t modified_revision_ = 0;
};

}  // namespace kasuri
