// The kinds that are made of others: by phases, by `change` actions, and for beams.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/stage/kinds.hpp"
#include "shared/check/expansion.hpp"
#include "shared/geometry/hash.hpp"
#include "shared/level/fields.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

Value in_order_of_keys(const Value& record) {
  std::vector<Member> members(record.members().begin(), record.members().end());
  std::sort(members.begin(), members.end(),
            [](const Member& a, const Member& b) { return a.key < b.key; });
  return Value::record(std::move(members));
}

/// A `change` action, and all that it can reach.
struct ChangeReach {
  const Action& action;
  const ActionLink& link;
  Selector selector;
  std::set<std::uint32_t> origins;  ///< For a selector of placed objects: their kinds.

  bool takes_in(const Kind& kind) const {
    return selector.admits(kind) &&
           (!selector.needs_placement() || origins.count(kind.origin) != 0);
  }
};

std::vector<ChangeReach> reaches_of(const Stage& stage) {
  std::vector<ChangeReach> all;
  for (std::size_t i = 0; i < stage.triggers.size(); ++i) {
    const Trigger& trigger = stage.settings.triggers[i];
    for (std::size_t j = 0; j < trigger.actions.size(); ++j) {
      const ActionLink& link = stage.triggers[i].actions[j];
      if (link.change == no_index) continue;

      ChangeReach reach{trigger.actions[j], link, reach_of(stage, stage.triggers[i], link)};

      const Selector& placed = reach.selector;
      for (std::size_t k = 0; placed.needs_placement() && k < stage.placements.size(); ++k) {
        const Placement& placement = stage.placements[k];
        if (placed.fits(stage.kinds[placement.kind], &placement))
          reach.origins.insert(placement.kind);
      }
      all.push_back(std::move(reach));
    }
  }
  return all;
}

}  // namespace

std::uint32_t KindMaker::derived(std::uint32_t from, std::uint32_t step, const Value& keys,
                                 const Place& place) {
  // Keys that cannot be changed are unknown there, and have been warned of.
  const Record& changes = in_format(phase_changes_record(), stage_.settings.format);
  Value set = keys;
  for (const Member& member : keys.members()) {
    if (changes.find(member.key) == nullptr) set = set.without(member.key);
  }

  Source source{in_order_of_keys(overridden(sources_[from].record, set)), sources_[from].layers};
  source.layers.emplace_back(place, set);
  const std::uint32_t origin = stage_.kinds[from].origin;
  const std::uint32_t phase = stage_.kinds[from].phase + (step == no_index ? 1 : 0);
  const bool velocity_is_set = stage_.kinds[from].velocity_is_set || set.has("velocity");
  const bool health_is_set = stage_.kinds[from].health_is_set || set.has("health");
  const bool has_turn =
      stage_.kinds[from].has_turn || stage_.kinds[from].parts.spin != 0 || set.has("spin");

  // Only `change` actions can come to the same keys by two ways.
  const bool may_be_known = !stage_.settings.triggers.empty();
  const std::uint64_t hash = may_be_known ? mix(mix(source.record.hash(), origin), phase) : 0;
  for (auto [known, end] = made_.equal_range(hash); known != end; ++known) {
    const Kind& kind = stage_.kinds[known->second];
    if (kind.origin == origin && kind.phase == phase && kind.velocity_is_set == velocity_is_set &&
        kind.health_is_set == health_is_set && kind.has_turn == has_turn &&
        sources_[known->second].record == source.record) {
      return known->second;
    }
  }

  const std::uint32_t index = add(std::string(stage_.kinds[from].type), source, has_turn);
  if (may_be_known) made_.emplace(hash, index);

  Kind& kind = stage_.kinds[index];
  kind.origin = origin;
  kind.object = stage_.kinds[from].object;
  kind.phase = phase;
  if (phase > 0) kind.phase_clears = stage_.mask_of(kind.parts.phases[phase - 1].clears);
  kind.velocity_is_set = velocity_is_set;
  kind.health_is_set = health_is_set;
  kind.history = stage_.kinds[from].history;
  kind.history.push_back(step);
  return index;
}

void KindMaker::add_changes() {
  const std::vector<ChangeReach> reaches = reaches_of(stage_);
  const std::size_t most_kinds = stage_.kinds.size() + limits::changed_kinds;
  std::uint64_t values = 0;

  // The list grows as it is walked.
  for (std::uint32_t kind = 0; kind < stage_.kinds.size(); ++kind) {
    for (const ChangeReach& reach : reaches) {
      if (!reach.takes_in(stage_.kinds[kind])) continue;

      Value keys = reach.action.keys.is_record() ? reach.action.keys : Value::record();
      if (!reach.action.clip.empty()) {
        const Value choices = overridden(sources_[kind].record, keys)["clip_for"];
        keys = keys.with(
            "clip_for",
            (choices.is_record() ? choices : Value::record()).with("idle", reach.action.clip));
      }

      const std::size_t before = stage_.kinds.size();
      const std::uint32_t next = derived(kind, reach.link.change, keys, reach.link.place / "keys");
      add_phases(next);
      stage_.kinds[kind].changed.resize(stage_.change_count, no_index);
      stage_.kinds[kind].changed[reach.link.change] = next;

      values += values_in(sources_[next].record) * (1 + stage_.kinds.size() - before);
      if (stage_.kinds.size() <= most_kinds && values <= limits::expanded_values) continue;
      stage_.overflow = Problem{
          fmt::format("{} and the other change actions can combine in too many ways (the limit is "
                      "{}): name fewer objects, or set the same keys in each",
                      reach.link.place.text(), limits::changed_kinds),
          "limit", Severity::error, reach.link.place};
      return;
    }
  }
}

void KindMaker::add_beam(std::uint32_t gun) {
  const std::optional<Beam> beam = stage_.guns[gun].weapon.beam;
  if (!beam) return;

  // It keeps what its type says of hurting and of looks. All else is its weapon's to say.
  const std::uint32_t type = stage_.guns[gun].bullet;
  const Source bullet = sources_[type];
  const double width = picture_size(stage_.kinds[type].parts).x;
  Value record = Value::record({{"size", Vec2{2 * beam->length, width}},
                                {"art", "none"},
                                {"edge", "ignore"},
                                {"invulnerable", true},
                                {"required", false}});
  for (const char* key : {"category", "damage", "score", "tint", "sounds"}) {
    if (bullet.record.has(key)) record = record.with(key, bullet.record[key]);
  }

  const auto add_with = [&](std::vector<Value> hitboxes) {
    const Source source{record.with("hitboxes", Value::list(std::move(hitboxes))), bullet.layers};
    const std::uint32_t kind = add(std::string(stage_.kinds[type].type), source, true);
    stage_.kinds[kind].beam_gun = gun;
    return kind;
  };
  std::uint32_t first = add_with({Value::record(
      {{"capsule", Value::list({Vec2{}, Vec2{beam->length, 0}})}, {"radius", width / 2}})});
  if (beam->warn > 0) {
    const std::uint32_t itself = std::exchange(first, add_with({}));
    stage_.kinds[first].after_warning = itself;
  }

  stage_.guns[gun].bullet = first;
  stage_.guns[gun].beam_stops = stage_.mask_of(beam->stops);
  stage_.carries = true;
}

}  // namespace kasuri
