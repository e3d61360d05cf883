#include "shared/level/upgrade.hpp"

#include <algorithm>

#include <set>
#include "shared/level/library.hpp"
#include "shared/level/pose.hpp"
#include "shared/level/walk.hpp"

namespace kasuri {

namespace {

/// The type or object that a place is in, or else the level: each of these has a `meta`.
Place owner_with_meta(const Place& place) {
  const bool is_within =
      place.steps.size() > 2 && (place.steps[0].key == "types" || place.steps[0].key == "objects");
  return Place{{place.steps.begin(), place.steps.begin() + (is_within ? 2 : 0)}};
}

/// Whether an object that overrides a key can turn in another way than its type.
bool bears_on_turning(const Member& member) {
  constexpr std::string_view keys[] = {"rotation", "face",   "art",     "sprite", "category",
                                       "hitboxes", "phases", "weapons", "gives"};
  return std::count(std::begin(keys), std::end(keys), member.key) > 0;
}

/// Finds the hitboxes and weapons that newer rules would turn.
class TurnedParts {
 public:
  explicit TurnedParts(const Level& level) : versions_{format_of(level), level_rules} {}

  /// A type's keys, with an object's `overrides` if it has any.
  void look_at(const Value& type, const Place& of_type, const Value& overrides = {},
               const Place& of_object = {}) {
    layers_ = {{of_type, type}, {of_object, overrides}};
    Value record = overridden(type, overrides);
    const Place phases = place_of("phases");
    const std::vector<Phase> all = note(record).phases;
    for (std::size_t i = 0; i < all.size(); ++i) {
      layers_.emplace_back(phases / i / "set", all[i].set);
      record = overridden(record, all[i].set.without("category"));
      note(record);
    }
  }

  /// With the weapons that pickups give to something that turns.
  std::vector<Place> places(const Value& collisions) && {
    const auto turns = [&](const std::string& category) { return turning_.count(category) > 0; };
    const auto rows = collisions.items();
    const bool collector_turns = std::any_of(rows.begin(), rows.end(), [&](const Value& row) {
      return row["effect"].text() == "collect" && turns(row["who"].text());
    });
    for (const Given& given : given_) {
      if (given.to.empty() ? collector_turns : turns(given.to))
        note_weapons(given.weapons, given.place);
    }
    return std::move(places_);
  }

 private:
  struct Given {
    std::string to;
    Value weapons;
    Place place;
  };

  Place place_of(std::string_view key) const {
    const auto last = std::find_if(layers_.rbegin(), layers_.rend(),
                                   [&](const auto& layer) { return layer.second.has(key); });
    return last != layers_.rend() ? last->first / key : Place();
  }

  void add(const Value& written, const Place& place) {
    if (written.is_record() && !written.has("upright") && seen_.insert(place.pointer()).second)
      places_.push_back(place);
  }

  void note_weapons(const Value& weapons, const Place& place) {
    for (std::size_t i = 0; i < weapons.items().size(); ++i) {
      if (weapons.item(i)["offset"].pair().value_or(Vec2{}) != Vec2{})
        add(weapons.item(i), place / i);
    }
  }

  Parts note(const Value& record) {
    Parts parts = parts_of(record, versions_);
    for (std::size_t i = 0; i < parts.gives.size(); ++i) {
      given_.push_back({parts.gives[i].to, record["gives"].item(i)["weapons"],
                        place_of("gives") / i / "weapons"});
    }
    if (!picture_turns(parts)) return parts;

    turning_.insert(parts.category);
    for (std::size_t i = 0; i < parts.hitboxes.size(); ++i) {
      const Hitbox& hitbox = parts.hitboxes[i];
      turning_.insert(hitbox.category);

      // A shape that rules 1 does not have was made with the upgrade in mind.
      const bool is_new = hitbox.kind() > ShapeKind::box || hitbox.angle != 0;
      if (!ignores_turns(hitbox) && !is_new)
        add(record["hitboxes"].item(i), place_of("hitboxes") / i);
    }
    note_weapons(record["weapons"], place_of("weapons"));
    return parts;
  }

  Versions versions_;
  std::vector<std::pair<Place, Value>> layers_;  ///< Each overrides those before.
  std::set<std::string> turning_;                ///< The categories of what turns.
  std::vector<Given> given_;
  std::set<std::string> seen_;
  std::vector<Place> places_;
};

std::vector<Change> making_upright(const std::vector<Place>& parts) {
  std::vector<Change> changes;
  changes.reserve(parts.size());
  for (const Place& part : parts) {
    changes.push_back({part / "upright", Value(true)});
  }
  return changes;
}

}  // namespace

std::vector<Place> newer_keys(const Level& level) {
  std::vector<Place> places;
  if (format_of(level) == level_format) return places;

  for_each_unknown_key(level, [&](const Place& place) {
    if (field_at(place) != nullptr) places.push_back(place);
  });
  return places;
}

std::vector<Change> version_changes(const Level& level) {
  std::vector<Change> changes;
  for (const auto& [key, newest] :
       {std::pair("format", level_format), std::pair("rules", level_rules)}) {
    if (level.root[key] != Value(newest)) changes.push_back({Place() / key, Value(newest)});
  }
  return changes;
}

std::vector<Place> parts_to_keep_upright(const Level& level) {
  if (versions_of(level).rules >= 2) return {};

  TurnedParts turned(level);
  const Value& types = level.root["types"];
  for (const Member& type : types.members()) {
    turned.look_at(type.value, Place() / "types" / type.key);
  }

  std::size_t index = 0;
  for (const Object& object : level.objects) {
    const auto overrides = object.overrides.members();
    if (std::any_of(overrides.begin(), overrides.end(), bears_on_turning)) {
      turned.look_at(types[object.type], Place() / "types" / object.type, object.overrides,
                     Place() / "objects" / index);
    }
    ++index;
  }

  // A library's parts were made for the newer rules.
  std::vector<Place> places = std::move(turned).places(level.root["collisions"]);
  std::erase_if(places,
                [&](const Place& place) { return origin_of(level, place).library.has_value(); });
  return places;
}

std::vector<Change> upgrade_changes(const Level& level) {
  std::vector<Change> changes = version_changes(level);
  for (Change& change : making_upright(parts_to_keep_upright(level))) {
    changes.push_back(std::move(change));
  }
  return changes;
}

std::string upright_words(const Place& part) {
  return part.text() + " is made upright, so that it stays where it was as the picture turns";
}

std::string MovedKey::words() const {
  return from.text() + " has a meaning now, so it moves to " + to.text();
}

Upgraded upgraded(const Level& level, const std::vector<Place>& meant) {
  Upgraded result{level, {}, {}};
  for (const Place& from : newer_keys(level)) {
    if (std::count(meant.begin(), meant.end(), from) > 0) continue;

    const Place owner = owner_with_meta(from);
    const Place place = owner / "meta";

    // An object's `meta` takes the place of its type's, and one that is no record has no room.
    Value meta = effective_value(result.level, place).value_or(Value());
    if (!meta.is_record())
      meta = meta.is_null() ? Value::record() : Value::record({{"meta", meta}});

    std::string key = from.after(owner.steps.size()).text();
    while (meta.has(key)) {
      key += '_';
    }
    result.level = with_changes(
        result.level, {{place, meta.with(key, *value_at(level, from))}, {from, std::nullopt}});
    result.moved.push_back({from, place / key});
  }

  result.upright = parts_to_keep_upright(result.level);
  result.level = with_changes(with_changes(result.level, version_changes(level)),
                              making_upright(result.upright));
  return result;
}

}  // namespace kasuri
