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
  std::string written;  ///< For a Tiled map: its fingerprint_of(), as it was last exported.

  bool is_archive() const;

  /// Whether `output` is a folder.
  bool is_folder() const;
};

/// The ending of a file for this target, such as ".html"; empty for a folder.
std::string export_extension(ExportTarget target, bool archive);

/// A path in `folder` that suits a title.
std::string proposed_output(const std::string& folder, const std::string& title,
                            ExportTarget target, bool archive);

/// Tells whether a file has been edited. Empty if there is none.
std::string fingerprint_of(const std::string& path);

Value choice_to_value(const ExportChoice& choice);

/// Nothing for a value that choice_to_value() did not make.
std::optional<ExportChoice> choice_from_value(const Value& value);

}  // namespace kasuri
