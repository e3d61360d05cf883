#pragma once

#include <string>

#include "editor/exchange/export/export_choice.hpp"
#include "editor/exchange/export/export_job.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri {

/// Asks what to export and where to, and shows how the export goes.
class ExportDialog {
 public:
  ExportDialog(Editor& editor, ExportJob& job) : editor_(editor), job_(job) {}

  /// Of the level or the pack that is in front. With no output, one is proposed.
  void open(ExportChoice choice);
  bool is_open() const { return open_; }

  /// Proposes an output to go with it.
  void choose_target(ExportTarget target);

  /// Returns whether Export was pressed.
  bool draw();

  const ExportChoice& choice() const { return choice_; }

 private:
  void draw_targets();
  void draw_choices();
  void draw_source();
  void draw_unsaved();
  void draw_destination();
  void draw_state();
  void draw_problems();
  bool draw_buttons();

  /// In the folder that the output is in, if there is one.
  void propose_output(bool archive);

  Editor& editor_;
  ExportJob& job_;
  ExportChoice choice_;
  Tie tie_;
  bool open_ = false;
};

}  // namespace kasuri
