#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/document/naming.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// The dialogs that make, copy, rename and delete a type, a category or a counter.
class NameDialog {
 public:
  /// `made` gets the new name.
  void ask_new(const Editor& editor, FieldKind kind, std::function<void(const Value&)> made = {});
  void ask_copy(const Editor& editor, FieldKind kind, const std::string& name);
  void ask_rename(const Editor& editor, FieldKind kind, const std::string& name);

  /// One that nothing uses goes at once.
  void ask_delete(Editor& editor, FieldKind kind, const std::string& name);

  /// A new type from the one selected object.
  void ask_type_from_object(const Editor& editor);

  void draw(Editor& editor);

 private:
  using Task = Naming::Task;

  void open(const Editor& editor, Task task, FieldKind kind, const std::string& name,
            std::string proposed);
  bool draw_naming(const Document& document);
  bool draw_deleting(const Document& document);
  void finish(Editor& editor, Document& document);

  bool open_ = false;
  bool fresh_ = false;
  Tie tie_;
  Naming naming_;
  std::vector<std::string> uses_;
  std::string shared_by_;  ///< Empty unless it is a library's.
  std::function<void(const Value&)> made_;
};

}  // namespace kasuri::forms
