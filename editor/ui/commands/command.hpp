#pragma once

#include <functional>
#include <string>
#include <vector>

#include "editor/ui/kit/icons.hpp"

namespace kasuri {

/// The menus of the bar, and then the submenus.
enum class Menu {
  none,
  file,
  edit,
  select,
  arrange,
  view,
  level,
  play,
  lab,
  help,
  tool,
  align,
  interface_size
};

const char* menu_title(Menu menu);

/// The menu of the bar that a submenu is in. Any other menu is its own.
Menu top_menu(Menu menu);

/// Something that a designer can ask for. Every command is in the command palette, and one with a
/// shortcut is on the shortcut sheet.
struct Command {
  std::string id;     ///< Such as "play.start".
  std::string label;  ///< Such as "Play"; with "…" at its end if it opens a dialog.
  Menu menu = Menu::none;

  /// Its place in the menu and on the toolbar. A line is drawn between hundreds. In the File menu,
  /// the 300s are for importing and the 400s for exporting.
  int order = 500;

  std::vector<std::string> shortcuts;  ///< Such as "Ctrl+Shift+P", "F5", "Left" or ",".
  Icon icon = Icon::none;
  std::string help;  ///< A sentence for its tooltip.

  enum class Toolbar { none, left, center, right };
  Toolbar toolbar = Toolbar::none;

  bool needs_level = true;  ///< It is disabled on the start screen.
  bool in_play = true;      ///< Its shortcut also works while a feature has the keyboard.
  bool repeats = false;     ///< Holding its key runs it again.

  std::function<bool()> enabled;  ///< Empty: always.
  std::function<bool()> checked;  ///< Empty: it is no switch.

  /// Runs between frames, after any field that is being typed has been committed.
  std::function<void()> run;
};

}  // namespace kasuri
