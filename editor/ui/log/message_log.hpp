#pragma once

#include <string>
#include <vector>

#include "editor/ui/editor.hpp"
#include "editor/ui/kit/icons.hpp"

namespace kasuri {

/// What has happened in this run of the editor.
class MessageLog {
 public:
  struct Message {
    Tone tone = Tone::info;
    std::string text;
    std::string time;
    bool unread = false;  ///< A warning or an error that has not been dismissed.
  };

  void add(Tone tone, std::string text);
  void dismiss(std::string_view start);
  const std::vector<Message>& messages() const { return messages_; }

  /// The Log panel.
  void draw_panel();

  /// Unread messages, stacked up from the bottom right of an area until each is dismissed.
  void draw_unread(Rect area);

 private:
  std::vector<Message> messages_;
  bool grew_ = false;
};

Icon icon_of(Tone tone);
ImU32 color_of(Tone tone);

}  // namespace kasuri
