#include "editor/document/upgrading.hpp"

#include <algorithm>

#include "editor/document/object_sample.hpp"
#include "runtime/stage/design/design.hpp"
#include "shared/check/asset_check.hpp"
#include "shared/check/validate.hpp"
#include "shared/level/upgrade.hpp"

namespace kasuri {
namespace {

/// Those of a level's own keys, and of some of its objects, that need an upgrade.
std::vector<Place> too_new_in(const Level& level, const Selection& objects) {
  const ObjectSample sample(level, objects);
  std::vector<Place> places = newer_keys(sample.level());
  for (const Problem& problem : validate(sample.level())) {
    if (problem.code == "needs-upgrade") places.push_back(problem.place);
  }
  for (Place& place : places) {
    place = sample.place_in_whole(place);
  }
  return places;
}

}  // namespace

bool can_upgrade(const Level& level) {
  return !version_changes(level).empty();
}

std::vector<Place> keys_needing_upgrade(const Document& document) {
  const std::size_t position = document.history_position();
  if (!document.is_just_edited() || !can_upgrade(document.settled_level())) return {};

  const Document::Step& step = document.history()[position];
  const Level& before = document.history()[position - 1].value;
  if (!can_upgrade(before)) return {};

  // A key that was there before may only have moved, as when rows are put in another order.
  std::vector<Place> places = too_new_in(step.value, step.selection_after);
  const std::vector<Place> earlier = too_new_in(before, step.selection_before);
  if (places.size() <= earlier.size()) return {};

  std::erase_if(places, [&](const Place& place) { return std::ranges::count(earlier, place) > 0; });
  return places;
}

std::vector<std::string> upgrade_notes(const Document& document, const std::vector<Place>& meant) {
  const Level& level = document.settled_level();
  const Upgraded newest = upgraded(level, meant);
  std::vector<std::string> notes;
  notes.reserve(newest.moved.size());
  for (const MovedKey& key : newest.moved) {
    notes.push_back(key.words());
  }
  for (const Place& part : newest.upright) {
    notes.push_back(upright_words(part));
  }

  if (has_errors(validate(newest.level)) || has_errors(asset_problems(level, document.assets()))) {
    notes.emplace_back("the level has errors, so what will play differently cannot be listed");
    return notes;
  }
  for (const Problem& difference : upgrade_effects(compile_valid(level, document.assets()))) {
    notes.push_back(difference.message);
  }
  return notes;
}

}  // namespace kasuri
