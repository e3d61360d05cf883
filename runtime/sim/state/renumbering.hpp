#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "runtime/stage/stage.hpp"

namespace kasuri {

/// What the indices of one stage become in another; `no_index` for what it no longer has.
class Renumbering {
 public:
  Renumbering(const Stage& from, const Stage& to) : from_(from), to_(to) {
    changes_.assign(from.change_count, no_index);
    for (std::uint32_t i = 0; i < from.triggers.size(); ++i) {
      triggers_.push_back(find_trigger(i));
      if (triggers_.back() == no_index) continue;

      const std::vector<ActionLink>& old = from.triggers[i].actions;
      const std::vector<ActionLink>& now = to.triggers[triggers_.back()].actions;
      for (std::size_t j = 0; j < std::min(old.size(), now.size()); ++j) {
        if (old[j].change != no_index) changes_[old[j].change] = now[j].change;
      }
    }
  }

  std::uint32_t trigger(std::uint32_t old) const { return triggers_[old]; }

  std::uint32_t placement(std::uint32_t old) const {
    const Placement* found = to_.find_placement(from_.placements[old].key);
    return found == nullptr ? no_index : static_cast<std::uint32_t>(found - to_.placements.data());
  }

  /// For an object made in play. A copy of a placed one has that one's kind.
  std::uint32_t spawned_kind(std::uint32_t old) {
    const auto [known, is_new] = kinds_.emplace(old, no_index);
    if (!is_new) return known->second;

    if (from_.kinds[old].beam_gun != no_index) return known->second = beam_kind(from_.kinds[old]);

    const std::uint32_t origin = from_.kinds[old].origin;
    std::uint32_t first = to_.find_type(from_.kinds[old].type).value_or(no_index);
    for (std::uint32_t i = 0; origin >= type_count() && i < from_.placements.size(); ++i) {
      if (from_.placements[i].kind != origin || placement(i) == no_index) continue;
      first = to_.placements[placement(i)].kind;
      break;
    }
    return known->second = first == no_index ? no_index : with_same_history(first, old);
  }

  std::uint32_t with_same_history(std::uint32_t kind, std::uint32_t old) const {
    for (const std::uint32_t step : from_.kinds[old].history) {
      const Kind& now = to_.kinds[kind];
      std::uint32_t next = now.next_phase;
      if (step != no_index)
        next = changes_[step] < now.changed.size() ? now.changed[changes_[step]] : no_index;
      if (next != no_index) kind = next;
    }
    return kind;
  }

  std::uint32_t gun(std::uint32_t old) {
    if (old == no_index) return no_index;

    const auto [known, is_new] = guns_.emplace(old, no_index);
    for (std::uint32_t i = 0; is_new && known->second == no_index && i < to_.guns.size(); ++i) {
      if (to_.guns[i].place == from_.guns[old].place) known->second = i;
    }
    return known->second;
  }

  GunRange given_guns(GunRange old) {
    const std::uint32_t first = old.count == 0 ? no_index : gun(old.first);
    for (const Kind& kind : to_.kinds) {
      for (const GiftLink& gift : kind.gifts) {
        if (gift.guns.first == first && gift.guns.count > 0) return gift.guns;
      }
    }
    return {};
  }

 private:
  std::size_t type_count() const { return from_.level.root["types"].members().size(); }

  /// One that is unchanged, the nearest first; or else the one in its place, which is then edited.
  std::uint32_t find_trigger(std::uint32_t old) const {
    const Value& trigger = from_.level.root["triggers"].item(old);
    const Value& all = to_.level.root["triggers"];
    const bool as_many = from_.triggers.size() == to_.triggers.size();
    if (as_many && all.item(old) == trigger) return old;

    for (std::uint32_t i = 0; i < to_.triggers.size(); ++i) {
      if (all.item(i) == trigger) return i;
    }
    return as_many ? old : no_index;
  }

  std::uint32_t beam_kind(const Kind& old) {
    const std::uint32_t index = gun(old.beam_gun);
    if (index == no_index || !to_.guns[index].weapon.beam) return no_index;

    const std::uint32_t first = to_.guns[index].bullet;
    const std::uint32_t second = to_.kinds[first].after_warning;
    return old.after_warning == no_index && second != no_index ? second : first;
  }

  const Stage& from_;
  const Stage& to_;
  std::unordered_map<std::uint32_t, std::uint32_t> kinds_;
  std::unordered_map<std::uint32_t, std::uint32_t> guns_;
  std::vector<std::uint32_t> triggers_;
  std::vector<std::uint32_t> changes_;
};

}  // namespace kasuri
