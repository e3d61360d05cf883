#pragma once

#include <string_view>
#include <vector>

#include "editor/ui/commands/command.hpp"
#include "editor/ui/commands/shortcut.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri {

/// All commands, in their order. They show themselves in menus and on the toolbar.
class CommandSet {
 public:
  explicit CommandSet(Editor& editor) : editor_(editor) {}

  /// Pointers to commands last from the last add() on.
  void add(std::vector<Command> commands);

  const std::vector<Command>& all() const { return commands_; }
  const Command* find(std::string_view id) const;
  bool is_enabled(const Command& command) const;

  /// The enabled command that a key press asks for. While `playing`, the game's keys ask for none.
  const Command* asked_for(const InputEvent& press, bool playing) const;

  /// These draw nothing for a command that does not exist.
  void draw_item(std::string_view id) const;
  void draw_items(std::initializer_list<std::string_view> ids) const;  ///< "" is a line.
  void draw_button(const Command& command, bool labelled = false) const;

  /// The contents of a menu such as "File" or "File/Import".
  void draw_menu(const std::string& menu) const;
  bool has_menu(std::string_view menu) const;

 private:
  Editor& editor_;
  std::vector<Command> commands_;
};

/// Its first shortcut; empty if it has none.
std::string_view shortcut_text(const Command& command);

}  // namespace kasuri
