#pragma once

#include <imgui.h>
#include <string>
#include <string_view>
#include <vector>
#include "editor/ui/kit/icons.hpp"
#include "editor/ui/shell/frames.hpp"
#include "editor/ui/shell/panel_set.hpp"
#include "shared/level/problem.hpp"

namespace kasuri {

/// How a message shows. Warnings and errors stay on the screen until they are dismissed.
enum class Tone { info, success, warning, error };

/// What has happened in this run of the editor.
class MessageLog {
 public:
  struct Message {
    Tone tone = Tone::info;
    std::string text;
    std::string id;  ///< Such as "play.refused"; empty for one that is never withdrawn.
    std::string time;
    bool unread = false;  ///< A warning or an error that has not been dismissed.
  };

  explicit MessageLog(Frames& frames) : frames_(frames) {}

  void add(Tone tone, std::string text, std::string id = {});
  void add(const Problem& problem);

  /// Takes the messages with this id off the screen, since they no longer hold.
  void withdraw(std::string_view id);

  const std::vector<Message>& all() const { return messages_; }

  /// The Log panel.
  Panel panel();

  /// Unread messages, stacked up from the bottom right of an area until each is dismissed.
  void draw_unread(Rect area);

 private:
  void draw_all();

  Frames& frames_;
  std::vector<Message> messages_;
  bool grew_ = false;
};

Icon icon_of(Tone tone);
ImU32 color_of(Tone tone);

}  // namespace kasuri
