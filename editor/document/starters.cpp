#include "editor/document/starters.hpp"

#include <algorithm>

#include <array>
#include <cmath>
#include "editor/document/field_edits.hpp"
#include "editor/document/hitbox_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/rehearsal.hpp"
#include "editor/document/turning.hpp"
#include "editor/document/types.hpp"
#include "editor/document/zones.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {
namespace {

/// Whether `owner` can make objects of a type without their multiplying, or obeying the player.
bool is_tame(const Member& type, const Value& owner) {
  return type.value != owner && !type.value.has("control") && type.value["weapons"].items().empty();
}

const Member* tame_type(const Level& level, const Value& owner, std::string_view category) {
  for (const Member& type : level.root["types"].members()) {
    if (is_tame(type, owner) && (category.empty() || type.value["category"].text() == category))
      return &type;
  }
  return nullptr;
}

/// The first type of a category; else the first that is tame, or the first of all.
std::string type_for(const Level& level, const Value& owner, std::string_view category) {
  const Member* found = tame_type(level, owner, category);
  if (found == nullptr) found = tame_type(level, owner, "");
  if (found != nullptr) return found->key;

  const auto types = level.root["types"].members();
  return types.empty() ? "" : types.front().key;
}

bool is_players(const Value& owner) {
  const std::string& category = owner["category"].text();
  return owner.has("control") || owner.has("gives") || category == "option" ||
         category == "ship_bullet" || category == "pickup";
}

const char* bullet_category(const Value& owner) {
  return is_players(owner) ? "ship_bullet" : "enemy_bullet";
}

std::string first_category(const Level& level, const Value& taken) {
  const std::vector<std::string> names = category_names(level);
  for (const std::string& name : names) {
    if (std::ranges::count(taken.items(), Value(name)) == 0) return name;
  }
  return names.empty() ? "scenery" : names.front();
}

Value next_point(const Level& level, const Value& points) {
  const std::size_t count = points.items().size();
  const Vec2 last = count == 0 ? Vec2() : points.item(count - 1)["to"].pair().value_or(Vec2());
  const Vec2 leg{count % 2 == 0 ? 60.0 : -60.0, 80};
  return Value::record({{"to", last + quarter_turned(leg, quarters_ahead(level))}});
}

/// A circle within the picture, where the list has none yet: in the middle, and then at the point
/// of a lattice that is furthest from all the others.
Value next_hitbox(Vec2 size, const Value& hitboxes) {
  const double radius = std::max(0.5, rounded_to(std::min(size.x, size.y) / 4, 0.5));
  const Vec2 reach{std::max(size.x / 2 - radius, 0.5), std::max(size.y / 2 - radius, 0.5)};

  Vec2 best;
  double most_room = 0;
  constexpr std::array<double, 9> shares{0, 1, -1, 0.5, -0.5, 0.25, -0.25, 0.75, -0.75};
  for (const double x : shares) {
    for (const double y : shares) {
      const Vec2 at{rounded_to(x * reach.x, 0.5) + 0.0, rounded_to(y * reach.y, 0.5) + 0.0};
      double room = 2 * radius;
      for (const Value& hitbox : hitboxes.items()) {
        room = std::min(room, length(at - hitbox["offset"].pair().value_or(Vec2())));
      }
      if (room > most_room && std::hypot(x, y) <= 1) {
        best = at;
        most_room = room;
      }
    }
  }
  return circle_hitbox(best, radius);
}

Value next_phase(const Value& owner, const Value& phases) {
  const std::size_t count = phases.items().size();
  const double full = owner["health"].number(1);
  const double before = count == 0 ? full : phases.item(count - 1)["health"].number(full);

  const Value weapons = in_phase(owner, count)["weapons"];
  const Value set = weapons.is_list() ? Value::record({{"weapons", weapons}}) : Value::record();
  if (const Value* own = count == 0 ? nullptr : phases.item(count - 1)["set"].find("health")) {
    return Value::record({{"set", set.with("health", *own)}});
  }
  if (before < 2) return Value::record({{"after", 300}, {"set", set}});
  return Value::record({{"health", rounded_to(before / 2, 1)}, {"set", set}});
}

}  // namespace

Value starter_item(const Level& level, const Value& owner, const Field& list, const Value& items) {
  const std::string& key = list.key;
  if (key == "weapons") return weapon_presets(level, owner).front().weapon;
  if (key == "points") return next_point(level, items);
  if (key == "phases") return next_phase(owner, items);
  if (key == "gives") return Value::record({{"power", "life"}});
  if (key == "drops") return Value::record({{"type", type_for(level, owner, "pickup")}});

  if (key == "hitboxes") return next_hitbox(parts_of(owner).size, items);

  if (key == "options") {
    const std::size_t count = items.items().size();
    const std::size_t pair = count / 2 + 1;
    const double side = (count % 2 == 0 ? 26 : -26) * static_cast<double>(pair);
    const Vec2 offset = quarter_turned({side, 8}, quarters_ahead(level));
    return Value::record({{"type", type_for(level, owner, "option")}, {"offset", offset}});
  }

  const Field& item = list.item.front();
  return item.kind == FieldKind::category ? first_category(level, items)
                                          : starter_for(level, owner, item);
}

