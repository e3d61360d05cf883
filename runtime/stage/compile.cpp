#include "runtime/stage/check.hpp"
#include "runtime/stage/kinds.hpp"
#include "runtime/stage/stage.hpp"
#include "shared/check/validate.hpp"
#include "shared/level/limits.hpp"

namespace kasuri {

namespace {

/// The only place where the number of a level's rules is read.
Faults faults_of(int rules) {
  const bool first = rules == 1;
  return {.paths_ignore_bounces = first,
          .seat_is_path_origin = first,
          .gaps_are_taken_for_still = first,
          .options_head_by_rounding = first,
          .patterns_depart_from_reference = first,
          .grace_ends_inside_harm = first,
          .edges_act_a_tick_late = first,
          .clamp_outlasts_bounce = first,
          .ties_lean_one_way = first,
          .life_is_lost_by_option = first,
          .work_counts_searching = first};
}

void place_objects(Stage& stage, KindMaker& kinds) {
  const PlayField& field = stage.settings.field;
  stage.placements.reserve(stage.level.objects.size());

  std::uint32_t index = 0;
  for (const Object& object : stage.level.objects) {
    const std::uint32_t kind = kinds.kind_of(object, index);
    const Value& overrides = object.overrides;
    std::optional<Parts> own;
    if (overrides.has("enter") || overrides.has("wave")) own = parts_of(stage.level, object);
    const Parts& parts = own ? *own : stage.kinds[kind].parts;

    const Wave wave = parts.wave.value_or(Wave{1, 0, {}});
    const int first = entry_tick(field, parts, object.at);
    const double awaits = first == 0 ? 0 : entry_scroll(field, parts, object.at).value_or(0);
    std::uint32_t condition = no_index;
    if (!parts.enter.condition.empty()) {
      condition = static_cast<std::uint32_t>(stage.entry_conditions.size());
      stage.entry_conditions.push_back(formula_of(stage, parts.enter.condition));
    }

    for (int member = 0; member < wave.count; ++member) {
      // Each of a wave enters at the same spot in the view, however far that has scrolled.
      const int enters = std::min(first + member * wave.every, limits::ticks);
      const Vec2 scrolled = view_at(field, enters).min - view_at(field, first).min;
      const auto number = static_cast<std::uint32_t>(member);
      stage.placements.push_back(
          {key_of(object.id, number), object.at + wave.step * member + scrolled,
           overrides["velocity"].pair().value_or(parts.velocity),
           overrides["health"].number(parts.health), kind, index, number, enters, no_index,
           condition, std::min(awaits, scroll_length(field))});
    }
    ++index;
  }
}

template <class KeyOf>
std::vector<std::uint32_t> placements_by(const Stage& stage, const KeyOf& key) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
  keyed.reserve(stage.placements.size());
  for (std::uint32_t i = 0; i < stage.placements.size(); ++i) {
    keyed.emplace_back(key(stage.placements[i]), i);
  }
  if (!std::is_sorted(keyed.begin(), keyed.end())) std::sort(keyed.begin(), keyed.end());

  std::vector<std::uint32_t> order;
  order.reserve(keyed.size());
  for (const auto& entry : keyed) {
    order.push_back(entry.second);
  }
  return order;
}

void order_entries(Stage& stage) {
  for (Placement& placement : stage.placements) {
    if (!stage.scroll_varies) placement.awaits = 0;
  }
  stage.entries = placements_by(stage, [](const Placement& placement) {
    return static_cast<std::uint64_t>(placement.enters);
  });
  if (!stage.scroll_varies) return;

  const auto awaits = [&](std::uint32_t index) { return stage.placements[index].awaits; };
  for (const std::uint32_t index : stage.entries) {
    if (awaits(index) > 0 && stage.placements[index].member == 0)
      stage.scroll_entries.push_back(index);
  }
  std::erase_if(stage.entries, [&](std::uint32_t index) { return awaits(index) > 0; });
  std::stable_sort(stage.scroll_entries.begin(), stage.scroll_entries.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return awaits(a) < awaits(b); });
}

