// What must hold under the newest rules however parts are combined. Each test plays seeded random
// levels; `sim_tests "[wide]"` plays a hundred times as many.

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "shared/format/level_file.hpp"
#include "shared/level/upgrade.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_level.hpp"
#include "trial_level.hpp"

namespace kasuri::testing {

namespace {

constexpr std::uint64_t usual_seeds = 60;
constexpr std::uint64_t wide_seeds = 100 * usual_seeds;

/// Some random levels breed without end. They are played only until they have so many objects.
constexpr std::size_t crowd = 400;

/// Seeds from here on give levels with every shape, which turn and have clips.
constexpr std::uint64_t first_shaped_seed = 1'000'000;

bool is_shaped(std::uint64_t seed) {
  return seed >= first_shaped_seed;
}

/// Each property gives how the level of a seed breaks it, or nothing.
void check_seeds(std::uint64_t count, std::string (*broken)(std::uint64_t)) {
  for (std::uint64_t i = 1; i <= count + count / 2; ++i) {
    const std::uint64_t seed = i <= count ? i : first_shaped_seed + i - count;
    INFO("seed " << seed);
    const std::string how = broken(seed);
    CAPTURE(how);
    CHECK(how.empty());
  }
}

std::string told_of(const Match& match, const Body& body, const std::string& what) {
  return fmt::format("on tick {}, {} ({}) at ({:.3f}, {:.3f}) {}", match.world.tick,
                     match.stage.id_of(body.key), match.stage.kinds[body.kind].type, body.in_view.x,
                     body.in_view.y, what);
}

/// The most that the keys of a placed object, in any phase, can make it move in a tick.
double speed_allowed(const Stage& stage, const Placement& placed) {
  double own = length(placed.velocity);
  double added = stage.settings.field.scroll ? stage.settings.field.scroll->speed : 0;
  for (std::uint32_t kind = placed.kind; kind != no_index; kind = stage.kinds[kind].next_phase) {
    const Parts& parts = stage.kinds[kind].parts;
    own = std::max({own, length(parts.velocity), parts.serve ? parts.serve->speed : 0,
                    parts.speed_up ? parts.speed_up->limit : 0,
                    parts.homing ? parts.homing->speed.value_or(0) : 0});
    for (const PathPoint& point : parts.path ? parts.path->points : std::vector<PathPoint>()) {
      own = std::max({own, parts.path->speed, point.speed.value_or(0)});
    }
    if (parts.control) added += std::max({parts.control->speed, parts.control->pointer_speed, 3.0});

    // Its sway, and the easing back to where the sway should have it.
    if (parts.sine)
      added += std::abs(parts.sine->amplitude) * (2 * std::numbers::pi / parts.sine->period + 0.32);
  }
  return own + added + 0.01;
}

/// Takes away every key for which `unwanted` holds, and every list item that `unwanted` holds for
/// with no key.
template <class Test>
Value without_any(const Value& value, const Test& unwanted) {
  if (value.is_list()) {
    std::vector<Value> items;
    for (const Value& item : value.items()) {
      if (!unwanted("", item)) items.push_back(without_any(item, unwanted));
    }
    return Value::list(std::move(items));
  }

  Value kept = value;
  for (const Member& member : value.members()) {
    kept = unwanted(member.key, member.value)
               ? kept.without(member.key)
               : kept.with(member.key, without_any(member.value, unwanted));
  }
  return kept;
}

template <class Test>
Level newest_random_level(std::uint64_t seed, const Test& unwanted) {
  const Level level =
      is_shaped(seed) ? random_shaped_level(seed) : upgraded(random_level(seed)).level;
  return to_level(without_any(to_value(level), unwanted), "random").value();
}

std::string goes_too_fast(std::uint64_t seed) {
  // Gifts of speed multiply every bound, and would hide a runaway for longer.
  Match match(newest_random_level(seed,
                                  [](std::string_view /*key*/, const Value& value) {
                                    return value["power"].text() == "speed";
                                  }),
              seed);
  while (!match.world.over() && match.world.tick < 300 && match.world.object_count() < crowd) {
    const std::vector<Body> before = bodies(match.stage, match.world);
    match.stepper.step(match.stage, match.world, restless_input(seed, match.world.tick));
    for (const Body& body : bodies(match.stage, match.world)) {
      const Placement* placed = match.stage.find_placement(body.key);
      if (placed == nullptr || body.resting) continue;

      // A pattern steers its owner at up to 1 px a tick, and an edge pulls in what starts outside.
      const bool is_pulled_in = std::any_of(before.begin(), before.end(), [&](const Body& was) {
        const Parts& parts = match.stage.kinds[was.kind].parts;
        if (was.key != body.key || !parts.edge.any(Edge::clamp)) return false;

        const Rect picture = picture_bounds(parts, moved_to(body, was.in_view));
        const Rect view = Rect{{}, match.stage.view}.grown(0.01);
        return !view.contains(picture.min) || !view.contains(picture.max);
      });
      const double allowed = speed_allowed(match.stage, *placed) + 1;
      if (length(body.motion) > allowed && !is_pulled_in) {
        return told_of(match, body,
                       fmt::format("has speed {}, past {}", length(body.motion), allowed));
      }
    }
  }
  return {};
}

/// A room of steel that moves as one, with balls, blocks and perhaps a bar inside.
Level closed_room(std::uint64_t seed) {
  Dice dice(seed);
  const std::string path =
      "'path': {'speed': <1..6>, 'end': '<leave|loop|reverse>', 'points': ["
      "{'to': [<-60..60>, <-60..60>] <40%, 'via': [<-40..40>, <-40..40>]> <20%, 'wait': <1#20>>},"
      "{'to': [<-60..60>, <-60..60>]}]}";
  const std::string moves =
      filled_in(dice, "<'score': 0|'score': 0|'velocity': [<-2..2>, <-2..2>]|" + path +
                          "|'sine': {'amplitude': <5..40>, 'period': <20#120>, 'axis': '<x|y>'}>");
  const bool shaped = is_shaped(seed);
  const auto if_shaped = [shaped](const std::string& keys) { return shaped ? keys : ""; };
  const auto ball = [&](const char* name) {
    return fmt::format("'{}': {{'category': 'ball', 'edge': 'ignore', 'size': [10, 10],", name) +
           "<30%'hitboxes': [{'box': [10, 10]}],> <20%" + path +
           ",> <20%'anchor': 'field',>"
           "<20%'sine': {'amplitude': <-30..30>, 'period': <10#90>, 'axis': '<across|x|y>'},>"
           "<20%'homing': {'turn': <1..20>, 'target': '<steel|block>'},>"
           "<20%'speed_up': {'by': <0..1>, 'limit': <5..40>},> <20%'loop_guard': {'bounces': "
           "<1#6>},>"
           "'velocity': <[<-9..9>, <-9..9>]|[<-1..1>, <-1..1>]|[<-90..90>, <-90..90>]>},";
  };
  const std::string solid = "'edge': 'ignore', 'enter': {'tick': 0}, " + moves;

  const std::string wall =
      shaped ? "<'box': [20, 160]|'box': [160, 20], 'angle': 90|'polygon': [[-10, -80], [10, -80], "
               "[10, 80], [0, 70], [-10, 80]]|'capsule': [[0, -80], [0, 80]], 'radius': 10>"
             : "'box': [20, 160]";
  const std::string block = shaped ? any_hitbox(30) + "] <60%, 'spin': <<-3..3>|<-60..60>>>"
                                   : "{<'box': [<10..50>, <6..20>]|'radius': <4..14>>}]";

  // The inside is 10 px higher than nothing in the tightest room, which is the size of a ball.
  const double half = std::stod(filled_in(dice, "<5|5.25|6|20|60|60|60>"));
  std::string objects = fmt::format(
      "{{'id': 'left', 'type': 'side', 'at': [390, 500]}}, {{'id': 'right', 'type': 'side', 'at': "
      "[610, 500]}},"
      "{{'id': 'top', 'type': 'lid', 'at': [500, {}]}}, {{'id': 'bottom', 'type': 'lid', 'at': "
      "[500, {}]}},"
      "{{'id': 'a', 'type': 'a', 'at': [<410..440>, 500]}}, {{'id': 'b', 'type': 'b', 'at': "
      "[<560..590>, 500]}}",
      490 - half, 510 + half);
  if (half > 50) {
    objects +=
        "<70%, {'id': 'block', 'type': 'block', 'at': [<470..530>, <455..480>]}>"
        "<70%, {'id': 'bar', 'type': 'bar', 'at': [500, <520..550>]}>";
  }

  return level_from_blanks(
      dice,
      "{'format': 2, 'rules': 2, 'field': {'size': [1000, 1000] <70%, 'view': [700, 700], "
      "'scroll': "
      "{'direction': '<up|down|left|right>', 'speed': <0.25|0.3|1|1.7>}>}, 'types': {" +
          ball("a") + ball("b") +
          "'side': {'category': 'steel', 'invulnerable': true, 'hitboxes': [{" + wall + "}], " +
          solid +
          "},"
          "'lid': {'category': 'steel', 'invulnerable': true, 'hitboxes': [{'box': [240, 20]}] "
          "<20%, 'scatter': <5..60>>, " +
          solid +
          "},"
          "'block': {'category': 'block', 'health': <1|5|999>, 'hitboxes': [" +
          block + ", " + solid +
          "},"
          "'bar': {'category': 'bar', 'edge': 'ignore', 'enter': {'tick': 0}, 'hitboxes': [{'box': "
          "[50, 10]}], " +
          if_shaped("<50%'rotation': <-40..40>,> <20%'spin': <-9..9>,>") +
          "'control': {'speed': <1..8>, 'pointer_speed': 0} <60%, 'zones': [{'bounce': 'reverse'}, "
          "{'bounce': 'aim'}]>}},"
          "'collisions': [{'who': 'ball', 'hits': ['steel', 'block'], 'effect': '<break|bounce>' "
          "<20%, 'take': 'first'>},"
          "{'who': 'ball', 'hits': ['bar' <30%, 'ball'>], 'effect': 'bounce' <20%, 'take': "
          "'first'>}], 'objects': [" +
          objects + "]}");
}

std::string leaves_room(std::uint64_t seed) {
  Match match(closed_room(seed), seed);
  while (match.world.tick < 300) {
    match.stepper.step(match.stage, match.world, restless_input(seed, match.world.tick));
    const Rect inside{{match["left"].at.x + 14.9, match["top"].at.y + 14.9},
                      {match["right"].at.x - 14.9, match["bottom"].at.y - 14.9}};
    for (const char* ball : {"a", "b"}) {
      if (match.has(ball) && !inside.contains(match[ball].at))
        return told_of(match, match[ball], "is in a wall");
    }
  }
  return match.world.fault;
}

/// The same keys, from right to left.
Value mirrored_keys(std::string_view key, const Value& value, double width) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> keys) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
  };
  const std::optional<Vec2> pair = value.pair();
  if (key == "at") return Vec2{width - pair->x, pair->y};
  if (is_one_of({"velocity", "offset", "focus_offset", "to", "via", "step"}) && pair)
    return Vec2{-pair->x, pair->y};
  if (is_one_of({"angle", "spin", "curve", "rotation"})) return -value.number();
  if (is_one_of({"capsule", "polygon"})) {
    std::vector<Value> points;
    for (const Value& point : value.items()) {
      points.push_back(mirrored_keys("offset", point, width));
    }
    return Value::list(std::move(points));
  }
  if (key == "clip_for") return value.renamed("left", "right");
  if (key == "sine" && value["axis"].text() != "y")
    return value.with("amplitude", -value["amplitude"].number());
  if (key == "edge" && value.is_record()) {
    return value.with("left", value["right"].is_null() ? "remove" : value["right"])
        .with("right", value["left"].is_null() ? "remove" : value["left"]);
  }
  if (key == "direction" && value.text() == "left") return "right";
  if (is_one_of({"direction", "facing"}) && value.text() == "right") return "left";

  if (value.is_list()) {
    std::vector<Value> items;
    for (const Value& item : value.items()) {
      items.push_back(mirrored_keys("", item, width));
    }
    if (key == "zones") std::reverse(items.begin(), items.end());
    return Value::list(std::move(items));
  }
  Value result = value;
  for (const Member& member : value.members()) {
    result = result.with(member.key, mirrored_keys(member.key, member.value, width));
  }
  return result;
}

