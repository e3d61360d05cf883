#pragma once

#include <imgui.h>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include "editor/ui/kit/icons.hpp"
#include "editor/ui/shell/frames.hpp"
#include "editor/ui/shell/panel_set.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// How a message shows. Warnings and errors are put on the screen, and the rest in the status bar.
enum class Tone { info, success, warning, error };

/// What has happened in this run of the editor.
class MessageLog {
 public:
  /// A document's id and revision. Both are 0 on the start screen.
  using LevelState = std::pair<std::uint64_t, std::uint64_t>;

  struct Message {
    Tone tone = Tone::info;
    std::string text;
    std::string id;  ///< Such as "play.refused"; empty for one that is never withdrawn.
    std::string time;
    bool unread = false;  ///< A warning or an error that has not been dismissed.
    bool lasts = false;   ///< It is about a file, and outlasts any edit or change of tab.
    std::optional<LevelState> about;  ///< Empty until the end of its frame.
  };

  explicit MessageLog(Frames& frames) : frames_(frames) {}

  /// An error stays until it is dismissed. Any other message is about the level in front as it is
  /// now: it shows with that level only, and until that is edited again.
  void add(Tone tone, std::string text, std::string id = {});

  /// These are about files, and stay until they are dismissed.
  void add_lasting(Tone tone, std::string text, std::string id = {});
  void add(const Problem& problem);

  /// Call it at the end of each frame.
  void follow(LevelState front);

  /// For the status bar. Null if the last message no longer holds.
  const Message* latest() const;

  /// Takes the messages with this id off the screen, since they no longer hold.
  void withdraw(std::string_view id);

  const std::vector<Message>& all() const { return messages_; }

  /// The Log panel.
  Panel panel();

  /// Unread messages, stacked up from the bottom of an area.
  void draw_unread(Rect area);

 private:
  void draw_all();
  bool shows(const Message& message) const;

  Frames& frames_;
  std::vector<Message> messages_;
  LevelState front_;
  bool grew_ = false;
};

Icon icon_of(Tone tone);
ImU32 color_of(Tone tone);

}  // namespace kasuri
