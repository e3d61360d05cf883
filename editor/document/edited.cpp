#include "editor/document/edited.hpp"

#include <cassert>
#include <utility>

#include "editor/document/document.hpp"
#include "editor/document/file_formats.hpp"
#include "editor/document/libraries/open_libraries.hpp"
#include "editor/document/pack_document.hpp"

namespace kasuri {

template <class T>
Edited<T>::Edited(T value, const std::string& path)
    : EditedFile(path), value_(std::move(value)), settled_(value_), saved_(value_) {
  history_.push_back({.name = path.empty() ? FileFormat<T>::first_step : "Open", .value = value_});
}

template <class T>
void Edited<T>::select(Selection selection) {
  assert(selection.empty() || selection.indices().back() < FileFormat<T>::selectable(value_));
  if (selection != selection_) selection_ = std::move(selection);
}

template <class T>
void Edited<T>::show(T value, Selection selection) {
  if (value != value_) {
    value_ = std::move(value);
    note_change();
  }
  select(std::move(selection));
}

template <class T>
bool Edited<T>::apply(std::string name, T value) {
  Selection selection = FileFormat<T>::followed(selection_, value_, value);
  return apply(std::move(name), std::move(value), std::move(selection));
}

template <class T>
bool Edited<T>::apply(std::string name, T value, Selection selection) {
  begin_gesture(std::move(name));
  update_gesture(std::move(value), std::move(selection));
  return end_gesture();
}

template <class T>
void Edited<T>::begin_gesture(std::string name) {
  end_gesture();
  gesture_ = Gesture{std::move(name), selection_};
}

template <class T>
void Edited<T>::update_gesture(T value) {
  Selection selection = FileFormat<T>::followed(selection_, value_, value);
  update_gesture(std::move(value), std::move(selection));
}

template <class T>
void Edited<T>::update_gesture(T value, Selection selection) {
  if (gesture_) show(after_edit(std::move(value)), std::move(selection));
}

template <class T>
void Edited<T>::rename_gesture(std::string name) {
  if (gesture_) gesture_->name = std::move(name);
}

template <class T>
bool Edited<T>::end_gesture() {
  if (!gesture_) return false;

  Gesture gesture = std::move(*gesture_);
  gesture_.reset();
  if (value_ == settled_value()) return false;

  history_.resize(position_ + 1);
  history_.push_back(
      {std::move(gesture.name), value_, gesture.selection_before, selection_, settled_});
  settled_ = value_;
  ++position_;
  edited_revision_ = revision();
  return true;
}

template <class T>
void Edited<T>::cancel_gesture() {
  if (!gesture_) return;

  show(settled_value(), gesture_->selection_before);
  gesture_.reset();
}

template <class T>
void Edited<T>::go_to(std::size_t position) {
  assert(position < history_.size());
  cancel_gesture();
  if (position == position_) return;

  const Selection& selection = position < position_ ? history_[position + 1].selection_before
                                                    : history_[position].selection_after;
  for (; position_ > position; --position_) {
    settled_ = across_step(settled_, history_[position_].value, history_[position_].before);
  }
  for (; position_ < position; ++position_) {
    settled_ = across_step(settled_, history_[position_ + 1].before, history_[position_ + 1].value);
  }
  ++replacements_;
  show(settled_, selection);
}

template <class T>
void Edited<T>::follow(T value) {
  assert(!in_gesture());
  if (value == settled_) return;

  settled_ = std::move(value);
  ++replacements_;
  show(settled_, selection_);
}

template <class T>
void Edited<T>::rewrite_history(const std::function<T(const T&)>& change) {
  for (Step& step : history_) {
    step.value = change(step.value);
    step.before = change(step.before);
  }
}

template <class T>
void Edited<T>::note_file(T value, std::uint64_t hash) {
  saved_ = std::move(value);
  modified_revision_ = 0;
  set_file_hash(hash);
}

template <class T>
void Edited<T>::undo() {
  if (in_gesture()) {
    cancel_gesture();
  } else if (can_undo()) {
    go_to(position_ - 1);
  }
}

template <class T>
void Edited<T>::redo() {
  if (can_redo()) go_to(position_ + 1);
}

template <class T>
bool Edited<T>::modified() const {
  if (modified_revision_ != revision()) {
    modified_ = !saved_ || !saves_alike(*saved_, value_);
    modified_revision_ = revision();
  }
  return modified_;
}

template <class T>
void Edited<T>::mark_saved() {
  saved_ = value_;
  modified_revision_ = 0;
}

template <class T>
void Edited<T>::mark_unsaved() {
  saved_.reset();
  modified_revision_ = 0;
}

template <class T>
DocumentKind Edited<T>::kind() const {
  return FileFormat<T>::kind;
}

template <class T>
const char* Edited<T>::extension() const {
  return FileFormat<T>::extension;
}

template <class T>
Task<std::string> Edited<T>::writer(const std::string& folder) const {
  const std::string& from = this->folder();
  return FileFormat<T>::write(from == folder ? value_ : FileFormat<T>::moved(value_, from, folder));
}

template <class T>
Result<EditedFile::Remarks> Edited<T>::take_text(const std::string& step, std::string text,
                                                 const std::string& file,
                                                 const std::string& folder) {
  auto parsed = FileFormat<T>::parse(std::move(text), file);
  if (!parsed) return tl::unexpected(parsed.error());

  T value = std::move((*parsed).*FileFormat<T>::parsed_value);
  if (folder != this->folder()) value = FileFormat<T>::moved(value, folder, this->folder());
  if (apply(step, after_reading(std::move(value)))) ++replacements_;
  edited_revision_.reset();
  if (step.empty()) {
    history_ = {{.name = "Open", .value = value_}};
    position_ = 0;
  }
  return Remarks{parsed->source.had_comments, std::move(parsed->problems)};
}

template <class T>
FilesRead Edited<T>::named_files() const {
  FilesRead files;
  FileFormat<T>::add_named(files, value_, folder());
  return files;
}

template <class T>
void Edited<T>::move_paths(const std::string& to) {
  const auto moved = [&](const T& value) { return FileFormat<T>::moved(value, folder(), to); };
  rewrite_history(moved);
  settled_ = moved(settled_);
  show(settled_value(), selection_);
}

template class Edited<Level>;
template class Edited<Library>;
template class Edited<Pack>;

}  // namespace kasuri
