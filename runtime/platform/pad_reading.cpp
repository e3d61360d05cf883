#include "runtime/platform/pad_reading.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kasuri {
namespace {

constexpr double dead_zone = 0.22;

/// Buttons in the device's own order, which leave the direction pad's numbers free.
Gamepad pad_of_unknown_layout(Vec2 stick, std::span<const unsigned char> buttons) {
  Gamepad pad{.stick = stick, .layout_is_known = false};
  for (std::size_t i = 0; i < buttons.size(); ++i) {
    const std::size_t button =
        i < pad_button::up ? i : i - pad_button::up + pad_button::first_extra;
    if (button < pad_button::count) pad.buttons[button] = buttons[i] != 0;
  }
  return pad;
}

}  // namespace

Gamepad browser_pad(Vec2 stick, std::span<const unsigned char> buttons, bool standard) {
  if (!standard) return pad_of_unknown_layout(stick, buttons);

  Gamepad pad{stick};
  for (std::size_t i = 0; i < buttons.size() && i < pad_button::first_extra; ++i) {
    pad.buttons[i] = buttons[i] != 0;
  }
  return pad;
}

Gamepad unmapped_pad(Vec2 stick, std::span<const unsigned char> buttons, std::size_t hats) {
  constexpr std::array<std::size_t, 4> hat{pad_button::up, pad_button::right, pad_button::down,
                                           pad_button::left};
  const std::size_t own = buttons.size() - std::min(buttons.size(), hats * hat.size());

  Gamepad pad = pad_of_unknown_layout(stick, buttons.first(own));
  for (std::size_t i = own; i < buttons.size(); ++i) {
    if (buttons[i] != 0) pad.buttons.set(hat[(i - own) % hat.size()]);
  }
  return pad;
}

double PadMerger::Axis::lean(double value, bool is_stick) {
  constexpr int settling_frames = 10;
  frames_centred = std::abs(value) < dead_zone / 2 ? frames_centred + 1 : 0;
  if (frames_centred >= settling_frames) {
    frames_centred = 0;
    rest = 0;
  }

  if (std::abs(rest) < dead_zone / 2) return value;
  const bool is_lever = !is_stick && std::abs(rest) > 0.5;
  return is_lever || std::abs(value - rest) < dead_zone ? 0 : value;
}

Gamepad PadMerger::merge(const std::vector<PadReading>& readings) {
  Gamepad all;
  std::map<std::string, Habits> present;
  for (const auto& [device, pad] : readings) {
    // A browser shows a pad only once a button is down, so on a known pad that is a press.
    const Habits at_first_sight{{{{pad.stick.x}, {pad.stick.y}}},
                                pad.layout_is_known ? PadButtons() : pad.buttons};
    const auto known = devices_.find(device);
    Habits& habits = present[device] = known == devices_.end() ? at_first_sight : known->second;

    habits.stuck &= pad.buttons;
    const PadButtons pressed = pad.buttons & ~habits.stuck;
    const Vec2 stick{habits.axes[0].lean(pad.stick.x, pad.layout_is_known),
                     habits.axes[1].lean(pad.stick.y, pad.layout_is_known)};
    const double lean = std::clamp((length(stick) - dead_zone) / (0.95 - dead_zone), 0.0, 1.0);

    all.stick += with_length(stick, lean);
    all.buttons |= pressed;
    if (lean > 0 || pressed.any()) layout_is_known_ = pad.layout_is_known;
  }

  devices_ = std::move(present);
  all.stick = {std::clamp(all.stick.x, -1.0, 1.0), std::clamp(all.stick.y, -1.0, 1.0)};
  all.layout_is_known = layout_is_known_;
  return all;
}

}  // namespace kasuri
