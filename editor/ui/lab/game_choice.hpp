#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "editor/ui/editor.hpp"

namespace kasuri {

/// A level that the lab has tried, whether or not it is open.
struct TriedLevel {
  std::string name;
  std::string path;            ///< Empty if it has never been saved.
  std::uint64_t document = 0;  ///< 0 if it was not open,
  std::uint64_t revision = 0;  ///< and else how it was then.

  bool is(const Document& open) const;

  /// Brings it to the front. A failure is logged.
  bool show(Editor& editor) const;
};

/// The same, with what it takes to play it.
struct LevelToTry {
  TriedLevel tried;
  Level level;
  std::string folder;
  Assets assets;
};

/// Whether the lab tries the current level, or its whole game: the open pack if that has the level,
/// else a pack nearby that has it, else the levels that share its library.
class GameChoice {
 public:
  explicit GameChoice(Editor& editor) : editor_(editor) {}

  /// A row for a level that is one of several.
  void draw();

  bool is_whole_game() const { return choice_ == 1 && paths_.size() > 1; }

  /// With their unsaved edits. One that cannot be read is logged, and left out.
  std::vector<LevelToTry> levels();

 private:
  void find_levels();

  Editor& editor_;
  int choice_ = 0;
  std::vector<std::string> paths_;
  std::uint64_t found_for_ = 0;
  double found_at_ = 0;
};

}  // namespace kasuri
