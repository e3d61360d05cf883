#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/document/edited_file.hpp"
#include "editor/document/selection.hpp"

namespace kasuri {

/// A value being edited, with its selection and its undo history. Each step keeps a whole value, so
/// no edit needs an inverse. Each kind of value has a FileFormat in file_formats.hpp.
template <class T>
class Edited : public EditedFile {
 public:
  /// `path` is empty for a value that has never been saved.
  explicit Edited(T value = {}, const std::string& path = {});

  /// As it shows now, with any gesture in progress.
  const T& value() const { return value_; }

  /// Without the gesture in progress.
  const T& settled_value() const { return settled_; }

  const Selection& selection() const { return selection_; }
  void select(Selection selection);

  /// Makes one undo step, such as "Align left", unless nothing changed. The selection follows its
  /// objects, or is the one given. A gesture in progress ends first.
  bool apply(std::string name, T value);
  bool apply(std::string name, T value, Selection selection);

  /// A gesture shows each update at once, and ends as one undo step or, cancelled, as none.
  /// Updating, ending or cancelling does nothing once it is over: Esc can end it at any time.
  void begin_gesture(std::string name);
  void update_gesture(T value);
  void update_gesture(T value, Selection selection);
  void rename_gesture(std::string name);
  bool end_gesture() final;
  void cancel_gesture();
  bool in_gesture() const final { return gesture_.has_value(); }

  /// One state in the history, named after the edit that led to it.
  struct Step {
    std::string name;
    T value;
    Selection selection_before;
    Selection selection_after;
    T before;  ///< Not quite the value of the step before, if a follow() came between.
  };

  /// The first is the value as it was opened.
  const std::vector<Step>& history() const { return history_; }
  std::size_t history_position() const { return position_; }
  void go_to(std::size_t position);

  /// Takes in what was changed in another file, as no undo step. Not during a gesture.
  void follow(T value);

  /// Passes every value in the history through `change`.
  void rewrite_history(const std::function<T(const T&)>& change);

  /// Its file has been written by another part of the editor, and holds this.
  void note_file(T value, std::uint64_t hash);

  /// Whether the designer's own edit made it as it is, and no undo, redo, reload or recovery.
  bool is_just_edited() const { return edited_revision_ == revision() && !in_gesture(); }

  /// How often undo, redo, a reload or a recovery has put another value in its place. What was
  /// known of the value before one of those may be gone.
  std::uint64_t replacements() const { return replacements_; }

  bool can_undo() const { return position_ > 0; }
  bool can_redo() const { return position_ + 1 < history_.size(); }
  void undo();
  void redo();

  DocumentKind kind() const final;
  const char* extension() const final;
  bool modified() const final;
  void mark_saved() final;
  void mark_unsaved() final;
  Task<std::string> writer(const std::string& folder) const final;

 private:
  struct Gesture {
    std::string name;
    Selection selection_before;
  };

  // For a value that holds parts of other files too. See Document.

  /// An edited value, or one that was just read, as it is to be kept.
  virtual T after_edit(T value) const { return value; }
  virtual T after_reading(T value) const { return value; }

  /// What going from one side of a step to the other makes of the value `now`.
  virtual T across_step(const T& /*now*/, const T& /*from*/, const T& to) const { return to; }
  virtual bool saves_alike(const T& a, const T& b) const { return a == b; }

  Result<Remarks> take_text(const std::string& step, std::string text, const std::string& file,
                            const std::string& folder) final;
  FilesRead named_files() const final;
  void move_paths(const std::string& to) final;
  void show(T value, Selection selection);

  T value_;
  T settled_;
  Selection selection_;
  std::optional<Gesture> gesture_;
  std::vector<Step> history_;
  std::size_t position_ = 0;
  std::optional<std::uint64_t> edited_revision_;
  std::uint64_t replacements_ = 0;
  std::optional<T> saved_;

  mutable bool modified_ = false;
  mutable std::uint64_t modified_revision_ = 0;
};

}  // namespace kasuri
