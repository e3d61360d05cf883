#include "editor/document/part_edits.hpp"

#include <algorithm>
#include "editor/document/child_edits.hpp"
#include "editor/document/clip_edits.hpp"
#include "editor/fit/trace.hpp"

namespace kasuri {

namespace {

/// What a bullet is chosen for. A placed bullet counts as its type, so that it is not given itself.
Value shooter_of(const Level& level, const Subject& subject) {
  Value record = record_of(level, subject);
  if (!is_bullet(record) || subject.objects.empty()) return record;
  return level.root["types"][level.objects[subject.objects.front()].type];
}

enum class Arming { all, unarmed };

Level armed(const Level& before, const Subject& subject, const Place& weapons, std::size_t index,
            Arming whom) {
  const Value shooter = shooter_of(before, subject);
  Level level = with_bullet_for(before, shooter);
  WeaponPreset preset = weapon_presets(level, shooter).at(index);
  if (preset.weapon.has("beam")) {
    const auto [with_type, type] = with_beam_type_for(before, shooter);
    level = with_type;
    preset.weapon = preset.weapon.with("bullet", type);
  }

  level = with_tuned(
      level, subject, weapons, Retune([&](const Value& old) {
        const std::size_t count = old.items().size();
        return whom == Arming::unarmed && count > 0 ? old : old.with_item(count, preset.weapon);
      }));

  // What cannot be worn down needs another way to end, or such a weapon would never fire.
  const Value owner = record_of(before, subject);
  if (!preset.needs_lifetime || owner.has("lifetime") || owner["health"].number(1) > 1)
    return level;
  return with_tuned(level, subject, Place() / "lifetime", Value(50));
}

}  // namespace

Value record_of(const Level& level, const Subject& subject) {
  if (subject.is_level()) return level.root;
  if (subject.objects.empty()) return level.root["types"][subject.type];

  const Object& object = level.objects[subject.objects.front()];
  return overridden(level.root["types"][object.type], object.overrides);
}

bool is_part(const Value& value) {
  return !value.is_null() && value != Value::list();
}

bool is_drawn_part(const Subject& subject, const Field& part) {
  return part.key == "path" && !subject.objects.empty();
}

Level with_part(const Level& level, const Subject& subject, const Field& part) {
  const Place place = Place() / part.key;
  const Value owner = record_of(level, subject);
  if (part.key == "weapons") {
    // A bullet's first weapon fires when it ends, so that it splits.
    const std::vector<WeaponPreset> presets = weapon_presets(level, subject);
    const auto first = std::ranges::find(presets, is_bullet(owner), &WeaponPreset::needs_lifetime);
    return armed(level, subject, place, static_cast<std::size_t>(first - presets.begin()),
                 Arming::unarmed);
  }

  if (part.key == "children" && !Survey(level, subject).read(part.key).any_has()) {
    return with_child(level, subject, ChildPreset::turret);
  }

  if (part.key == "clips") {
    const Value clips = plays_sheet(owner)
                            ? with_sheet_as_clip(owner)["clips"]
                            : with_new_clip(owner, "idle", {Value::record()})["clips"];
    return with_tuned(level, subject, place, Retune([&](const Value& old) {
                        return old.members().empty() ? clips : old;
                      }));
  }

  // Where leaving a record out is the same as an empty one, a key must be spelled out.
  Value starter = is_drawn_part(subject, part) ? Value::record() : starter_for(level, owner, part);
  if (part.kind == FieldKind::record && part.fallback == starter) {
    const Field& first = part.record->fields.front();
    starter = starter.with(first.key, first.starter);
  }
  return with_tuned(level, subject, place,
                    Retune([&](const Value& old) { return is_part(old) ? old : starter; }));
}

std::vector<WeaponPreset> weapon_presets(const Level& level, const Subject& subject) {
  return weapon_presets(level, shooter_of(level, subject));
}

Level with_weapon(const Level& level, const Subject& subject, const Place& weapons,
                  std::size_t preset) {
  return armed(level, subject, weapons, preset, Arming::all);
}

Value pattern_weapon(const Level& level, const Subject& subject) {
  const Value bullet = weapon_presets(level, subject).front().weapon["bullet"];
  return Value::record({{"bullet", bullet}, {"pattern", ""}, {"loop", true}});
}

Value edge_by_side(const Value& edge) {
  if (edge.is_record()) return edge;

  const Value all = edge.is_text() ? edge : type_record().find("edge")->starter;
  return Value::record({{"left", all}, {"right", all}, {"top", all}, {"bottom", all}});
}

Level with_entry_by(const Level& level, const Subject& subject, const Place& enter, EntryBy by) {
  if (!subject.objects.empty()) return with_entry_by(level, subject.objects, by);

  const char* key = by == EntryBy::tick ? "tick" : "scroll";
  return with_tuned(level, subject, enter, Retune([&](const Value& old) {
                      const Value rest = old.without("tick").without("scroll");
                      if (by != EntryBy::view) return rest.with(key, 60);
                      return rest.members().empty() ? Value() : rest;
                    }));
}

Level with_frame_size(const Level& level, const Subject& subject, const Place& owner, Vec2 frame,
                      const Assets& assets, Pictures& pictures) {
  Level sized = with_tuned(level, subject, owner / "size", Value(frame));
  const Parts parts = parts_of(record_of(level, subject).with("size", frame));
  const Vec2 excess = hitbox_bounds(parts).size() - picture_size(parts);
  const bool sticks_out =
      owner.empty() && parts.hitboxes.size() == 1 && std::max(excess.x, excess.y) > 0;

  const std::optional<Value> fit =
      sticks_out ? plain_hitbox_for(silhouette_of(parts, {}, assets, pictures)) : std::nullopt;
  if (!fit) return sized;
  return with_tuned(sized, subject, Place() / "hitboxes", Retune([&](const Value& old) {
                      return old.with_item(0, with_shape_of(old.item(0), *fit));
                    }));
}

}  // namespace kasuri
