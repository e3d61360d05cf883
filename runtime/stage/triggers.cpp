#include "runtime/stage/triggers.hpp"

#include <fmt/core.h>

#include "runtime/stage/stage.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

namespace {

std::uint32_t group_named(Stage& stage, const std::string& name) {
  for (std::uint32_t i = 0; i < stage.groups.size(); ++i) {
    if (stage.groups[i].name == name) return i;
  }

  const auto index = static_cast<std::uint32_t>(stage.groups.size());
  NamedGroup group{name};
  for (Placement& placement : stage.placements) {
    if (stage.level.objects[placement.object].overrides["group"].text() != name) continue;
    placement.group = index;
    ++group.size;
  }
  stage.groups.push_back(std::move(group));
  return index;
}

CategoryMask named_or_all(const Stage& stage, const std::string& category) {
  return category.empty() ? ~CategoryMask{0} : stage.mask_of({category});
}

Selector selector_of(Stage& stage, const Which& which) {
  Selector selector{.categories = named_or_all(stage, which.category), .phase = which.phase};
  if (!which.type.empty()) selector.type = stage.find_type(which.type).value_or(no_index);
  if (!which.group.empty()) selector.group = group_named(stage, which.group);
  if (which.id.empty()) return selector;

  if (const auto object = stage.level.objects.index_of(which.id)) {
    selector.object = static_cast<std::uint32_t>(*object);
  } else {
    selector.categories = 0;
  }
  return selector;
}

ActionLink link_action(Stage& stage, const Action& action, Place place) {
  ActionLink link{.verb = action.verb(), .place = std::move(place)};
  link.counter = stage.find_counter(action.add.value_or(action.set.value_or("")));
  link.amount = formula_of(stage, action.set ? action.to : action.scroll.value_or(action.amount));
  link.clears = stage.mask_of({action.clear.value_or("")});
  if (const std::string type = action.spawn.value_or(action.into); !type.empty()) {
    link.kind = stage.find_type(type).value_or(no_index);
  }

  const Which* which = action.which();
  if (which != nullptr && *which != Which()) link.of = selector_of(stage, *which);
  if (action.change && (!action.keys.members().empty() || !action.clip.empty())) {
    link.change = stage.change_count++;
  }
  stage.scroll_varies |= action.scroll && stage.settings.field.scroll;
  return link;
}

bool is_kept(const Stage& stage, std::uint32_t counter) {
  return counter < first_own_counter || counter == no_index ||
         stage.settings.counters[counter - first_own_counter].second.checkpoint ==
             AtCheckpoint::keep;
}

}  // namespace

bool Selector::admits(const Kind& kind) const {
  return (categories & category_bit(kind.category)) != 0 &&
         (type == no_index || type == kind.type_index) &&
         (phase.empty() || phase == kind.phase_name());
}

bool Selector::fits(const Kind& kind, const Placement* placed) const {
  if (!needs_placement()) return admits(kind);
  return placed != nullptr && (group == no_index || group == placed->group) &&
         (object == no_index || object == placed->object) && admits(kind);
}

Formula formula_of(const Stage& stage, const std::string& text) {
  if (text.empty()) return {};
  return parse_formula(text, stage.counter_names).value_or(Formula());
}

void compile_triggers(Stage& stage) {
  for (const Trigger& trigger : stage.settings.triggers) {
    const When& when = trigger.when;
    TriggerLink link{.cause = when.cause(), .condition = formula_of(stage, trigger.condition)};
    if (const Which* which = when.which()) link.of = selector_of(stage, *which);
    if (when.wiped) link.group = group_named(stage, *when.wiped);
    if (when.counter) link.counter = stage.find_counter(when.counter->name);
    if (when.contact) {
      link.who = named_or_all(stage, when.contact->who);
      link.hits = named_or_all(stage, when.contact->hits);
    }

    link.is_late = trigger.after > 0;
    link.outlasts_checkpoint = when.life_lost || (when.counter && is_kept(stage, link.counter));

    const Place actions = Place() / "triggers" / stage.triggers.size() / "do";
    for (const Action& action : trigger.actions) {
      link.actions.push_back(link_action(stage, action, actions / link.actions.size()));
      const std::uint32_t made = link.actions.back().kind;
      link.spawns_required |=
          action.spawn && made != no_index && stage.must_be_cleared(stage.kinds[made]);
    }
    stage.triggers.push_back(std::move(link));
  }
}

Selector reach_of(const Stage& stage, const TriggerLink& trigger, const ActionLink& action) {
  Selector selector = action.of.value_or(trigger.of);
  selector.phase.clear();
  if (action.of) return selector;

  const WhenKind cause = trigger.cause;
  if (cause == WhenKind::entered || cause == WhenKind::phase || cause == WhenKind::timeout)
    return selector;

  // By the time of a late action, what the player must keep may be back.
  if (cause == WhenKind::destroyed || cause == WhenKind::collected || cause == WhenKind::wiped ||
      cause == WhenKind::life_lost) {
    selector.categories &= trigger.is_late ? stage.lose_lost : 0;
    return selector;
  }

  // The events of the clock and of counters have no object.
  selector.categories = 0;
  for (const Kind& kind : stage.kinds) {
    const bool touches = cause == WhenKind::contact && (kind.hitbox_categories & trigger.who) != 0;
    if (touches || (cause == WhenKind::button && kind.parts.control)) {
      selector.categories |= category_bit(kind.category);
    }
  }
  return selector;
}

std::string trigger_title(const Stage& stage, std::size_t index) {
  const std::string& name = stage.settings.triggers[index].name;
  return name.empty() ? fmt::format("trigger {}", index + 1) : "trigger " + in_quotes(name);
}

}  // namespace kasuri
