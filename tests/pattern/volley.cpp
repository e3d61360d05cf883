#include "volley.hpp"

#include <deque>
#include <stdexcept>

#include "shared/format/level_file.hpp"
#include "shared/geometry/angle.hpp"
#include "shared/level/limits.hpp"
#include "shared/pattern/pattern.hpp"
#include "shared/pattern/pattern_run.hpp"

namespace kasuri::testing {

double Range::aim_from(Vec2 at) const {
  return target ? angle_of(*target - at) : 180;
}

Vec2 moved_by(Vec2 at, Vec2 velocity) {
  return {static_cast<float>(at.x) + static_cast<float>(velocity.x),
          static_cast<float>(at.y) + static_cast<float>(velocity.y)};
}

std::vector<Fired> shots_of(const std::string& text, const Range& range) {
  const auto pattern = parse_pattern(text, "test.xml");
  if (!pattern) throw std::runtime_error(describe(pattern.error()));

  struct Runner {
    Vec2 at;
    PatternRun run;
  };
  std::deque<Runner> runners{{range.owner, {}}};
  start_pattern(runners.front().run, **pattern);

  std::vector<Fired> fired;
  PatternShots shots;
  for (int tick = 1; tick <= range.ticks && fired.size() < range.enough; ++tick) {
    std::size_t steps = limits::pattern_steps_per_tick;
    for (std::size_t i = 0, count = runners.size(); i < count; ++i) {
      Runner& runner = runners[i];
      if (!runner.run.running()) continue;

      // An aim that was said not to be needed is given wrongly, so that any use of it shows.
      const double aim = runner.run.needs_aim() ? range.aim_from(runner.at) : 12345;
      shots.clear();
      play_pattern(runner.run, **pattern, {aim, range.rank, i}, steps, shots);
      for (const PatternShot& shot : shots.list) {
        fired.push_back({tick, wrap_degrees(shot.direction), shot.speed});
        if (!shot.acts) continue;

        runners.push_back({runner.at, {}});
        start_shot(runners.back().run, **pattern, shots, shot);
      }
      runner.at = moved_by(runner.at, runner.run.motion.velocity());
    }
  }
  return fired;
}

Stage stage_around(const std::string& text, const Range& range, const Value& weapon) {
  Level level = parse_level(R"({
    "format": 1, "field": {"size": [480, 640]},
    "types": {"owner": {"category": "enemy", "edge": "ignore"},
              "bullet": {"category": "enemy_bullet", "edge": "ignore"},
              "ship": {"category": "ship", "control": {}}},
    "objects": []})",
                            "range.json")
                    .value()
                    .level;
  const Value keys =
      Value::record({{"bullet", "bullet"}, {"pattern", "test.xml"}, {"rank", range.rank}});
  level = with_value(level, Place() / "types" / "owner" / "weapons",
                     Value::list({overridden(keys, weapon)}));

  std::vector<Object> objects{{"owner", "owner", range.owner}};
  if (range.target) objects.push_back({"ship", "ship", *range.target});
  level.objects = ObjectList(std::move(objects));
  return compile(level, {{"test.xml", {FileKind::pattern, std::make_shared<std::string>(text)}}})
      .value();
}

std::vector<Fired> shots_in(const Stage& stage, const Range& range, Input input) {
  std::vector<Fired> fired;
  World world = start(stage);
  Stepper stepper;
  while (world.tick < range.ticks && fired.size() < range.enough && !world.over()) {
    const Events& events = stepper.step(stage, world, input);
    for (const Event& event : events.list) {
      if (event.kind != EventKind::fire) continue;
      fired.push_back({world.tick, events.detail(event)->angle, events.detail(event)->speed});
    }
  }
  return fired;
}

std::string bulletml(const std::string& commands, const std::string& others) {
  return "<bulletml><action label=\"top\">" + commands + "</action>" + others + "</bulletml>";
}

}  // namespace kasuri::testing