Level nudged(const Level& level, std::uint64_t seed, double most) {
  Dice dice(seed);
  std::vector<Object> objects(level.objects.begin(), level.objects.end());
  for (Object& object : objects) {
    object.at += Vec2{dice.between(-most, most), dice.between(-most, most)};
  }
  return {level.root, ObjectList(objects)};
}

/// With each speed a rounding higher or lower. That parts balls which leave one spot together.
Value with_nudged_speeds(const Value& value, Dice& dice) {
  Value result = value;
  for (std::size_t i = 0; i < value.items().size(); ++i) {
    result = result.with_item(i, with_nudged_speeds(value.item(i), dice));
  }
  for (const Member& member : value.members()) {
    const double factor = dice.between(1 - 2e-5, 1 + 2e-5);
    Value changed = with_nudged_speeds(member.value, dice);
    if (member.key == "speed") changed = changed.number() * factor;
    if (member.key == "velocity") changed = changed.pair().value() * factor;
    result = result.with(member.key, changed);
  }
  return result;
}

/// Random draws and patterns have no mirror image. Nor has a tie, such as which bullet of a fan
/// hits first, and places in steps of a quarter would make many more of those.
Level mirrorable_level(std::uint64_t seed) {
  const auto is_lopsided = [](std::string_view key, const Value& value) {
    return key == "jitter" || key == "speed_jitter" || key == "scatter" || key == "loop_guard" ||
           (key == "spread" && value.is_number()) || value.has("pattern");
  };
  return nudged(newest_random_level(seed, is_lopsided), seed, 0.25);
}

