#include "editor/ui/shell/input_feed.hpp"

#include <array>
#include <utility>
#include "editor/ui/commands/shortcut.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/theme.hpp"

namespace kasuri {
namespace {

constexpr int mouse_buttons = 3;

/// A key that only brings a character with it.
bool is_plain_typing(const InputEvent& event) {
  return event.kind == InputEvent::Kind::key && event.code < keycode::escape && !event.ctrl;
}

/// The keys that widgets use; none for any other. The codes are GLFW's.
ImGuiKey imgui_key(KeyCode code) {
  constexpr std::array from_escape{ImGuiKey_Escape,     ImGuiKey_Enter,     ImGuiKey_Tab,
                                   ImGuiKey_Backspace,  ImGuiKey_Insert,    ImGuiKey_Delete,
                                   ImGuiKey_RightArrow, ImGuiKey_LeftArrow, ImGuiKey_DownArrow,
                                   ImGuiKey_UpArrow,    ImGuiKey_PageUp,    ImGuiKey_PageDown,
                                   ImGuiKey_Home,       ImGuiKey_End};
  if (code >= 'A' && code <= 'Z') return static_cast<ImGuiKey>(ImGuiKey_A + (code - 'A'));
  if (code == keycode::space) return ImGuiKey_Space;
  if (code == keycode::keypad_enter) return ImGuiKey_Enter;

  const auto index = static_cast<std::size_t>(code - keycode::escape);
  return index < from_escape.size() ? from_escape[index] : ImGuiKey_None;
}

void feed_modifiers(bool ctrl, bool shift, bool alt) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
}

/// Whether it matters what has the keyboard, or what lies under the pointer.
bool needs_target(const InputEvent& event) {
  using Kind = InputEvent::Kind;
  const bool press = (event.kind == Kind::key || event.kind == Kind::button) && event.down;
  return press || event.kind == Kind::text || event.kind == Kind::wheel;
}

}  // namespace

void InputFeed::await_outcome() {
  quiet_frames_ = 1;
  patience_ = 6;
}

bool InputFeed::must_wait() {
  if (quiet_frames_ > 0) {
    --quiet_frames_;
    return true;
  }
  patience_ = patience_ > 0 && ui::is_focus_moving() ? patience_ - 1 : 0;
  return patience_ > 0;
}

double InputFeed::time_fed(double now) const {
  if (!events_.empty() && events_.back().kind == InputEvent::Kind::button)
    return events_.back().time;
  return queue_.empty() ? now : queue_.front().time;
}

void InputFeed::feed(bool typing, const std::function<bool(const InputEvent&)>& shortcut) {
  using Kind = InputEvent::Kind;
  ImGuiIO& io = ImGui::GetIO();
  events_.clear();
  pressed_twice_ = false;
  const bool waiting = must_wait();

  // A change must see what came before it settle: a click needs its hover, and Enter its text.
  bool moved = false;
  bool typed = false;
  while (!queue_.empty()) {
    const InputEvent& next = queue_.front();
    const bool at_pointer =
        next.kind == Kind::button || next.kind == Kind::wheel || next.kind == Kind::pointer;
    if (at_pointer && next.at != pointer_) {
      pointer_ = next.at;
      io.AddMousePosEvent(static_cast<float>(pointer_.x), static_cast<float>(pointer_.y));
      moved = true;
    }

    if (waiting && needs_target(next)) return;

    const bool change =
        next.kind == Kind::button || next.kind == Kind::focus ||
        (next.kind == Kind::key && !next.repeat && !(typing && is_plain_typing(next)));
    if (change && (typed || (moved && next.kind != Kind::focus))) return;

    // A right click may change the selection, so a field must first commit to the old one.
    const bool right_click = next.kind == Kind::button && next.down && next.code == 1;
    if (right_click && ui::is_typing() && !std::exchange(left_field_, true)) {
      ui::leave_field();
      await_outcome();
      return;
    }
    left_field_ = false;

    const InputEvent event = std::move(queue_.front());
    queue_.pop_front();
    if (event.kind != Kind::focus && event.kind != Kind::drop) {
      feed_modifiers(event.ctrl && event.kind != Kind::text, event.shift, event.alt);
    }

    if (event.kind == Kind::key) {
      feed_key_event(event, typing, shortcut);
    } else {
      events_.push_back(event);
    }

    if (event.kind == Kind::button) feed_button_event(event);
    if (event.kind == Kind::wheel) {
      // A wheel with a finger is a trackpad.
      if (event.finger) io.AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
      io.AddMouseWheelEvent(static_cast<float>(event.wheel.x), static_cast<float>(event.wheel.y));
      io.AddMouseSourceEvent(ImGuiMouseSource_Mouse);
    }
    if (event.kind == Kind::focus && !event.down) release_all();
    if (event.kind == Kind::text && typing) {
      io.AddInputCharacter(event.character);
      typed = true;
    }
    if (change) return;
  }
}

void InputFeed::feed_key_event(const InputEvent& event, bool typing,
                               const std::function<bool(const InputEvent&)>& shortcut) {
  if (event.code < 0 || event.code > keycode::last) return;
  const auto key = static_cast<std::size_t>(event.code);

  if (!event.down) {
    held_.reset(key);
    if (const auto fed = fed_as_.extract(event.code))
      ImGui::GetIO().AddKeyEvent(fed.mapped(), false);
    events_.push_back(event);
    ++releases_;
    return;
  }

  if (shortcut(event)) {
    // The character that the key types must not reach a field that its command opens.
    if (!queue_.empty() && queue_.front().kind == InputEvent::Kind::text &&
        is_plain_typing(event)) {
      queue_.pop_front();
    }
    if (!event.repeat) await_outcome();
    return;
  }

  // Enter, Tab and their like can close a field or a dialog, or go on to another.
  const KeyCode meant = layout_key(event);
  const bool leads_on = meant == keycode::enter || meant == keycode::tab ||
                        meant == keycode::escape || meant == keycode::up || meant == keycode::down;
  if (typing && leads_on && !event.repeat) await_outcome();

  if (const ImGuiKey fed = imgui_key(meant); fed != ImGuiKey_None && !event.repeat) {
    fed_as_[event.code] = fed;
    ImGui::GetIO().AddKeyEvent(fed, true);
  }
  if (!typing) {
    held_.set(key);
    events_.push_back(event);
  }
}

void InputFeed::feed_button_event(const InputEvent& event) {
  if (event.code < 0 || event.code >= mouse_buttons) return;

  ImGui::GetIO().AddMouseButtonEvent(event.code, event.down);
  await_outcome();
  if (!event.down) {
    ++releases_;
    return;
  }

  constexpr double double_click_seconds = 0.35;
  pressed_twice_ = last_press_.down && last_press_.code == event.code &&
                   event.time - last_press_.time < double_click_seconds &&
                   length(event.at - last_press_.at) < 5 * ui::scale();
  last_press_ = pressed_twice_ ? InputEvent{} : event;
}

void InputFeed::release_all() {
  // ImGui's own focus event would also lose the pointer, and end a drag far from where it was.
  for (const auto& [code, fed] : fed_as_) {
    ImGui::GetIO().AddKeyEvent(fed, false);
  }
  for (int button = 0; button < mouse_buttons; ++button) {
    ImGui::GetIO().AddMouseButtonEvent(button, false);
  }
  feed_modifiers(false, false, false);
  fed_as_.clear();
  held_.reset();
}

bool InputFeed::key_down(KeyCode key) const {
  return key >= 0 && key <= keycode::last && held_.test(static_cast<std::size_t>(key));
}

}  // namespace kasuri
