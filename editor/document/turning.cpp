#include "editor/document/turning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "editor/document/arrange.hpp"
#include "editor/document/libraries/sharing.hpp"
#include "editor/document/list_edits.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/library.hpp"
#include "shared/level/pose.hpp"

namespace kasuri {
namespace {

/// Clockwise from straight up.
constexpr std::array<const char*, 4> clockwise_headings{"up", "right", "down", "left"};
constexpr std::array<const char*, 4> clockwise_sides{"top", "right", "bottom", "left"};

std::size_t quarter_index(int quarters) {
  return static_cast<std::size_t>((quarters % 4 + 4) % 4);
}

Vec2 turned_extent(Vec2 size, int quarters) {
  return quarters % 2 == 0 ? size : Vec2{size.y, size.x};
}

/// A point of an area of this size, after both have turned.
Vec2 turned_within(Vec2 at, Vec2 size, int quarters) {
  return tidy_position(quarter_turned(at - size / 2, quarters) + turned_extent(size, quarters) / 2);
}

template <class Change>
Value with_list_changed(const Value& record, std::string_view key, Change change) {
  return record[key].is_list() ? record.with(key, with_each_item(record[key], change)) : record;
}

Value with_pairs_turned(Value record, std::initializer_list<std::string_view> keys, int quarters) {
  for (const std::string_view key : keys) {
    if (const std::optional<Vec2> pair = record[key].pair())
      record = record.with(key, quarter_turned(*pair, quarters));
  }
  return record;
}

/// For a key whose default is 0.
Value with_angle_turned(const Value& record, std::string_view key, int quarters) {
  if (record[key].is_text())
    return record.with(key, fmt::format("{} + ({})", 90 * quarters, record[key].text()));

  const double angle = wrap_degrees(record[key].number() + 90 * quarters);
  return angle == 0 ? record.without(key) : record.with(key, angle);
}

/// `axis` is "x", "y" or some other choice, which stays.
Value with_axis_turned(const Value& record, std::string_view key, int quarters) {
  const std::string& axis = record[key].text();
  if (quarters % 2 == 0 || (axis != "x" && axis != "y")) return record;
  return record.with(key, axis == "x" ? "y" : "x");
}

/// Turns the keys of one type, and those that objects, phases and triggers set over them.
class KeyTurner {
 public:
  KeyTurner(const Value& type, bool is_child, Versions versions, int quarters)
      : parts_(parts_of(type, versions)),
        is_child_(is_child),
        muzzles_turn_(versions.rules >= 2),
        quarters_(quarters) {}

  Value whole_type(const Value& type) const {
    const bool upright = parts_.category == "pickup" || parts_.category == "ball" ||
                         (parts_.category.ends_with("bullet") && !type.has("rotation"));
    const auto stays = [](const Weapon& one) { return one.upright || one.offset == Vec2{}; };
    const bool plain = std::ranges::all_of(parts_.hitboxes, ignores_turns) &&
                       std::ranges::all_of(parts_.weapons, stays);
    const Value turned = keys(type);
    return type.has("rotation") || (upright && plain) ? turned : with_picture_turned(turned);
  }

  Value keys(Value record) const {
    if (!record.is_record()) return record;
    if (record.has("rotation")) {
      // Left out, it would be the type's.
      record = record.with("rotation", with_picture_turned(record)["rotation"].number());
    }

    record = with_motion_turned(with_family_turned(record));
    record = with_list_changed(record, "drops", [&](const Value& drop) {
      return with_pairs_turned(drop, {"offset"}, quarters_);
    });
    record = with_list_changed(record, "phases", [&](const Value& phase) {
      return phase.has("set") ? phase.with("set", keys(phase["set"])) : phase;
    });

    const auto armed = [&](const Value& owner) {
      return with_list_changed(owner, "weapons",
                               [&](const Value& one) { return turned_weapon(one); });
    };
    record = with_list_changed(armed(record), "gives", armed);
    return is_child_ ? record : with_hitboxes_turned(record);
  }

 private:
  /// A muzzle turns with the picture, and so does a child's angle, unless they are upright.
  Value turned_weapon(Value weapon) const {
    if (!weapon.is_record() || quarter_index(quarters_) == 0) return weapon;

    const bool upright = !muzzles_turn_ || weapon["upright"].flag();
    const bool is_fixed = !weapon.has("aim") || weapon["aim"].text() == "fixed";
    if (weapon.has("pattern")) {
      weapon = with_angle_turned(weapon, "turn", quarters_);
    } else if (is_fixed && (upright || !is_child_)) {
      weapon = with_angle_turned(weapon, "angle", quarters_);
    }
    return upright ? with_pairs_turned(weapon, {"offset"}, quarters_) : weapon;
  }

  /// A picture that faces its way of travel, or that its parent turns, needs nothing.
  Value with_picture_turned(const Value& record) const {
    if (parts_.front || is_child_) return record;
    return with_angle_turned(record, "rotation", quarters_);
  }

  /// Only circles and boxes that do not turn with the picture need it.
  Value with_hitboxes_turned(const Value& record) const {
    const bool none_turns = std::ranges::all_of(parts_.hitboxes, &Hitbox::upright);
    return with_list_changed(record, "hitboxes", [&](Value hitbox) {
      if (!hitbox["upright"].flag(none_turns)) return hitbox;
      if (const std::optional<Vec2> box = hitbox["box"].pair())
        hitbox = hitbox.with("box", turned_extent(*box, quarters_));
      return with_pairs_turned(hitbox, {"offset"}, quarters_);
    });
  }