/// The first object of one game that another has no counterpart of, within a distance.
std::optional<Body> first_unmatched(const Match& match, const Match& other, bool mirrors,
                                    double within) {
  const double width = match.stage.settings.field.size.x;
  const std::vector<Body> theirs = bodies(other.stage, other.world);
  for (const Body& body : bodies(match.stage, match.world)) {
    const Vec2 at{mirrors ? width - body.at.x : body.at.x, body.at.y};
    const auto matches = [&](const Body& each) {
      return each.kind == body.kind && each.health == body.health && is_near(each.at, at, within);
    };
    if (std::none_of(theirs.begin(), theirs.end(), matches)) return body;
  }
  return std::nullopt;
}

/// A level, and whether it is played with the controls the other way round.
struct Side {
  Level level;
  bool is_image = false;
};

struct Parting {
  int tick = 0;
  std::string how;  ///< Empty if they stayed together.
};

/// Plays a game beside its image, or beside one that starts a rounding apart.
Parting parting_of(const Side& first, const Side& second, std::uint64_t seed, int ticks) {
  Match game(first.level, seed);
  Match twin(second.level, seed);
  const auto step = [seed](Match& match, bool is_image) {
    Input input = restless_input(seed, match.world.tick);
    if (is_image) {
      input.x = static_cast<std::int8_t>(-input.x);
      input.pointer_x = static_cast<int>(match.stage.view.x) - input.pointer_x;
    }
    match.stepper.step(match.stage, match.world, input);
  };

  const bool mirrors = first.is_image != second.is_image;
  while (!game.world.over() && game.world.tick < ticks && game.world.object_count() < crowd / 2) {
    step(game, first.is_image);
    step(twin, second.is_image);
    const int tick = game.world.tick;
    if (const auto body = first_unmatched(game, twin, mirrors, mirrors ? 0.5 : 0.02))
      return {tick, told_of(game, *body, "has no mirror image")};
    if (game.world.score != twin.world.score)
      return {tick, fmt::format("scores differ on tick {}", tick)};
  }
  return {};
}

