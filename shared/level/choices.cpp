#include "shared/level/field_builder.hpp"

// The names that files give to each enum's values, in the enum's order.

#define KASURI_CHOICES(Enum, ...)                             \
  template <>                                                 \
  const std::vector<std::string>& table::choices_of<Enum>() { \
    static const std::vector<std::string> names{__VA_ARGS__}; \
    return names;                                             \
  }                                                           \
  template const std::string& choice_name(Enum choice);

namespace kasuri {

template <class Enum>
const std::string& choice_name(Enum choice) {
  return table::choices_of<Enum>()[static_cast<std::size_t>(choice)];
}

KASURI_CHOICES(Edge, "remove", "bounce", "clamp", "wrap", "ignore")
KASURI_CHOICES(Axes, "xy", "x", "y")
KASURI_CHOICES(Bounce, "reflect", "reverse", "aim")
KASURI_CHOICES(Aim, "fixed", "target", "heading")
KASURI_CHOICES(Firing, "timer", "end")
KASURI_CHOICES(Button, "fire", "focus", "bomb", "special")
KASURI_CHOICES(Focus, "any", "held", "released")
KASURI_CHOICES(Readout, "none", "number", "icons", "gauge")
KASURI_CHOICES(AtCheckpoint, "keep", "restore")
KASURI_CHOICES(SineAxis, "across", "x", "y")
KASURI_CHOICES(PathEnd, "stop", "leave", "loop", "reverse")
KASURI_CHOICES(Anchor, "auto", "field", "view")
KASURI_CHOICES(DropMode, "each", "one")
KASURI_CHOICES(Power, "life", "health", "weapon", "width", "sticky", "multiply", "speed", "pierce")
KASURI_CHOICES(Art, "auto", "none", "ship", "drone", "fighter", "saucer", "turret", "boss",
               "asteroid", "option", "shot", "orb", "needle", "star", "missile", "ball", "bar",
               "brick", "steel", "bomb", "capsule", "gem", "heart", "circle", "box")
KASURI_CHOICES(Flip, "none", "x", "y", "xy")
KASURI_CHOICES(Facing, "auto", "up", "right", "down", "left")
KASURI_CHOICES(Effect, "damage", "bounce", "break", "collect", "graze", "notify")
KASURI_CHOICES(Detect, "swept", "overlap", "center")
KASURI_CHOICES(Take, "all", "first")
KASURI_CHOICES(Heading, "up", "down", "left", "right")
KASURI_CHOICES(Backdrop, "stars", "grid", "nebula", "plain")

}  // namespace kasuri
