#include "editor/document/document.hpp"

#include <cassert>

#include "editor/document/random_bits.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

void mark(Document::Ids& ids, const Level& level, const Selection& objects, bool marked) {
  for (const std::size_t index : objects) {
    const std::string& id = level.objects[index].id;
    if (marked) {
      ids.insert(id);
    } else {
      ids.erase(id);
    }
  }
}

}  // namespace

Document::Document(Level level, std::string path)
    : id_(random_bits()), level_(std::move(level)), saved_(level_), path_(std::move(path)) {
  if (!path_.empty()) path_ = absolute_path(path_);
  folder_ = path_.empty() ? absolute_path(".") : folder_of(path_);
  history_.push_back({.name = path_.empty() ? "New level" : "Open", .level = level_});
}

const Layout& Document::layout() const {
  if (layout_revision_ != revision_) {
    layout_.follow(level_);
    layout_revision_ = revision_;
  }
  return layout_;
}

void Document::select(Selection selection) {
  assert(selection.empty() || selection.indices().back() < level_.objects.size());
  if (selection != selection_) selection_ = std::move(selection);
}

void Document::show(Level level, Selection selection) {
  if (level != level_) {
    level_ = std::move(level);
    ++revision_;
  }
  select(std::move(selection));
}

bool Document::apply(std::string name, Level level) {
  Selection selection = selection_.followed(level_.objects, level.objects);
  return apply(std::move(name), std::move(level), std::move(selection));
}

bool Document::apply(std::string name, Level level, Selection selection) {
  begin_gesture(std::move(name));
  update_gesture(std::move(level), std::move(selection));
  return end_gesture();
}

void Document::begin_gesture(std::string name) {
  end_gesture();
  gesture_ = Gesture{std::move(name), selection_};
}

void Document::update_gesture(Level level) {
  Selection selection = selection_.followed(level_.objects, level.objects);
  update_gesture(std::move(level), std::move(selection));
}

void Document::update_gesture(Level level, Selection selection) {
  if (gesture_) show(std::move(level), std::move(selection));
}

void Document::rename_gesture(std::string name) {
  if (gesture_) gesture_->name = std::move(name);
}

bool Document::end_gesture() {
  if (!gesture_) return false;

  Gesture gesture = std::move(*gesture_);
  gesture_.reset();
  if (level_ == settled_level()) return false;

  history_.resize(position_ + 1);
  history_.push_back({std::move(gesture.name), level_, gesture.selection_before, selection_});
  ++position_;
  return true;
}

void Document::cancel_gesture() {
  if (!gesture_) return;

  show(settled_level(), gesture_->selection_before);
  gesture_.reset();
}

void Document::go_to(std::size_t position) {
  assert(position < history_.size());
  cancel_gesture();
  if (position == position_) return;

  const Selection& selection = position < position_ ? history_[position + 1].selection_before
                                                    : history_[position].selection_after;
  position_ = position;
  show(settled_level(), selection);
}

void Document::undo() {
  if (in_gesture()) {
    cancel_gesture();
  } else if (can_undo()) {
    go_to(position_ - 1);
  }
}

void Document::redo() {
  if (can_redo()) go_to(position_ + 1);
}

std::string Document::title() const {
  if (!path_.empty()) return name_of(path_);

  const std::string& name = level_.root["name"].text();
  return name.empty() ? "Untitled" : name;
}

void Document::set_folder(std::string folder) {
  folder_ = std::move(folder);
}

void Document::move_to(std::string path) {
  end_gesture();
  path_ = std::move(path);
  const std::string folder = folder_of(path_);
  if (folder == folder_) return;

  for (Step& step : history_) {
    step.level = moved_to_folder(step.level, folder_, folder);
  }
  folder_ = folder;
  show(settled_level(), selection_);
}

bool Document::modified() const {
  if (modified_revision_ != revision_) {
    modified_ = saved_ != level_;
    modified_revision_ = revision_;
  }
  return modified_;
}

void Document::mark_saved() {
  saved_ = level_;
  modified_revision_ = 0;
}

void Document::mark_unsaved() {
  saved_.reset();
  modified_revision_ = 0;
}

void Document::set_assets(Assets assets) {
  assets_ = std::move(assets);
  ++assets_revision_;
}

void Document::set_hidden(const Selection& objects, bool hidden) {
  mark(hidden_, level_, objects, hidden);
}

void Document::set_locked(const Selection& objects, bool locked) {
  mark(locked_, level_, objects, locked);
}

bool Document::within_reach(const Object& object) const {
  return !hidden_.contains(object.id) && !locked_.contains(object.id);
}

}  // namespace kasuri