Value starter_for(const Level& level, const Value& owner, const Field& field) {
  if (field.key == "zones") return fan_zones(3);
  if (field.kind == FieldKind::flag) return !field.fallback.value_or(false).flag();
  if (field.key == "scatter") return 10;

  switch (field.kind) {
    case FieldKind::type:
      return type_for(level, owner, "");
    case FieldKind::category:
      return first_category(level, {});
    case FieldKind::list:
      return Value::list({starter_item(level, owner, field, {})});
    case FieldKind::record: {
      Value record = field.starter.is_record() ? field.starter : Value::record();
      if (field.record == nullptr) return record;

      for (const Field& member : field.record->fields) {
        const bool names = member.kind == FieldKind::type || member.kind == FieldKind::category;
        const bool lacking = !record.has(member.key) || record[member.key] == Value::list();
        if ((member.required && (lacking || names)) || (member.key == "points" && lacking)) {
          record = record.with(member.key, starter_for(level, owner, member));
        }
      }
      return record;
    }
    default:
      return field.starter.is_null() ? field.fallback.value_or(Value::record()) : field.starter;
  }
}

Level with_bullet_for(const Level& level, const Value& owner) {
  const char* category = bullet_category(owner);
  if (tame_type(level, owner, category) != nullptr) return level;

  const std::string name = free_name(level, FieldKind::type, is_bullet(owner) ? "shard" : "bullet");
  return with_value(level, Place() / "types" / name,
                    Value::record({{"category", category}, {"size", Vec2{6, 6}}}));
}

std::pair<Level, std::string> with_beam_type_for(const Level& level, const Value& owner) {
  const bool players = is_players(owner);
  const std::string wanted = players ? "ship_beam" : "beam";
  if (level.root["types"][wanted]["category"].text() == bullet_category(owner))
    return {level, wanted};

  const std::string name = free_name(level, FieldKind::type, wanted);
  const Value type = Value::record({{"category", bullet_category(owner)},
                                    {"size", players ? Vec2{8, 16} : Vec2{14, 28}},
                                    {"art", "needle"},
                                    {"tint", players ? "#56d0ff" : "#ff4870"}});
  return {with_value(level, Place() / "types" / name, players ? type.with("damage", 0.2) : type),
          name};
}

bool is_bullet(const Value& owner) {
  return owner["category"].text().ends_with("bullet");
}

Value with_power(const Value& gift, const std::string& power) {
  if (gift["power"].text() == power) return gift;

  // These are factors, and at the usual amount of 1 would do nothing.
  if (power == "width") return gift.with("power", power).with("amount", 1.5);
  if (power == "speed") return gift.with("power", power).with("amount", 0.7);
  return gift.with("power", power).without("amount");
}

std::vector<WeaponPreset> weapon_presets(const Level& level, const Value& owner) {
  const bool players = is_players(owner);

  const bool carried = std::ranges::any_of(
      child_types(level), [&](const auto& type) { return level.root["types"][type] == owner; });
  const int ahead = carried ? 0 : 90 * quarters_ahead(level);
  const Value base = Value::record({{"bullet", type_for(level, owner, bullet_category(owner))},
                                    {"every", players ? 8 : 60},
                                    {"speed", players ? 10 : 2.5},
                                    {"angle", ((players ? 0 : 180) + ahead) % 360}});
  const Value aimed = base.without("angle").with("aim", "target");
  const Value ring = base.with("count", 16).with("spread", 360);
  const Value beam = base.without("speed")
                         .with("every", players ? 30 : 180)
                         .with("beam", players ? Value::record({{"ticks", 30}})
                                               : Value::record({{"warn", 45}, {"ticks", 75}}));

  return {
      {"Single shot", "One bullet at a time, straight ahead", base},
      {"Fan", "Several bullets across an arc", base.with("count", 5).with("spread", 50)},
      {"Ring", "Bullets in every direction", ring},
      {"Aimed shot", "Towards the player, or any category", aimed},
      {"Burst", "A few aimed shots in quick succession", aimed.with("every", 90).with("burst", 4)},
      {"Spiral", "A ring that turns a little with each volley",
       ring.with("count", 3).with("every", 5).with("spin", 13)},
      {"Accelerating ring", "Bullets that start slowly and gather speed",
       ring.with("speed", 0.5).with("acceleration", 0.04).with("final_speed", 5)},
      {"Spray", "A stream with random angles and speeds",
       base.with("every", 4).with("jitter", 25).with("speed_jitter", 0.8)},
      {"Split", "Fires once, when its owner ends: give this to a bullet's type",
       ring.without("every").with("count", 6).with("speed", 2.5).with("trigger", "end"), true},
      {"Beam", "A ray that is fixed to the muzzle, and hurts on every tick", beam},
  };
}

Level with_scrolling(const Level& level, const std::string& direction) {
  const PlayField before = settings_of(level).field;
  const Vec2 view = view_size(before);
  const Rect first_view = view_at(before, 0);
  const bool fits_view = before.scroll && std::all_of(level.objects.begin(), level.objects.end(),
                                                      [&](const Object& object) {
                                                        return first_view.contains(object.at);
                                                      });

  if (before.scroll && !fits_view && !direction.empty()) {
    const Level wanted = with_value(level, Place() / "field" / "scroll" / "direction", direction);
    const int quarters = (quarters_ahead(wanted) - quarters_ahead(level) + 4) % 4;
    return quarters == 0 ? level : turned_level(level, quarters);
  }

  Vec2 size = fits_view ? view : before.size;
  if (direction == "up" || direction == "down") {
    if (size.y <= view.y) size.y = std::max(3 * view.y, before.size.y);
  } else if (!direction.empty() && size.x <= view.x) {
    size.x = std::max(3 * view.x, before.size.x);
  }

  Value field = level.root["field"].with("size", size);
  field =
      direction.empty()
          ? field.without("scroll").without("view")
          : field.with("view", view).with("scroll", field["scroll"].with("direction", direction));
  Level result = with_value(level, Place() / "field", field);
  if (size == before.size && !fits_view) return result;

  const Vec2 shift = view_at(settings_of(result).field, 0).min - first_view.min;
  return with_all_moved(std::move(result), shift);
}

}  // namespace kasuri
