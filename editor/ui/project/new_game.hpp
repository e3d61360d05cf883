#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/document/templates.hpp"
#include "editor/ui/editor.hpp"

namespace kasuri::forms {

/// Asks for a title, a first level and a place, and makes a folder with a game in it.
class NewGameDialog {
 public:
  explicit NewGameDialog(Editor& editor) : editor_(editor) {}

  void open();
  void draw();

 private:
  std::string game_folder() const;
  void create();

  Editor& editor_;
  bool open_ = false;
  bool is_fresh_ = false;
  std::vector<LevelTemplate> templates_;
  std::string title_;
  std::string first_level_;
  std::string parent_;
  std::string trouble_;
};

/// Writes a level beside the open pack's last, adds it and opens it. It uses the game's libraries.
/// Without a template to `start` from, it has the last level's field, goals and player.
void add_new_level(Editor& editor, const std::optional<Level>& start);

}  // namespace kasuri::forms