  Value with_family_turned(const Value& record) const {
    const auto moved = [&](const Value& link) {
      return with_pairs_turned(link, {"offset", "focus_offset"}, quarters_);
    };
    const Value with_options = with_list_changed(record, "options", [&](const Value& option) {
      return moved(option.has("offset") ? option : option.with("offset", Option().offset));
    });
    return with_list_changed(with_options, "children", [&](const Value& child) {
      return child["upright"].flag() ? with_angle_turned(moved(child), "angle", quarters_) : child;
    });
  }

  Value with_motion_turned(Value record) const {
    const auto change = [&](std::string_view key, const auto& how) {
      if (record[key].is_record()) record = record.with(key, how(record[key]));
    };
    change("wave", [&](const Value& wave) { return with_pairs_turned(wave, {"step"}, quarters_); });
    change("control", [&](const Value& it) { return with_axis_turned(it, "axes", quarters_); });
    change("serve", [&](const Value& serve) {
      return serve.with("angle", serve["angle"].number(Serve().angle) + 90 * quarters_);
    });
    change("path", [&](const Value& path) {
      return with_list_changed(path, "points", [&](const Value& point) {
        return with_pairs_turned(point, {"to", "via"}, quarters_);
      });
    });
    change("sine", [&](const Value& sine) {
      const std::string& axis = sine["axis"].text();
      const Vec2 way = quarter_turned({axis == "x" ? 1.0 : 0, axis == "y" ? 1.0 : 0}, quarters_);
      const Value turned = with_axis_turned(sine, "axis", quarters_);
      return way.x + way.y < 0 ? with_angle_turned(turned, "phase", 2) : turned;
    });
    change("edge", [&](const Value& edges) {
      Value turned = Value::record();
      for (int side = 0; side < 4; ++side) {
        if (const Value* rule = edges.find(clockwise_sides.at(quarter_index(side))))
          turned = turned.with(clockwise_sides.at(quarter_index(side + quarters_)), *rule);
      }
      return turned;
    });
    return with_pairs_turned(record, {"velocity"}, quarters_);
  }

  Parts parts_;
  bool is_child_;
  bool muzzles_turn_;
  int quarters_;
};

Value turned_field(const Level& level, int quarters) {
  const PlayField before = settings_of(level).field;
  Value field = level.root["field"].with("size", turned_extent(before.size, quarters));
  if (before.view) field = field.with("view", turned_extent(*before.view, quarters));
  if (!before.scroll) return field;

  const char* heading = clockwise_headings.at(quarter_index(quarters_ahead(level) + quarters));
  return field.with("scroll", field["scroll"].with("direction", heading));
}

}  // namespace

std::set<std::string> child_types(const Level& level) {
  std::set<std::string> names;
  for (const Member& type : level.root["types"].members()) {
    for (const Value& child : type.value["children"].items()) {
      names.insert(child["type"].text());
    }
  }
  return names;
}

int quarters_ahead(const Level& level) {
  const std::string& heading = level.root["field"]["scroll"]["direction"].text();
  return static_cast<int>(std::ranges::find(clockwise_headings, heading) -
                          clockwise_headings.begin()) %
         4;
}

Vec2 quarter_turned(Vec2 offset, int quarters) {
  for (std::size_t i = 0; i < quarter_index(quarters); ++i) {
    offset = {0 - offset.y, offset.x};
  }
  return offset;
}

Level turned_level(Level level, int quarters) {
  const PlayField field = settings_of(level).field;
  const std::set<std::string> children = child_types(level);
  const auto turner_of = [&](const std::string& type) {
    return KeyTurner(level.root["types"][type], children.contains(type), versions_of(level),
                     quarters);
  };

  const Value before = level.root["types"];
  for (const Member& type : before.members()) {
    if (turner_of(type.key).whole_type(type.value) != type.value)
      level = with_entry_local(level, Place() / "types" / type.key);
  }

  Value root = level.root.with("field", turned_field(level, quarters));
  std::vector<Member> types;
  for (const Member& type : level.root["types"].members()) {
    types.push_back({type.key, turner_of(type.key).whole_type(type.value)});
  }
  if (!types.empty()) root = root.with("types", Value::record(std::move(types)));

  std::size_t index = 0;
  root = with_list_changed(root, "triggers", [&](const Value& trigger) {
    if (origin_of(level, Place() / "triggers" / index++).library) return trigger;
    return with_list_changed(trigger, "do", [&](Value action) {
      if (const std::optional<Vec2> at = action["at"].pair())
        action = action.with("at", turned_within(*at, view_size(field), quarters));
      if (action.has("keys"))
        action =
            action.with("keys", turner_of(action["change"]["type"].text()).keys(action["keys"]));
      return with_pairs_turned(action, {"offset"}, quarters);
    });
  });
  if (root["background"].has("layers")) {
    root = root.with("background",
                     with_list_changed(root["background"], "layers", [&](const Value& layer) {
                       return with_pairs_turned(layer, {"velocity"}, quarters);
                     }));
  }

  std::vector<Object> objects(level.objects.begin(), level.objects.end());
  for (Object& object : objects) {
    object.at = turned_within(object.at, field.size, quarters);
    if (!object.overrides.is_null())
      object.overrides = turner_of(object.type).keys(object.overrides);
  }
  return {root, ObjectList(std::move(objects)), level.borrowed};
}

}  // namespace kasuri
