#pragma once

#include <string_view>
#include <vector>

#include "editor/ui/commands/command.hpp"
#include "editor/ui/commands/shortcut.hpp"
#include "editor/ui/shell/frames.hpp"
#include "editor/ui/shell/workspace.hpp"

namespace kasuri {

/// All commands, in their order. They show themselves in menus and on the toolbar.
class CommandSet {
 public:
  CommandSet(const Workspace& workspace, Frames& frames) : workspace_(workspace), frames_(frames) {}

  /// Pointers to commands last from the last add() on.
  void add(std::vector<Command> commands);

  const std::vector<Command>& all() const { return commands_; }
  const Command* find(std::string_view id) const;
  bool is_enabled(const Command& command) const;

  /// Runs a command before the next frame, if it is enabled then.
  void run(std::string_view id) const;

  /// The enabled command that a key press asks for. While `playing`, the game's keys ask for none.
  const Command* asked_for(const InputEvent& press, bool playing) const;

  /// These draw nothing for a command that does not exist.
  void draw_item(std::string_view id) const;
  void draw_items(std::initializer_list<std::string_view> ids) const;  ///< "" is a line.
  void draw_button(const Command& command, bool labelled = false) const;
  void draw_menu(Menu menu) const;

 private:
  const Workspace& workspace_;
  Frames& frames_;
  std::vector<Command> commands_;
};

/// Its first shortcut; empty if it has none.
std::string_view shortcut_text(const Command& command);

}  // namespace kasuri
