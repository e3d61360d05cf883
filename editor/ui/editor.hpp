#pragma once

#include <string>
#include "editor/tools/toolbox.hpp"
#include "editor/ui/commands/command_set.hpp"
#include "editor/ui/dialogs/dialogs.hpp"
#include "editor/ui/feature.hpp"
#include "editor/ui/host/host.hpp"
#include "editor/ui/lab/requests.hpp"
#include "editor/ui/log/message_log.hpp"
#include "editor/ui/shell/frames.hpp"
#include "editor/ui/shell/input_feed.hpp"
#include "editor/ui/shell/panel_set.hpp"
#include "editor/ui/shell/preferences.hpp"
#include "editor/ui/shell/thumbnails.hpp"
#include "editor/ui/shell/workspace.hpp"

namespace kasuri {

/// What the last frame and the last tick cost, for the performance overlay.
struct FrameCost {
  double frame_seconds = 0;
  double tick_seconds = 0;
  std::size_t live_objects = 0;
  std::size_t pairs = 0;
};

/// The parts that all panels share. Each has one job, and a panel uses it directly.
struct Editor {
  Editor(Host& machine, EditorFolders own_folders);

  /// The level in the current tab; null on the start screen, where no panel is drawn.
  Document* document() const;

  Host& host;
  const EditorFolders folders;
  Frames frames;
  Preferences preferences;
  MessageLog messages;
  InputFeed input;
  Pictures pictures;  ///< The one set that every draw list must be made with.
  Toolbox toolbox;
  LabRequests lab_requests;
  FrameCost cost;
  Workspace workspace;
  Thumbnails thumbnails;
  Dialogs dialogs;
  CommandSet commands;
  PanelSet panels;

  /// These come last so that they end first: they use the other parts.
  Features features;
};

/// Opens a level in a tab, or hands any other file to the features. A failure is logged.
bool open_any_file(Editor& editor, const std::string& path);

/// Selects objects, and moves the view to them if they are out of it.
void reveal(Editor& editor, const Selection& objects);

/// Whether hitbox overlays are switched on.
bool shows_hitboxes(const Editor& editor);

}  // namespace kasuri
