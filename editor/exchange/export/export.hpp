#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/system/task.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

enum class ExportTarget { web, windows, gnu_linux, png, tiled, hitboxes, lua, c, godot };

/// As `--to` has them, in the order of ExportTarget.
const std::vector<std::string>& export_target_names();
const std::string& export_target_name(ExportTarget target);
std::optional<ExportTarget> find_export_target(std::string_view name);

/// Whether the export is a game that plays, and so is made from a player template.
bool is_playable(ExportTarget target);

/// Whether the export is a level's hitboxes and clips, for a game in another engine.
bool is_for_engine(ExportTarget target);

/// Whether files of this kind go into the export. It may still name the others.
bool carries(ExportTarget target, FileKind kind);

/// Whether it can be made of a pack, and not only of one level.
bool takes_packs(ExportTarget target);

struct ExportRequest {
  std::string source;          ///< A level or a pack. Its folder is the project.
  std::optional<Level> level;  ///< Taken in place of what the file holds: one being edited.
  ExportTarget target = ExportTarget::web;

  /// For a game, a path that ends in .zip gives an archive. Otherwise it is a folder for Windows,
  /// Linux and Godot, and a file for the rest.
  std::string output;

  bool allow_outside = false;  ///< Files from outside the project are taken, with a warning each.
  bool overlays = false;       ///< For a PNG.
  double scale = 1;            ///< For a PNG.
  std::string templates = templates_folder();
};

/// The codes of the problems that a user can be offered a way past.
constexpr std::string_view outside_project_code = "outside-project";
constexpr std::string_view no_template_code = "no-template";

struct ExportReport {
  std::vector<Problem> problems;     ///< If any is an error, nothing was written.
  std::vector<std::string> used;     ///< The pictures, sounds and patterns that went in.
  std::vector<std::string> outside;  ///< The real paths of files outside the project.
  std::string result;                ///< What to open or hand on: the page, program or archive.

  bool done() const { return !has_errors(problems); }
  bool refused_for(std::string_view code) const;
};

/// Checks the game and writes it, wholly or not at all.
ExportReport export_game(const ExportRequest& request);

/// The same for a job. It pauses after each check and each level, and writes in its last step.
Task<ExportReport> exporting_game(ExportRequest request);

}  // namespace kasuri
