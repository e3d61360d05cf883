#pragma once

#include <bitset>
#include <deque>
#include <functional>
#include <map>
#include <vector>

#include <imgui.h>

#include "runtime/media/input_event.hpp"

namespace kasuri {

/// Routes queued input to a shortcut, to ImGui or to the game, one change of a key or button a
/// frame. Where a key goes depends on what the one before it opened, so after a click or a command
/// the next press waits until that has happened. The outcome is then the same at any frame rate.
class InputFeed {
 public:
  void push(InputEvent event) { queue_.push_back(std::move(event)); }
  bool empty() const { return queue_.empty(); }

  /// Feeds one frame's share. Each key press is first offered to `shortcut`, which returns whether
  /// it took it. While `typing`, keys are the field's or the dialog's.
  void feed(bool typing, const std::function<bool(const InputEvent&)>& shortcut);

  /// Makes presses and text wait for what has just been done to show: a frame in which any panel
  /// can ask for the keyboard, and then for as long as the focus is on its way.
  void await_outcome();

  /// Whether a field may be about to get the keyboard.
  bool is_waiting() const { return quiet_frames_ > 0 || patience_ > 0; }

  /// How far the input that has been fed reaches: `now`, unless it lags behind.
  double time_fed(double now) const;

  /// This frame's events, less the presses that went to a shortcut or were typed.
  const std::vector<InputEvent>& events() const { return events_; }

  bool key_down(KeyCode key) const;

  /// Whether this frame's press is the second of a double click, by the times of the events.
  bool pressed_twice() const { return pressed_twice_; }

  /// How many releases of keys and buttons have been fed.
  int releases() const { return releases_; }

 private:
  bool must_wait();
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
  int quiet_frames_ = 0;
  int patience_ = 0;         ///< Frames left for the focus to arrive in, since it may never.
  bool left_field_ = false;  ///< For the click that is next in the queue.
  int releases_ = 0;
};

}  // namespace kasuri
