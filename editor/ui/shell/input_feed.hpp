#pragma once

#include <bitset>
#include <deque>
#include <functional>
#include <map>
#include <vector>

#include <imgui.h>

#include <algorithm>
#include "runtime/media/input_event.hpp"

namespace kasuri {

/// Routes queued input to a shortcut, to ImGui or to the game, one change of a key or button a
/// frame. Where a key goes depends on what the one before it opened, which only the next frame can
/// tell.
class InputFeed {
 public:
  void push(InputEvent event) { queue_.push_back(std::move(event)); }
  bool empty() const { return queue_.empty(); }

  /// Feeds one frame's share. Each key press is first offered to `shortcut`, which returns whether
  /// it took it. While `typing`, keys are the field's or the dialog's.
  void feed(bool typing, const std::function<bool(const InputEvent&)>& shortcut);

  /// Holds input back for some frames.
  void pause(int frames) { paused_ = std::max(paused_, frames); }

  /// Holds it back until a field or a dialog that is opening has the keyboard.
  void await_field() { pause(3); }

  /// This frame's events, less the presses that went to a shortcut or were typed.
  const std::vector<InputEvent>& events() const { return events_; }

  bool key_down(KeyCode key) const;

  /// Whether this frame's press is the second of a double click, by the times of the events.
  bool pressed_twice() const { return pressed_twice_; }

  /// How many releases of keys and buttons have been fed.
  int releases() const { return releases_; }

 private:
  void feed_key_event(const InputEvent& event, bool typing,
                      const std::function<bool(const InputEvent&)>& shortcut);
  void feed_button_event(const InputEvent& event);
  void release_all();

  std::deque<InputEvent> queue_;
  std::vector<InputEvent> events_;
  std::bitset<keycode::last + 1> held_;
  std::map<KeyCode, ImGuiKey> fed_as_;
  Vec2 pointer_{-1e9, -1e9};
  InputEvent last_press_;
  bool pressed_twice_ = false;
  int paused_ = 0;
  bool left_field_ = false;  ///< For the click that is next in the queue.
  int releases_ = 0;
};

}  // namespace kasuri
