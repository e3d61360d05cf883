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
  constexpr std::string_view keys[] = {"rotation", "face",     "art",   "sprite",
                                       "category", "hitboxes", "phases"};
  return std::count(std::begin(keys), std::end(keys), member.key) > 0;
}

class TurnedHitboxes {
 public:
  explicit TurnedHitboxes(const Level& level) : versions_{format_of(level), level_rules} {}

  /// `hitboxes` and `phases` are the types or objects that the record has those keys from.
  void look_at(Value record, Place hitboxes, const Place& phases) {
    const std::vector<Phase> all = note(record, hitboxes).phases;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].set.has("hitboxes")) hitboxes = phases / "phases" / i / "set";
      record = overridden(record, all[i].set.without("category"));
      note(record, hitboxes);
    }
  }

  std::vector<Place> places;

 private:
  Parts note(const Value& record, const Place& owner) {
    Parts parts = parts_of(record, versions_);
    for (std::size_t i = 0; picture_turns(parts) && i < parts.hitboxes.size(); ++i) {
      // A shape that rules 1 does not have was made with the upgrade in mind.
      const Hitbox& hitbox = parts.hitboxes[i];
      const Value& written = record["hitboxes"].item(i);
      const bool is_new = hitbox.kind() > ShapeKind::box || hitbox.angle != 0;
      if (ignores_turns(hitbox) || is_new || !written.is_record() || written.has("upright"))
        continue;

      const Place place = owner / "hitboxes" / i;
      if (seen_.insert(place.pointer()).second) places.push_back(place);
    }
    return parts;
  }

  Versions versions_;
  std::set<std::string> seen_;
};

std::vector<Change> making_upright(const std::vector<Place>& hitboxes) {
  std::vector<Change> changes;
  changes.reserve(hitboxes.size());
  for (const Place& hitbox : hitboxes) {
    changes.push_back({hitbox / "upright", Value(true)});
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

std::vector<Place> hitboxes_to_keep_upright(const Level& level) {
  if (versions_of(level).rules >= 2) return {};

  TurnedHitboxes turned(level);
  const Value& types = level.root["types"];
  for (const Member& type : types.members()) {
    const Place place = Place() / "types" / type.key;
    turned.look_at(type.value, place, place);
  }

  std::size_t index = 0;
  for (const Object& object : level.objects) {
    const auto overrides = object.overrides.members();
    if (std::any_of(overrides.begin(), overrides.end(), bears_on_turning)) {
      const auto owner_of = [&](std::string_view key) {
        return object.overrides.has(key) ? Place() / "objects" / index
                                         : Place() / "types" / object.type;
      };
      turned.look_at(overridden(types[object.type], object.overrides), owner_of("hitboxes"),
                     owner_of("phases"));
    }
    ++index;
  }

  // A library's hitboxes were made for the newer rules.
  const auto is_borrowed = [&](const Place& place) {
    return origin_of(level, place).library.has_value();
  };
  std::vector<Place>& places = turned.places;
  places.erase(std::remove_if(places.begin(), places.end(), is_borrowed), places.end());
  return std::move(places);
}

std::vector<Change> upgrade_changes(const Level& level) {
  std::vector<Change> changes = version_changes(level);
  for (Change& change : making_upright(hitboxes_to_keep_upright(level))) {
    changes.push_back(std::move(change));
  }
  return changes;
}

std::string upright_words(const Place& hitbox) {
  return hitbox.text() + " is made upright, so that it stays where it was as the picture turns";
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

  result.upright = hitboxes_to_keep_upright(result.level);
  result.level = with_changes(with_changes(result.level, version_changes(level)),
                              making_upright(result.upright));
  return result;
}

}  // namespace kasuri
