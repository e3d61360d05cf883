#include "editor/exchange/art/hitbox_merging.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "editor/fit/trace.hpp"
#include "shared/level/limits.hpp"

namespace kasuri::sprites {
namespace {

bool have_one_shape(const Value& a, const Value& b) {
  const auto agree = [&](const char* key) { return a[key] == b[key]; };
  return std::ranges::all_of(std::array{"capsule", "radius", "box", "angle", "polygon", "offset"},
                             agree);
}

Value shifted(const Value& hitbox, Vec2 shift) {
  if (shift == Vec2() || !hitbox.is_record()) return hitbox;
  return hitbox.with("offset", hitbox["offset"].pair().value_or(Vec2()) + shift);
}

/// Removes the first that `suits` from a list, and gives it; null if there is none.
template <class Suits>
Value take_first(std::vector<Value>& list, Suits suits) {
  const auto found = std::ranges::find_if(list, suits);
  if (found == list.end()) return {};

  Value taken = *found;
  list.erase(found);
  return taken;
}

}  // namespace

Value merged_hitboxes(const TunedList& list, const Value& fresh, Vec2 shift) {
  if (!list.is_tuned()) return fresh;

  const auto named_as = [](const Value& model) {
    return [&model](const Value& other) { return other["name"] == model["name"]; };
  };

  // What the file had and has of each name. Where several share one, they pair off in order.
  struct Counterparts {
    Value imported;
    Value fresh;
  };
  std::vector<Counterparts> known;
  std::vector<Value> added(fresh.items().begin(), fresh.items().end());
  for (const Value& imported : list.imported.items()) {
    known.push_back({imported, take_first(added, named_as(imported))});
  }

  std::vector<Value> merged;
  for (const Value& hitbox : list.now.items()) {
    const auto is_origin = [&](const Counterparts& pair, bool by_name) {
      return have_one_shape(pair.imported, hitbox) && (!by_name || named_as(hitbox)(pair.imported));
    };
    auto origin = std::ranges::find_if(known, [&](auto& pair) { return is_origin(pair, true); });
    if (origin == known.end()) {
      origin = std::ranges::find_if(known, [&](auto& pair) { return is_origin(pair, false); });
    }

    if (origin == known.end()) {
      merged.push_back(shifted(hitbox, shift));
      take_first(added, named_as(hitbox));
    } else {
      if (!origin->fresh.is_null()) merged.push_back(with_shape_of(hitbox, origin->fresh));
      known.erase(origin);
    }
  }

  for (const Value& hitbox : added) {
    if (std::ssize(merged) < limits::hitboxes) merged.push_back(hitbox);
  }
  return Value::list(std::move(merged));
}

}  // namespace kasuri::sprites
