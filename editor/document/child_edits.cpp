#include "editor/document/child_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "editor/document/list_edits.hpp"
#include "editor/document/part_edits.hpp"
#include "runtime/scene/family.hpp"

namespace kasuri {
namespace {

/// What a preset goes by.
struct Parent {
  Value record;
  std::set<std::string> types;
  std::string category;  ///< For its children.
  Vec2 half;
  double front = 1;  ///< Along y.

  bool is_players() const { return front < 0; }
};

Parent parent_of(const Level& level, const Subject& subject) {
  Parent parent{record_of(level, subject), {subject.type}};
  for (const std::size_t index : subject.objects) {
    parent.types.insert(level.objects[index].type);
  }

  const Parts parts = parts_of(parent.record);
  parent.category = parts.control ? "option" : parts.category;
  parent.half = parts.size / 2;
  parent.front = parent.category == "option" ? -1 : 1;
  return parent;
}

Vec2 whole_offset(double x, double y) {
  return {std::round(x) + 0.0, std::round(y) + 0.0};
}

double segment_size(const Parent& parent) {
  return std::round(std::clamp(parent.half.x * 0.5, 14.0, 30.0));
}

/// `shot` is a weapon that fires straight ahead.
Value child_type(const Parent& parent, ChildPreset preset, const Value& shot) {
  const double health = std::max(1.0, std::round(parts_of(parent.record).health / 10));
  const Value base = Value::record({{"category", parent.category}, {"edge", "ignore"}});
  const auto sized = [&](Vec2 size, const char* art, const char* tint) {
    const Value type = base.with("size", size).with("art", art).with("tint", tint);
    return parent.is_players() ? type : type.with("health", health).with("score", 100);
  };
  const auto plate = [&](Vec2 size, const char* tint) {
    return sized(size, "box", tint).with("hitboxes", Value::list({Value::record({{"box", size}})}));
  };

  const double side = segment_size(parent);
  switch (preset) {
    case ChildPreset::turret:
      return sized({side, side}, "turret", "#f4c84a")
          .with("weapons",
                Value::list(
                    {parent.is_players() ? shot : shot.without("angle").with("aim", "target")}));
    case ChildPreset::shield:
      return plate(whole_offset(std::max(parent.half.x * 1.2, 24.0), 10), "#5eead4");
    case ChildPreset::barrel:
      return plate({10, 32}, "#ff9e3a")
          .with("facing", parent.is_players() ? "up" : "down")
          .with("weapons", Value::list({shot.with("offset", Vec2{0, 16 * parent.front})}));
    case ChildPreset::arm:
      return plate({14, 64}, "#9eaec8");
    case ChildPreset::orbit:
      return sized({18, 18}, "option", "#5eead4").with("spin", 2);
    case ChildPreset::tail:
      break;
  }
  return sized({side, side}, "circle", "#b080ff");
}

/// `earlier` of that type are there already, so this one goes elsewhere.
Value child_entry(const Parent& parent, ChildPreset preset, const std::string& type, int earlier) {
  const Value base = Value::record({{"type", type}});
  const Vec2 half = parent.half;
  const double front = parent.front;
  const double side = earlier % 2 == 0 ? -1 : 1;
  const double pair = std::floor(earlier / 2.0);

  switch (preset) {
    case ChildPreset::turret:
      return base.with("offset",
                       whole_offset(side * (half.x + 6 + 26 * pair), -front * half.y * 0.5));
    case ChildPreset::shield:
      return base.with("offset", whole_offset(0, front * (half.y + 32 + 14 * earlier)))
          .with("shields", true);
    case ChildPreset::barrel:
      return base
          .with("offset", whole_offset(side * 18 * std::ceil(earlier / 2.0), front * half.y * 0.4))
          .with("pivot", Vec2{0, -12 * front})
          .with("aim",
                parent.is_players() ? Value::record({{"target", "enemy"}}) : Value::record());
    case ChildPreset::arm:
      return base
          .with("offset", whole_offset(side * half.x * 0.8, front * (half.y * 0.4 - 22 * pair)))
          .with("pivot", Vec2{0, -26 * front})
          .with("angle", -side * front * 25)
          .with("swing", Value::record({{"amplitude", side * 30}, {"period", 150}}));
    case ChildPreset::orbit: {
      constexpr std::array<int, 8> spread{0, 180, 90, -90, 45, -135, 135, -45};
      return base.with("pivot", whole_offset(0, length(half) + 20))
          .with("angle", spread.at(static_cast<std::size_t>(earlier) % spread.size()));
    }
    case ChildPreset::tail:
      break;
  }
  const Vec2 behind = direction(side * 35 * std::ceil(earlier / 2.0)) * segment_size(parent) * 0.85;
  return base.with("offset", whole_offset(behind.x, behind.y * front))
      .with("trail", true)
      .with("links", 6);
}

bool suits(const Level& level, const Parent& parent, ChildPreset preset, const std::string& type) {
  const Parts parts = parts_of(level, type);
  const auto is_parent = [&](const Relative& one) { return parent.types.contains(one.child.type); };
  return parts.category == parent.category && !parent.types.contains(type) &&
         (preset != ChildPreset::orbit || parts.spin != 0) &&
         std::ranges::none_of(Families(level).of(parts), is_parent);
}

}  // namespace

Level with_child(const Level& level, const Subject& subject, ChildPreset preset) {
  const Parent parent = parent_of(level, subject);
  const std::string stem = child_presets.at(static_cast<std::size_t>(preset)).type;
  const Value& types = level.root["types"];

  std::string type = stem;
  for (int number = 2; types.has(type) && !suits(level, parent, preset, type); ++number) {
    type = fmt::format("{}_{}", stem, number);
  }

  Level result = level;
  if (!types.has(type)) {
    const Value shooter = Value::record({{"category", parent.category}});
    if (preset == ChildPreset::turret || preset == ChildPreset::barrel) {
      result = with_bullet_for(result, shooter);
    }
    const Value shot = weapon_presets(result, shooter).front().weapon;
    result = with_value(result, Place() / "types" / type, child_type(parent, preset, shot));
  }

  const Field& field = *type_record().find("children");
  return with_tuned(result, subject, Place() / "children", Retune([&](const Value& old) {
                      const auto earlier = std::ranges::count_if(
                          old.items(),
                          [&](const Value& one) { return one["type"].text() == type; });
                      return with_item_added(
                          field, old, child_entry(parent, preset, type, static_cast<int>(earlier)));
                    }));
}

std::vector<std::string> parent_types(const Level& level, const std::string& type) {
  const auto is_it = [&](const Value& entry) { return entry["type"].text() == type; };
  std::vector<std::string> parents;
  for (const auto& [name, keys] : level.root["types"].members()) {
    if (std::ranges::any_of(keys["children"].items(), is_it) ||
        std::ranges::any_of(keys["options"].items(), is_it)) {
      parents.push_back(name);
    }
  }
  return parents;
}

void go_to_type(Document& document, const std::string& type) {
  document.select({});
  document.set_palette_type(type);
}

void go_to_object_of(Document& document, const std::string& type) {
  std::size_t index = 0;
  for (const Object& object : document.level().objects) {
    if (object.type == type) {
      document.set_palette_type({});
      document.select(Selection::range(index, 1));
      return;
    }
    ++index;
  }
  go_to_type(document, type);
}

}  // namespace kasuri
