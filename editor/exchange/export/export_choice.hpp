#pragma once

#include <string>

#include "editor/exchange/export/export.hpp"

namespace kasuri {

/// What a designer picks in the export dialog, and what is remembered for the next time.
struct ExportChoice {
  ExportTarget target = ExportTarget::web;
  std::string pack;  ///< Empty: the level itself.
  std::string output;
  bool overlays = false;
  double scale = 1;
  std::string written;  ///< For a Tiled map: its hash, as it was last exported.

  bool is_archive() const;

  /// Whether `output` is a folder.
  bool is_folder() const;

  /// Call it after each export, so that edited_since() can tell whether another would lose work.
  void note_written();
  bool edited_since() const;
};

/// The ending of a file for this target, such as ".html"; empty for a folder.
std::string export_extension(ExportTarget target, bool archive);

/// A path in `folder` that suits a title.
std::string proposed_output(const std::string& folder, const std::string& title,
                            ExportTarget target, bool archive);

/// The export of a choice. `level` is taken unless a pack is chosen; while it has no `path`, its
/// paths start from `folder`, and `title` stands for its name.
ExportRequest request_for(const ExportChoice& choice, Level level, const std::string& path,
                          const std::string& folder, const std::string& title);

Value choice_to_value(const ExportChoice& choice);

/// Nothing for a value that choice_to_value() did not make.
std::optional<ExportChoice> choice_from_value(const Value& value);

}  // namespace kasuri