/// Lets the children of placed objects be known by id, for as many as can be in play at once.
void list_descendants(Stage& stage) {
  struct Parent {
    Key key = 0;
    std::uint32_t kind = 0;
    int links_after = 0;
  };
  std::vector<Parent> parents;
  for (const Placement& placement : stage.placements) {
    if (!stage.kinds[placement.kind].parts.children.empty())
      parents.push_back({placement.key, placement.kind});
  }

  // The list grows as it is walked.
  for (std::size_t i = 0; i < parents.size() && stage.descendants.size() < limits::live_spawned;
       ++i) {
    const Parent parent = parents[i];
    const Kind& kind = stage.kinds[parent.kind];
    for_each_held(kind.parts, parent.links_after, [&](const Held& held) {
      if (held.as == Held::As::option) return;

      const Key key = key_of_child(parent.key, held.number);
      const bool is_link = held.as == Held::As::link;
      stage.descendants.push_back({key, parent.key, held.number});
      parents.push_back(
          {key, is_link ? parent.kind : kind.children[kind.index_of(held)].kind, held.links_after});
    });
  }
  std::sort(stage.descendants.begin(), stage.descendants.end(),
            [](const Stage::Descendant& a, const Stage::Descendant& b) { return a.key < b.key; });
}

/// Marks the kinds that triggers wait for, and gives an Actor to those that they protect.
void watch_kinds(Stage& stage) {
  for (const TriggerLink& trigger : stage.triggers) {
    for (Kind& kind : stage.kinds) {
      kind.tells_entry |= trigger.cause == WhenKind::entered && trigger.of.admits(kind);
      kind.tells_timeout |= trigger.cause == WhenKind::timeout && trigger.of.admits(kind);
    }
    for (const ActionLink& action : trigger.actions) {
      if (action.verb != Verb::protect) continue;

      const Selector reach = reach_of(stage, trigger, action);
      for (Kind& kind : stage.kinds) {
        kind.acts |= reach.admits(kind);
      }
    }
  }
}

/// Whether what happens to it can start a clip. Otherwise its age tells which frame shows.
bool changes_clips(const Parts& parts) {
  const auto first = parts.clip_for.indices.begin();
  return std::any_of(first + static_cast<int>(Occasion::left),
                     first + static_cast<int>(Occasion::die), [](int clip) { return clip >= 0; });
}

/// Works out which kinds bounce, and which need an Actor.
void classify_kinds(Stage& stage) {
  CategoryMask balls = 0;
  CategoryMask swept_balls = 0;
  CategoryMask collectors = 0;
  for (const Row& row : stage.settings.collisions) {
    const CategoryMask who = stage.mask_of({row.who});
    if (row.bounces()) balls |= who;
    if (row.bounces() && row.detect == Detect::swept) swept_balls |= who;
    if (row.effect == Effect::collect) collectors |= who;
  }

  CategoryMask receivers = 0;
  for (const Kind& kind : stage.kinds) {
    for (const GiftLink& gift : kind.gifts) {
      if (gift.to != no_index) receivers |= category_bit(gift.to);
    }
  }

  for (Kind& kind : stage.kinds) {
    const Parts& parts = kind.parts;
    const CategoryMask hitboxes = kind.hitbox_categories;
    kind.is_ball = (hitboxes & balls) != 0;
    kind.deflects = (hitboxes & swept_balls) != 0 || parts.edge.any(Edge::bounce);
    kind.acts = kind.is_ball || kind.deflects || parts.edge.any(Edge::clamp) || parts.control ||
                parts.sine || parts.homing || parts.path || parts.lifetime || parts.serve ||
                parts.heal || !parts.weapons.empty() || !parts.phases.empty() ||
                !kind.children.empty() || kind.has_turn || !kind.changed.empty() ||
                changes_clips(parts) || (hitboxes & collectors) != 0 ||
                (category_bit(kind.category) & receivers) != 0;
  }
}

