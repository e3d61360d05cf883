#include "editor/document/arrange.hpp"

#include <algorithm>
#include <numeric>

#include "editor/document/hitbox_edits.hpp"
#include "editor/document/list_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/turning.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/pose.hpp"
#include "shared/level/settings.hpp"

namespace kasuri {
namespace {

Object shifted(Object object, Vec2 by) {
  object.at = tidy_position(object.at + by);

  // A position that the file lacked, or had in a wrong form, is mended by moving the object.
  return with_override(std::move(object), "at", {});
}

double along(Vec2 v, Along axis) {
  return axis == Along::x ? v.x : v.y;
}

Vec2 on_axis(double amount, Along axis) {
  return axis == Along::x ? Vec2{amount, 0} : Vec2{0, amount};
}

Vec2 mirror_factors(Along axis) {
  return axis == Along::x ? Vec2{-1, 1} : Vec2{1, -1};
}

const Value& key_in_effect(const Level& level, const Object& object, std::string_view key) {
  const Value* own = object.overrides.find(key);
  return own != nullptr ? *own : level.root["types"][object.type][key];
}

/// With a key passed through `change`. It needs no override where it then agrees with the type.
template <class Change>
Object with_key_changed(const Level& level, Object object, std::string_view key, Change change) {
  const Value before = key_in_effect(level, object, key);
  const Value after = change(before);
  if (after == before) return object;

  const bool inherited = after == level.root["types"][object.type][key];
  return with_override(std::move(object), key, inherited ? Value() : after);
}

Value scaled_pair(const Value& value, Vec2 factors) {
  const std::optional<Vec2> pair = value.pair();
  return pair ? Value(tidy_position(scaled(*pair, factors))) : value;
}

Value with_scaled_pair(const Value& record, std::string_view key, Vec2 factors) {
  return record.has(key) ? record.with(key, scaled_pair(record[key], factors)) : record;
}

Value negated(const Value& number) {
  return number.number() == 0 ? number : Value(-number.number());
}

/// `lead` is "-" or "180 - ". Doing it twice gives the formula back.
Value mirrored_formula(const std::string& text, const std::string& lead) {
  const std::string opening = lead + "(";
  if (text.starts_with(opening) && text.ends_with(')')) {
    const std::string inner = text.substr(opening.size(), text.size() - opening.size() - 1);
    int depth = 0;
    const auto closes_it = [&](char c) { return (depth += (c == '(') - (c == ')')) < 0; };
    if (std::ranges::none_of(inner, closes_it)) return inner;
  }
  return opening + text + ")";
}

Value with_negated(const Value& record, std::string_view key) {
  if (record[key].is_text()) return record.with(key, mirrored_formula(record[key].text(), "-"));
  return record.has(key) ? record.with(key, negated(record[key])) : record;
}

Value mirrored_weapon(Value weapon, Along axis, Vec2 factors) {
  const double angle = weapon["angle"].number();
  const bool fixed = !weapon.has("aim") || weapon["aim"].text() == "fixed";
  const double turned = fixed && axis == Along::y ? 180 - angle : -angle;
  if (weapon["angle"].is_text()) {
    const char* lead = fixed && axis == Along::y ? "180 - " : "-";
    weapon = weapon.with("angle", mirrored_formula(weapon["angle"].text(), lead));
  } else if (turn_between(angle, turned) != 0) {
    weapon = weapon.with("angle", turned);
  }

  if (weapon["beam"].is_record())
    weapon = weapon.with("beam", with_negated(weapon["beam"], "sweep"));
  return with_negated(with_negated(with_scaled_pair(weapon, "offset", factors), "spin"), "curve");
}

Value mirrored_sine(const Value& sine, Along axis) {
  if (!sine.is_record() || sine["axis"].text() == (axis == Along::x ? "y" : "x")) return sine;

  const double phase = wrap_degrees(sine["phase"].number() + 180);
  return phase == 0 ? sine.without("phase") : sine.with("phase", phase);
}

Value toggled_flip(const Value& flip, Along axis, bool type_flips) {
  const bool x = (flip.text() == "x" || flip.text() == "xy") != (axis == Along::x);
  const bool y = (flip.text() == "y" || flip.text() == "xy") != (axis == Along::y);
  if (x || y) return x && y ? "xy" : x ? "x" : "y";
  return type_flips ? Value("none") : Value();
}

bool looks_lopsided(const Level& level, const Object& object, Along axis) {
  if (!key_in_effect(level, object, "sprite").is_null()) return true;
  if (!key_in_effect(level, object, "clips").is_null()) return true;
  if (!key_in_effect(level, object, "children").items().empty()) return true;

  return std::ranges::any_of(key_in_effect(level, object, "hitboxes").items(), [&](auto& hitbox) {
    return hitbox.has("polygon") || hitbox.has("capsule") || hitbox.has("angle") ||
           along(hitbox["offset"].pair().value_or(Vec2{}), axis) != 0;
  });
}

Value stretched_extent(Vec2 size, Vec2 factors) {
  const auto side = [](double length) {
    return std::clamp(rounded_to(length, 0.01), 0.01, limits::coordinate);
  };
  return Vec2{side(size.x * factors.x), side(size.y * factors.y)};
}

Value stretched_hitboxes(const Value& hitboxes, Vec2 factors) {
  return with_each_item(hitboxes, [&](const Value& hitbox) {
    return hitbox.is_record() ? scaled_hitbox(hitbox, factors) : hitbox;
  });
}

Value stretched_keys(const Value& clips, Vec2 factors) {
  Value result = clips;
  for (const Member& clip : clips.members()) {
    const Value frames = with_each_item(clip.value["frames"], [&](const Value& frame) {
      if (!frame.has("hitboxes")) return frame;
      return frame.with("hitboxes", stretched_hitboxes(frame["hitboxes"], factors));
    });
    if (frames != clip.value["frames"]) {
      result = result.with(clip.key, clip.value.with("frames", frames));
    }
  }
  return result;
}

/// How much a stretch of the field lengthens an object's own width and height.
Vec2 own_factors(const Level& level, const Object& object, Vec2 factors) {
  const bool may_turn = !key_in_effect(level, object, "rotation").is_null() ||
                        !key_in_effect(level, object, "velocity").is_null();
  if (factors.x == factors.y || !may_turn) return factors;

  const Vec2 up = picture_up(parts_of(level, object), {});
  return {length(scaled(rotated_to({1, 0}, up), factors)), length(scaled(up, factors))};
}

}  // namespace

Vec2 tidy_position(Vec2 at) {
  const auto tidy = [](double number) {
    // Adding 0 turns -0 into 0.
    return std::clamp(std::round(number * 1e6) / 1e6, -limits::coordinate, limits::coordinate) +
           0.0;
  };
  return {tidy(at.x), tidy(at.y)};
}

Rect bounds_of(const Layout& layout, const Selection& objects) {
  Rect all = layout.bounds(objects.front());
  for (const std::size_t index : objects) {
    all = all.united(layout.bounds(index));
  }
  return all;
}

Level with_objects_moved(const Level& level, const Selection& objects, Vec2 by) {
  if (by == Vec2{}) return level;
  return with_each_object(level, objects,
                          [&](std::size_t, const Object& o) { return shifted(o, by); });
}

Vec2 Mirror::image_of(Vec2 at) const {
  return tidy_position(at + on_axis(2 * (line - along(at, axis)), axis));
}

Mirror mirror_of(const Level& level) {
  const Along axis = quarters_ahead(level) % 2 == 0 ? Along::x : Along::y;
  return {axis, along(settings_of(level).field.size, axis) / 2};
}

Level with_twins_moved(const Level& level, const Selection& objects, const Selection& twins,
                       Vec2 by) {
  return with_objects_moved(with_objects_moved(level, objects, by), twins,
                            scaled(by, mirror_factors(mirror_of(level).axis)));
}

Level aligned(const Document& document, Alignment alignment) {
  const Selection& objects = document.selection();
  if (objects.empty()) return document.level();

  const Layout& layout = document.layout();
  const Rect target = objects.size() == 1 ? Rect{{}, settings_of(document.level()).field.size}
                                          : bounds_of(layout, objects);
  const Along axis = alignment <= Alignment::right ? Along::x : Along::y;
  const double share = (static_cast<int>(alignment) % 3) / 2.0;
  const auto line = [&](Rect area) { return along(lerp(area.min, area.max, share), axis); };

  return with_each_object(document.level(), objects, [&](std::size_t index, const Object& object) {
    return shifted(object, on_axis(line(target) - line(layout.bounds(index)), axis));
  });
}

Level distributed(const Document& document, Along axis) {
  const Level& level = document.level();
  const Layout& layout = document.layout();
  std::vector<std::size_t> order(document.selection().begin(), document.selection().end());
  if (order.size() < 3) return level;

  std::ranges::stable_sort(order, {}, [&](auto i) { return along(level.objects[i].at, axis); });
  double edge = along(layout.bounds(order.front()).min, axis);
  double room = along(layout.bounds(order.back()).max, axis) - edge;
  for (const std::size_t index : order) {
    room -= along(layout.bounds(index).size(), axis);
  }

  const double gap = room / static_cast<double>(order.size() - 1);
  std::vector<std::pair<std::size_t, Object>> changes;
  for (const std::size_t index : order) {
    const Rect bounds = layout.bounds(index);
    const double by = rounded_to(edge - along(bounds.min, axis), 0.01);
    changes.emplace_back(index, shifted(level.objects[index], on_axis(by, axis)));
    edge += along(bounds.size(), axis) + gap;
  }
  return {level.root, level.objects.with(std::move(changes))};
}

Object mirror_image(const Level& level, Object object, Mirror mirror, bool always_flip) {
  const Along axis = mirror.axis;
  const Vec2 factors = mirror_factors(axis);

  // Built-in art is the same on its left and right, but not at its top and bottom.
  const Parts parts = parts_of(level, object);
  const bool sideways = axis == Along::y && !parts.front;
  const bool upended = sideways && parts.rotation == 0 && !parts.weapons.empty();
  const bool flips = always_flip || upended || looks_lopsided(level, object, axis) ||
                     (sideways && parts.rotation != 0 && looks_lopsided(level, object, Along::x));
  const auto change = [&](std::string_view key, auto how) {
    object = with_key_changed(level, std::move(object), key, how);
  };

  object.at = mirror.image_of(object.at);
  change("velocity", [&](const Value& velocity) { return scaled_pair(velocity, factors); });
  change("wave", [&](const Value& wave) { return with_scaled_pair(wave, "step", factors); });
  change("sine", [&](const Value& sine) { return mirrored_sine(sine, axis); });
  change("rotation", [&](const Value& angle) {
    if (!sideways || flips || parts.rotation == 0) return negated(angle);
    return turn_between(parts.rotation, 180 - parts.rotation) == 0 ? angle
                                                                   : Value(180 - parts.rotation);
  });
  change("spin", negated);

  change("path", [&](const Value& path) {
    if (!path.has("points")) return path;
    return path.with("points", with_each_item(path["points"], [&](const Value& point) {
                       return with_scaled_pair(with_scaled_pair(point, "to", factors), "via",
                                               factors);
                     }));
  });

  // A flip moves the muzzles by itself. With none, those that turn with the picture change sides.
  const bool muzzles_turn = versions_of(level).rules >= 2;
  change("weapons", [&](const Value& weapons) {
    return with_each_item(weapons, [&](const Value& weapon) {
      const bool turns = muzzles_turn && !weapon["upright"].flag();
      return mirrored_weapon(weapon, axis, flips ? Vec2{1, 1} : turns ? Vec2{-1, 1} : factors);
    });
  });

  if (flips) {
    const bool type_flips = level.root["types"][object.type].has("flip");
    change("flip", [&](const Value& flip) { return toggled_flip(flip, axis, type_flips); });
  }
  return object;
}

Level flipped(const Document& document, Along axis) {
  const Level& level = document.level();
  if (document.selection().empty()) return level;

  const double line = along(bounds_of(document.layout(), document.selection()).center(), axis);
  return with_each_object(level, document.selection(), [&](std::size_t, const Object& object) {
    return mirror_image(level, object, {axis, line}, true);
  });
}

Level stretched(const Level& level, const Selection& objects, Vec2 anchor, Vec2 factors) {
  if (factors == Vec2{1, 1}) return level;

  return with_each_object(level, objects, [&](std::size_t, Object object) {
    const Vec2 at = anchor + scaled(object.at - anchor, factors);
    object.at = tidy_position({rounded_to(at.x, 0.01), rounded_to(at.y, 0.01)});

    const Vec2 own = own_factors(level, object, factors);
    object = with_key_changed(level, std::move(object), "size", [&](const Value& size) {
      return stretched_extent(size.pair() ? *size.pair() : Parts{}.size, own);
    });
    object = with_key_changed(level, std::move(object), "clips",
                              [&](const Value& clips) { return stretched_keys(clips, own); });
    return with_key_changed(level, std::move(object), "hitboxes", [&](const Value& hitboxes) {
      return stretched_hitboxes(hitboxes, own);
    });
  });
}

Edit reordered(const Level& level, const Selection& objects, Reorder how) {
  std::vector<bool> chosen(level.objects.size());
  for (const std::size_t index : objects) {
    chosen[index] = true;
  }

  // Going backward is going forward in the reversed list.
  const bool reverse = how == Reorder::backward || how == Reorder::to_back;
  std::vector<std::size_t> order(chosen.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  if (reverse) std::ranges::reverse(order);

  if (how == Reorder::to_front || how == Reorder::to_back) {
    std::ranges::stable_partition(order, [&](std::size_t index) { return !chosen[index]; });
  } else {
    for (std::size_t i = order.size(); i-- > 1;) {
      if (chosen[order[i - 1]] && !chosen[order[i]]) std::swap(order[i - 1], order[i]);
    }
  }
  if (reverse) std::ranges::reverse(order);

  std::vector<std::size_t> selected;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (chosen[order[i]]) selected.push_back(i);
  }
  return {{level.root, level.objects.picked(order)}, Selection(std::move(selected))};
}

}  // namespace kasuri
