// Checks for where a level can meet a fault of the older rules that it plays by.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "runtime/stage/design/cast.hpp"
#include "runtime/stage/design/design.hpp"
#include "shared/level/upgrade.hpp"
#include "shared/pattern/pattern.hpp"
#include "shared/text/text.hpp"

namespace kasuri::design {
namespace {

/// Where a level can meet a fault, what happens there under rules 1, and what under rules 2.
class FaultReport {
 public:
  struct Entry {
    Place place;
    std::string old;
    std::string_view mended;  ///< Also tells one fault from another.

    std::string message() const {
      return fmt::format("{}: under rules 1, {}; under rules 2, {}", place.text(), old, mended);
    }
  };

  void add(const Place& place, std::string old, std::string_view mended) {
    if (told_.emplace(place.pointer(), mended).second)
      entries_.push_back({place, std::move(old), mended});
  }

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  std::set<std::pair<std::string, std::string_view>> told_;
};

bool anything_gives(const Cast& cast, Power power) {
  return std::any_of(cast.roles.begin(), cast.roles.end(), [&](const Role& role) {
    const std::vector<Gift>& gifts = role.kind.parts.gives;
    return std::any_of(gifts.begin(), gifts.end(),
                       [&](const Gift& gift) { return gift.power == power; });
  });
}

/// The kinds that an edge may turn. One that is only ever placed, and whose whole path lies within
/// a view that stands still, is never turned.
std::vector<bool> may_meet_edges(const Cast& cast) {
  const Stage& stage = cast.stage;
  std::vector<bool> meets(stage.kinds.size());
  for (const Role& role : cast.roles) {
    const Kind& kind = role.kind;
    const bool is_made = role.is_dropped || role.fired_by_player || role.fired_by_others;
    meets[static_cast<std::size_t>(&kind - stage.kinds.data())] =
        is_made || kind.phase > 0 || kind.parts.sine || kind.route.onward != Vec2{} ||
        stage.settings.field.scroll;
  }

  Effort effort;
  for (const Placement& placed : stage.placements) {
    const Kind& kind = cast.kind_of(placed);
    if (!kind.parts.path || meets[placed.kind]) continue;

    const Rect room{kind.half, stage.view - kind.half};
    const auto is_inside = [&](const Route::Stop& stop) {
      return room.contains(placed.at + stop.at);
    };
    meets[placed.kind] = !effort.spend(kind.route.stops.size()) ||
                         !std::all_of(kind.route.stops.begin(), kind.route.stops.end(), is_inside);
  }
  return meets;
}

void check_paths(const Cast& cast, FaultReport& report) {
  const Faults& faults = cast.stage.faults;
  if (!faults.paths_ignore_bounces && !faults.seat_is_path_origin) return;

  const bool any_sticky = anything_gives(cast, Power::sticky);
  const std::vector<bool> meets_edges = may_meet_edges(cast);
  for (const Role& role : cast.roles) {
    const Kind& kind = role.kind;
    if (faults.paths_ignore_bounces && role.is_option && (kind.is_ball || kind.deflects)) {
      report.add(cast.place_of(kind, kind.is_ball ? "category" : "edge"),
                 "the option " + in_quotes(kind.type) +
                     " bounces on every tick that its owner pulls it against something",
                 "it has one contact and goes on, and edges hold it");
    }
    if (!kind.parts.path || kind.parts.control || role.is_option) continue;

    const Place place = cast.place_in_phase(kind, "path");
    if (faults.seat_is_path_origin && (kind.parts.serve || (kind.is_ball && any_sticky))) {
      report.add(place, in_quotes(kind.type) + " jumps to the top left when it leaves its bar",
                 "its path goes on from the bar");
    }
    const bool meets_edge =
        kind.deflects && meets_edges[static_cast<std::size_t>(&kind - cast.stage.kinds.data())];
    if (faults.paths_ignore_bounces && (kind.is_ball || meets_edge)) {
      report.add(place,
                 in_quotes(kind.type) + " is pulled back to its path after a bounce, ever faster",
                 "a bounce reflects the rest of its path");
    }
  }
}

void check_gun(const Cast& cast, const Gun& gun, bool of_option, FaultReport& report) {
  const Faults& faults = cast.stage.faults;
  const bool reads_heading =
      gun.pattern ? gun.pattern->departures.reads_heading : gun.weapon.aim == Aim::heading;
  if (faults.options_head_by_rounding && of_option && reads_heading) {
    report.add(gun.place / (gun.pattern ? "pattern" : "aim"),
               "an option that stands still fires in a direction left by rounding",
               "it has its owner's heading");
  }
  if (!faults.patterns_depart_from_reference || !gun.pattern) return;

  const std::string file = in_quotes(gun.weapon.pattern);
  if (gun.pattern->departures.repeats_several) {
    report.add(gun.place / "pattern", "a <repeat> in " + file + " runs only its first action",
               gun.pattern->departures.runs_away_if_first_only == false
                   ? "it runs all that it holds, and then never waits, which will stop play"
                   : "it runs all that it holds");
  }
  if (gun.pattern->departures.turns_before_sequence) {
    report.add(gun.place / "pattern",
               "a \"sequence\" direction in " + file + " ignores <changeDirection>",
               "it counts from there");
  }
}

void check_guns(const Cast& cast, FaultReport& report) {
  const auto check_all = [&](GunRange guns, bool of_option) {
    for (std::uint32_t i = guns.first; i < guns.first + guns.count; ++i) {
      check_gun(cast, cast.stage.guns[i], of_option, report);
    }
  };
  for (const Role& role : cast.roles) {
    check_all(role.kind.guns, role.is_option);
    for (const GiftLink& gift : role.kind.gifts) {
      check_all(gift.guns, false);
    }
  }
}

/// A solid hitbox that moves within the view, seen along one axis.
struct MovingWall {
  std::size_t object = 0;
  Rect bounds;  ///< With x and y swapped when the axis is x.
};

std::vector<MovingWall> moving_walls(const Cast& cast, CategoryMask solid, bool along_x,
                                     Effort& effort) {
  const PlayField& field = cast.stage.settings.field;
  const Vec2 scroll = view_at(field, limits::ticks).min - view_at(field, 0).min;
  std::vector<MovingWall> walls;
  for (std::size_t index = 0; index < cast.placed.size() && effort.spend(1); ++index) {
    const Placement& placed = *cast.placed[index];
    const Kind& kind = cast.kind_of(placed);
    const Vec2 motion = placed.velocity - (is_on_field(cast.stage, kind) ? scroll : Vec2{});
    if (kind.parts.control ||
        ((along_x ? motion.x : motion.y) == 0 && !kind.parts.path && !kind.parts.sine))
      continue;

    for (const Collider& box : kind.colliders({placed.at})) {
      const Rect b = box.shape.bounds();
      if (!box.is_in(solid) || !effort.spend(4)) continue;
      walls.push_back({index, along_x ? Rect{{b.min.y, b.min.x}, {b.max.y, b.max.x}} : b});
    }
  }
  std::stable_sort(walls.begin(), walls.end(), [](const MovingWall& a, const MovingWall& b) {
    return a.bounds.min.y < b.bounds.min.y;
  });
  return walls;
}

/// The first of two walls that face each other with less than a pixel to spare for a ball.
const MovingWall* tight_gap(const std::vector<MovingWall>& walls, double width, Effort& effort) {
  for (const MovingWall& wall : walls) {
    const double least = wall.bounds.max.y + width - 0.01;
    auto other = std::partition_point(walls.begin(), walls.end(), [&](const MovingWall& each) {
      return each.bounds.min.y < least;
    });
    for (; other != walls.end() && other->bounds.min.y < least + 1 && effort.spend(1); ++other) {
      if (other->bounds.min.x < wall.bounds.max.x && wall.bounds.min.x < other->bounds.max.x)
        return &wall;
    }
  }
  return nullptr;
}

void check_gaps(const Cast& cast, FaultReport& report) {
  Effort effort;
  for (const Role& role : cast.roles) {
    if (!role.kind.is_ball || !role.kind.deflects) continue;

    const Vec2 size = body_bounds(role.kind.parts).size();
    const CategoryMask solid = cast.stage.bounces_off(role.kind.hitbox_categories);
    for (const bool along_x : {false, true}) {
      const std::vector<MovingWall> walls = moving_walls(cast, solid, along_x, effort);
      const MovingWall* wall = tight_gap(walls, along_x ? size.x : size.y, effort);
      if (wall == nullptr) continue;
      report.add(
          Place() / "objects" / wall->object,
          in_quotes(role.kind.type) +
              " goes through this from the tight gap beside it, because the gap moves or scrolls",
          "it stays in the gap");
    }
  }
}

/// Whether the scroll takes a still object over the place in the view where another comes back.
bool covers_comeback(const Cast& cast, const Placement& terrain, const Placement& pilot) {
  const PlayField& field = cast.stage.settings.field;
  const Kind& kind = cast.kind_of(terrain);
  const Vec2 travel = view_at(field, limits::ticks).min - view_at(field, pilot.enters).min;
  for (const Collider& own : cast.kind_of(pilot).colliders({pilot.at})) {
    const CategoryMask harmful = cast.stage.met_by(category_bit(own.category), Effect::damage);
    for (const Collider& box : kind.colliders({terrain.at})) {
      if (own.vulnerability > 0 && box.is_in(harmful) &&
          first_contact(own.shape, box.shape, travel))
        return true;
    }
  }
  return false;
}

void check_comebacks(const Cast& cast, FaultReport& report) {
  Effort effort;
  for (const Placement* pilot : cast.placed) {
    const Kind& own = cast.kind_of(*pilot);
    if (!own.parts.control || own.parts.invulnerable ||
        (category_bit(own.category) & cast.stage.lose_lost) == 0)
      continue;

    for (const Placement* terrain : cast.placed) {
      const Kind& kind = cast.kind_of(*terrain);
      if (!effort.spend(1)) return;
      if (!(kind.parts.invulnerable || kind.parts.armored) || kind.parts.damage <= 0 ||
          moves(kind.parts, terrain->velocity) || !is_on_field(cast.stage, kind))
        continue;
      if (!effort.spend(own.parts.hitboxes.size() *
                        (kind.parts.hitboxes.size() + cast.stage.rules.size())))
        return;
      if (!covers_comeback(cast, *terrain, *pilot)) continue;

      report.add(Place() / "objects" / std::size_t{terrain->object},
                 in_quotes(own.type) + " can come back inside this, and lose life after life",
                 "it stays safe until it is clear");
      break;
    }
  }
}

FaultReport noticeable_faults(const Cast& cast) {
  FaultReport report;
  check_paths(cast, report);
  check_guns(cast, report);
  if (cast.stage.faults.gaps_are_taken_for_still) check_gaps(cast, report);
  if (cast.stage.faults.grace_ends_inside_harm && cast.stage.settings.lives > 1)
    check_comebacks(cast, report);
  return report;
}

void add_small_faults(const Cast& cast, FaultReport& report) {
  const Faults& faults = cast.stage.faults;
  const bool any_width = anything_gives(cast, Power::width);

  for (const Role& role : cast.roles) {
    const Kind& kind = role.kind;
    const Parts& parts = kind.parts;
    if (faults.edges_act_a_tick_late && parts.edge.any(Edge::clamp) &&
        (any_width || kind.phase > 0)) {
      report.add(cast.place_in_phase(kind, "edge"), "what grows at an edge overhangs it for a tick",
                 "it is moved in at once");
    }
    if (faults.edges_act_a_tick_late && kind.deflects &&
        (!parts.options.empty() || !parts.zones.empty())) {
      report.add(cast.place_in_phase(kind, "edge"),
                 "its options and resting balls lag for a tick when it bounces", "they keep up");
    }
    if (faults.clamp_outlasts_bounce && kind.is_ball && parts.edge.any(Edge::clamp)) {
      report.add(cast.place_in_phase(kind, "edge"),
                 "a ball that bounces at a clamping edge gains speed for that tick",
                 "it keeps its speed");
    }
    if (faults.options_head_by_rounding && !parts.options.empty()) {
      report.add(cast.place_of(kind, "options"), "options never quite come to rest",
                 "they do, and have their owner's heading");
    }
    if (faults.paths_ignore_bounces && parts.path && !parts.control &&
        parts.edge.any(Edge::clamp)) {
      report.add(cast.place_in_phase(kind, "path"),
                 "what an edge holds back keeps heading for its path",
                 "it heads the way that it moves");
    }
    if (faults.grace_ends_inside_harm &&
        (category_bit(kind.category) & cast.stage.lose_lost) != 0 &&
        cast.stage.met_by(kind.hitbox_categories, Effect::damage) != 0) {
      report.add(cast.place_of(kind, "respawn"), "its grace time ends on time",
                 "it lasts until it is clear of what it came back in");
    }
    const auto makes_odd_copies = [](const Gift& gift) {
      return gift.power == Power::multiply && static_cast<int>(gift.amount) % 2 == 1;
    };
    if (faults.ties_lean_one_way &&
        std::any_of(parts.gives.begin(), parts.gives.end(), makes_odd_copies)) {
      report.add(cast.place_of(kind, "gives"), "an odd copy of a ball turns clockwise",
                 "it takes the steeper way");
    }
    if (faults.ties_lean_one_way && kind.is_ball &&
        (role.fired_by_player || role.fired_by_others)) {
      report.add(
          cast.place_of(kind, "category"),
          "a ball that is fired from the middle of a solid bounces off it if it goes left or up",
          "it never does");
    }
    if (faults.ties_lean_one_way && parts.homing) {
      report.add(cast.place_in_phase(kind, "homing"),
                 "rounding chooses among targets that are as near, and the way round to one behind",
                 "it takes the first of them, and turns toward the middle of the view");
    }
    if (faults.ties_lean_one_way && parts.edge.any(Edge::wrap)) {
      report.add(cast.place_in_phase(kind, "edge"),
                 "a centre that is just on the right or bottom edge wraps",
                 "it must cross the edge");
    }
    if (faults.gaps_are_taken_for_still && kind.is_ball && kind.deflects) {
      report.add(cast.place_of(kind, "category"),
                 "a ball that is squeezed can leave through a wall",
                 "it leaves through the bar, ball or block that squeezes it");
    }
  }
}

}  // namespace

void check_faults(const Cast& cast, Warnings& warnings) {
  const FaultReport report = noticeable_faults(cast);

  // A key of the user's own must be moved out of the way first, which only a whole upgrade does.
  std::optional<Fix> fix;
  if (!report.entries().empty() && newer_keys(cast.stage.level).empty()) {
    fix = Fix{"Upgrade to rules 2", upgrade_changes(cast.stage.level)};
  }
  for (const FaultReport::Entry& entry : report.entries()) {
    warnings.add(fault_code, entry.place, entry.message(), fix);
  }

  // A pattern that runs away under any rules is warned of as it is read.
  std::set<std::string> told;
  for (const Gun& gun : cast.stage.guns) {
    if (!gun.pattern || gun.pattern->departures.runs_away_if_first_only !=
                            cast.stage.faults.patterns_depart_from_reference)
      continue;
    const Place place = gun.place / "pattern";
    if (!told.insert(place.pointer()).second) continue;
    warnings.add("bad-pattern", place,
                 fmt::format("{} is {}, but an action calls itself or repeats for too long with no "
                             "<wait>, which will stop play",
                             place.text(), in_quotes(gun.weapon.pattern)));
  }
}

void list_faults(const Cast& cast, Warnings& warnings) {
  FaultReport report = noticeable_faults(cast);
  add_small_faults(cast, report);

  std::map<std::string_view, int> counts;
  for (const FaultReport::Entry& entry : report.entries()) {
    ++counts[entry.mended];
  }
  for (const FaultReport::Entry& entry : report.entries()) {
    const int count = std::exchange(counts[entry.mended], 0);
    if (count == 0) continue;
    warnings.add(fault_code, entry.place,
                 entry.message() + (count > 1 ? fmt::format(" ({} places in all)", count) : ""));
  }
}

}  // namespace kasuri::design