std::string plays_unmirrored(std::uint64_t seed) {
  const Side game{mirrorable_level(seed)};
  const double width = settings_of(game.level).field.size.x;
  const Side image{to_level(mirrored_keys("", to_value(game.level), width), "image").value(), true};
  const Parting parting = parting_of(game, image, seed, 90);

  // Mirrored positions round differently, and bounces can blow that up. So the two are held to each
  // other only for as long as each stays with games that start a rounding apart from it.
  for (std::uint64_t i = 1; i <= 80 && !parting.how.empty(); ++i) {
    Dice dice(i);
    const Side& own = i % 2 == 0 ? game : image;
    Side neighbour{nudged(own.level, i, 2e-4), own.is_image};
    neighbour.level.root = with_nudged_speeds(neighbour.level.root, dice);
    if (!parting_of(own, neighbour, seed, parting.tick).how.empty()) return {};
  }
  return parting.how;
}

}  // namespace

TEST_CASE("nothing goes faster than its own keys allow") {
  check_seeds(usual_seeds, goes_too_fast);
}

TEST_CASE("no ball leaves a closed room, however the room moves", "[.rooms]") {
  check_seeds(5 * usual_seeds, leaves_room);
}

TEST_CASE("a mirrored level plays mirrored") {
  check_seeds(usual_seeds, plays_unmirrored);
}

TEST_CASE("speeds stay bounded in many more levels", "[.wide]") {
  check_seeds(wide_seeds, goes_too_fast);
}

TEST_CASE("no ball leaves many more rooms", "[.wide]") {
  check_seeds(5 * wide_seeds, leaves_room);
}

TEST_CASE("many more levels play mirrored", "[.wide]") {
  check_seeds(wide_seeds, plays_unmirrored);
}

}  // namespace kasuri::testing
