#include "editor/document/field_edits.hpp"

#include <string>
#include <utility>
#include <vector>

#include "shared/level/settings.hpp"

namespace kasuri {

Vec2 start_shift(const Level& level, const Level& before) {
  const PlayField field = settings_of(level).field;
  if (!field.scroll) return {};

  const Vec2 shift = view_at(field, 0).min - view_at(settings_of(before).field, 0).min;
  const std::string& direction = level.root["field"]["scroll"]["direction"].text();
  return direction == "left" || direction == "right" ? Vec2{shift.x, 0} : Vec2{0, shift.y};
}

Level with_start_kept(Level level, const Level& before) {
  const Vec2 shift = start_shift(level, before);
  return with_all_moved(std::move(level), shift);
}

Level with_all_moved(Level level, Vec2 shift) {
  if (shift == Vec2()) return level;

  std::vector<Object> objects(level.objects.begin(), level.objects.end());
  for (Object& object : objects) {
    object.at += shift;
  }
  level.objects = ObjectList(std::move(objects));
  return level;
}

}  // namespace kasuri
