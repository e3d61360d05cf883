#include "editor/exchange/godot/literal.hpp"

#include <fmt/core.h>

#include "shared/geometry/angle.hpp"
#include "shared/text/text.hpp"

namespace kasuri::godot {

std::string real(double number) {
  const std::string text = number_text(shortest_double(static_cast<float>(number)));
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string radians(double degrees) {
  return real(degrees * radians_per_degree);
}

std::string vector2(Vec2 v) {
  return fmt::format("Vector2({}, {})", real(v.x), real(v.y));
}

std::string quoted(std::string_view text) {
  std::string kept;
  for (const char c : text) {
    kept += c == '\0' ? std::string_view("\xef\xbf\xbd") : std::string_view(&c, 1);
  }
  return in_quotes(kept);
}

std::string variant(const Value& value) {
  if (value.is_null()) return "null";
  if (value.is_flag()) return value.flag() ? "true" : "false";
  if (value.is_number()) return real(value.number());
  if (value.is_text()) return godot::quoted(value.text());

  std::string inside;
  for (const Value& item : value.items()) {
    inside.append(inside.empty() ? "" : ", ") += variant(item);
  }
  for (const Member& member : value.members()) {
    inside.append(inside.empty() ? "" : ", ") +=
        fmt::format("{}: {}", godot::quoted(member.key), variant(member.value));
  }
  return value.is_list() ? "[" + inside + "]" : "{" + inside + "}";
}

}  // namespace kasuri::godot