void summarise_categories(Stage& stage) {
  CategoryMask seen = 0;
  for (const Kind& kind : stage.kinds) {
    stage.reaches.push_back(kind.reach);
    const KindHulls& hulls = stage.hulls.emplace_back(hulls_of(stage, kind));

    Category& category = stage.categories[kind.category];
    category.hitbox_categories |= kind.hitbox_categories;
    const auto with_own = [&](Vec2 reach) {
      return Vec2{std::max(reach.x, kind.reach.x), std::max(reach.y, kind.reach.y)};
    };
    category.reach = with_own(category.reach);
    if (kind.beam_gun == no_index) {
      category.reach_but_for_beams = with_own(category.reach_but_for_beams);
    }
    category.deflects |= kind.deflects;
    category.turned |= kind.turned;
    if (kind.turned) {
      const double swing = std::abs(kind.parts.spin) * radians_per_degree * kind.reach.x;
      category.swing = std::max(category.swing, swing);
    }
    category.serves |= kind.parts.serve.has_value();
    category.controlled |= kind.parts.control.has_value();

    const Edges& edges = kind.parts.edge;
    const bool wraps = edges.left == Edge::wrap && edges.right == Edge::wrap &&
                       edges.top == Edge::wrap && edges.bottom == Edge::wrap;

    // No edge acts on a beam in any case.
    category.wraps &= !kind.deflects && (wraps || kind.beam_gun != no_index);

    category.all_circles &= hulls.is_circle;
    if ((seen & category_bit(kind.category)) == 0) category.radius = kind.reach.x;
    if (!category.all_circles || category.radius != kind.reach.x) category.radius.reset();
    seen |= category_bit(kind.category);
  }
}

void compile_rules(Stage& stage) {
  const auto count = static_cast<std::uint32_t>(stage.categories.size());
  CategoryMask named = 0;
  for (const Kind& kind : stage.kinds) {
    named |= kind.named_categories;
  }

  for (const Row& row : stage.settings.collisions) {
    Rule rule{row, stage.find_category(row.who).value_or(0), stage.mask_of(row.hits),
              row.once || row.effect == Effect::graze};
    const CategoryMask looking = stage.mask_of({row.who});
    rule.is_told_in_full = ((looking | rule.hits) & named) != 0;
    for (const TriggerLink& trigger : stage.triggers) {
      const auto has = [&](CategoryMask a, CategoryMask b) {
        return (a & trigger.who) != 0 && (b & trigger.hits) != 0;
      };
      rule.is_told_in_full |= trigger.cause == WhenKind::contact &&
                              (has(looking, rule.hits) || has(rule.hits, looking));
    }

    for (std::uint32_t who = 0; who < count; ++who) {
      if ((stage.categories[who].hitbox_categories & looking) == 0) continue;
      for (std::uint32_t other = 0; other < count; ++other) {
        if ((stage.categories[other].hitbox_categories & rule.hits) == 0) continue;
        rule.pairings.push_back({who, other});
        stage.categories[other].solid |= row.bounces();
      }
    }
    stage.rules.push_back(std::move(rule));
  }
}

void compile_ending(Stage& stage) {
  const auto needed_of = [&](const std::vector<std::uint32_t>& entries) {
    const auto last = std::find_if(entries.rbegin(), entries.rend(), [&](std::uint32_t index) {
      return stage.must_be_cleared(stage.kinds[stage.placements[index].kind]);
    });
    return static_cast<std::size_t>(entries.rend() - last);
  };
  stage.entries_to_clear = needed_of(stage.entries);
  stage.scroll_entries_to_clear = needed_of(stage.scroll_entries);
}

}  // namespace

Result<Stage> compile(const Level& level, const Assets& assets) {
  const std::vector<Problem> problems = validate(level);
  if (const Problem* error = first_error(problems)) return tl::unexpected(*error);

  Stage stage = compile_valid(level, assets);
  if (stage.overflow) return tl::unexpected(*stage.overflow);

  const std::vector<Problem> of_files = asset_problems(stage);
  if (const Problem* error = first_error(of_files)) return tl::unexpected(*error);
  return stage;
}

Stage compile_valid(const Level& level, const Assets& assets) {
  Stage stage;
  stage.level = level;
  stage.assets = assets;
  stage.settings = settings_of(level);
  stage.faults = faults_of(stage.settings.rules);
  stage.view = view_size(stage.settings.field);
  stage.counter_names = counter_names(level);
  for (std::string& name : category_names(level)) {
    stage.categories.push_back({std::move(name)});
  }
  stage.win_clear = stage.mask_of(stage.settings.win.clear);
  stage.lose_lost = stage.mask_of(stage.settings.lose.lost);

  KindMaker kinds(stage);
  place_objects(stage, kinds);
  compile_triggers(stage);
  kinds.finish();
  order_entries(stage);
  if (stage.carries) list_descendants(stage);
  stage.by_key = placements_by(stage, [](const Placement& placement) { return placement.key; });

  classify_kinds(stage);
  watch_kinds(stage);
  summarise_categories(stage);
  compile_rules(stage);
  compile_ending(stage);
  return stage;
}

}  // namespace kasuri
