#include "editor/lab/sizing.hpp"

#include "editor/lab/roles.hpp"
#include "runtime/stage/changes.hpp"

namespace kasuri {

Sizing sizing_of(const Stage& stage, Key key, std::uint32_t kind, std::size_t number) {
  const Kind& its = stage.kinds[kind];
  if (its.beam_gun != no_index) {
    const Place size = Place() / "types" / its.type / "size";
    return {size, {{"width", size / 0}}};
  }

  const Place within = hitbox_place(its.parts, number);
  const std::optional<Place> changed = place_of_change(stage, its, within.steps.front().key);
  const Place place =
      changed ? *changed / within.after(1) : place_of_hitbox(stage, key, kind, number);
  return {place, measures_of(hitbox_numbered(its.parts, number), place)};
}

}  // namespace kasuri
