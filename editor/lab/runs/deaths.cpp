#include "editor/lab/runs/deaths.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "editor/lab/recording.hpp"
#include "editor/lab/roles.hpp"
#include "editor/lab/runs/play_hash.hpp"
#include "editor/system/all_cores.hpp"
#include "runtime/replay/playhead.hpp"
#include "runtime/sim/probe.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

constexpr std::size_t study_keyframe_budget = std::size_t{16} << 20U;

/// Of Stepper::work(), between two pauses of a seek.
constexpr std::uint64_t study_seek_effort = 1'000'000;

/// A fall is followed for so long at most, back to the bar and on to its end.
constexpr int longest_fall_ticks = 10 * ticks_per_second;
constexpr int fall_search_step = 10;

Vec2 way_out_of(Rect view, Vec2 at) {
  if (at.y > view.max.y || at.y < view.min.y) return {0, at.y > view.max.y ? 1.0 : -1.0};
  if (at.x > view.max.x || at.x < view.min.x) return {at.x > view.max.x ? 1.0 : -1.0, 0};
  return {};
}

/// Whether a ball that is about to be lost has come level with what the player controls.
bool is_past_saving(const Stage& stage, const World& world, const Death& death) {
  const std::optional<Body> ball = find_body(stage, world, death.mark.who);
  return ball && std::ranges::any_of(controlled_bodies(stage, world), [&](const Body& bar) {
           const Vec2 reach = stage.kinds[ball->kind].reach + stage.kinds[bar.kind].reach;
           return dot(ball->at - bar.at, death.fall) > -std::abs(dot(reach, death.fall)) &&
                  dot(ball->motion, death.fall) > 0;
         });
}

Death death_at(const Mark& mark, const Stage& stage, const World& world) {
  const bool may_fall = mark.other == 0 && stage.kinds[mark.who_kind].is_ball;
  return {mark, world.clock(), describe(stage, mark),
          may_fall ? way_out_of(view_of(stage, world), mark.at) : Vec2{}};
}

Task<StudiedRun> study_run(std::shared_ptr<const PlayerRun> run, std::size_t bytes) {
  const RunLog& log = run->log;
  const Stage& stage = *log.stage;
  StudiedRun study{run};
  Playhead past(log, study_keyframe_budget);
  World world = past.world();
  Stepper stepper;
  std::vector<Mark> marks;

  while (world.tick < log.last_tick() && !world.over()) {
    marks.clear();
    const Events& events = play_logged_tick(log, stepper, world);
    add_marks(marks, stage, world.tick, events);
    past.offer(world);

    const int last_death = study.deaths.empty() ? 0 : study.deaths.back().mark.tick;
    for (const Mark& mark : marks) {
      if (mark.kind != MarkKind::death) continue;
      Death death = death_at(mark, stage, world);

      // A ball is lost where it passes the bar, which can be long before it leaves the view.
      int decided = mark.tick;
      const int earliest = std::max(last_death, mark.tick - longest_fall_ticks);
      for (bool is_lost = death.fall != Vec2{}; is_lost && decided > earliest;) {
        decided = std::max(decided - fall_search_step, earliest);
        do {
          co_yield {};
        } while (!past.seek(decided, study_seek_effort));
        is_lost = is_past_saving(stage, past.world(), death);
      }

      death.judged_from = std::max(decided - death_lead_ticks, last_death);
      while (!past.seek(death.judged_from, study_seek_effort)) {
        co_yield {};
      }
      if (past.world().bytes() <= bytes) {
        bytes -= past.world().bytes();
        death.before = std::make_shared<const World>(past.world());
      }
      study.deaths.push_back(std::move(death));
    }
    co_yield {};
  }

  study.plays_as_recorded = ending_of(world) == run->ending;
  if (!study.plays_as_recorded) study.deaths.clear();
  co_return study;
}

/// As carry_over(), which moves an object along with its place in the level. Here the player and
/// the balls stay put: a ship that starts further left would not have been further left by now.
World carried_in_place(const Stage& from, const Stage& to, const World& before) {
  World world = carry_over(from, to, before);
  std::map<Key, Vec2> places;
  for (const auto& group : {controlled_bodies(from, before), ball_bodies(from, before)}) {
    for (const Body& body : group) {
      places.emplace(body.key, body.in_view);
    }
  }

  CategoryMask categories = 0;
  for (const Kind& kind : to.kinds) {
    if (kind.parts.control || kind.is_ball) categories |= category_bit(kind.category);
  }
  move_bodies(to, world, categories, [&](const Body& body) {
    const auto place = places.find(body.key);
    return place == places.end() ? body.in_view : place->second;
  });
  return world;
}

/// An edit may only put a death off. So a ball is followed for as long as it still falls.
bool is_undecided(const Stage& stage, const World& world, const Death& death) {
  if (world.over()) return false;
  if (world.tick < death.mark.tick + coda_ticks) return true;
  if (death.fall == Vec2{} || world.tick >= death.mark.tick + longest_fall_ticks) return false;

  const std::optional<Body> ball = find_body(stage, world, death.mark.who);
  return ball && dot(ball->motion, death.fall) > 0;
}

Task<DeathVerdict> judge_death(const RunLog& log, const Death& death, const World& before,
                               const Stage& edited) {
  World world = carried_in_place(*log.stage, edited, before);
  const Mark& was = death.mark;

  // What was spawned in play goes with its type, be that only renamed.
  const auto is_gone = [&](Key key) { return has_body(before, key) && !has_body(world, key); };
  if (is_gone(was.who) || (is_gone(was.other) && log.stage->find_placement(was.other) == nullptr &&
                           log.stage->find_descendant(was.other) == nullptr)) {
    co_return DeathVerdict::unknown;
  }

  Stepper stepper;
  std::vector<Mark> marks;
  while (is_undecided(edited, world, death)) {
    const Events& events = stepper.step(edited, world, log.inputs.at(world.tick + 1));
    add_marks(marks, edited, world.tick, events);
    if (const Mark* now = first_death(marks)) {
      const bool is_alike = now->who == was.who && now->other == was.other;
      co_return is_alike ? DeathVerdict::dies : DeathVerdict::dies_otherwise;
    }
    marks.clear();
    co_yield {};
  }
  if (!world.fault.empty()) co_return DeathVerdict::unknown;
  co_return world.outcome == Outcome::lost ? DeathVerdict::dies_otherwise : DeathVerdict::spared;
}

Task<std::vector<DeathVerdict>> judge_run(const StudiedRun& study, const Stage& edited,
                                          std::uint64_t edited_hash) {
  const RunLog& log = study.run->log;
  std::vector<DeathVerdict> verdicts(study.deaths.size(), DeathVerdict::dies);
  if (study.run->level->hash == edited_hash) co_return verdicts;

  std::optional<Playhead> past;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const Death& death = study.deaths[i];
    if (!death.before && !past) past.emplace(log, 0);
    while (!death.before && !past->seek(death.judged_from, study_seek_effort)) {
      co_yield {};
    }

    Task<DeathVerdict> judging =
        judge_death(log, death, death.before ? *death.before : past->world(), edited);
    while (!judging.step()) {
      co_yield {};
    }
    verdicts[i] = judging.finish();
  }
  co_return verdicts;
}

}  // namespace

Task<StudiedRuns> study_runs(PlayerRuns runs, std::size_t bytes_a_run) {
  StudiedRuns studies(runs.size());
  const auto make = [&](std::size_t index) { return study_run(runs[index], bytes_a_run); };
  const auto take = [&](std::size_t index, StudiedRun study) {
    studies[index] = std::make_shared<const StudiedRun>(std::move(study));
  };
  Task<bool> all = on_all_cores<StudiedRun>({runs.size(), make, take});
  while (!all.step()) {
    co_yield all.progress();
  }
  co_return studies;
}

Problem unfaithful_run(const PlayerRun& run) {
  return {.message = "the run " + in_quotes(run.id) +
                     " does not end as it was recorded, so its deaths are left out; the file has "
                     "been changed or damaged",
          .code = "differs",
          .file = run.file};
}

Task<DeathVerdicts> judge_deaths(StudiedRuns runs, SharedStage edited) {
  const std::uint64_t hash = play_hash(edited->level, edited->assets);
  DeathVerdicts verdicts(runs.size());
  const auto make = [&](std::size_t index) { return judge_run(*runs[index], *edited, hash); };
  const auto take = [&](std::size_t index, std::vector<DeathVerdict> of_run) {
    verdicts[index] = std::move(of_run);
  };
  Task<bool> all = on_all_cores<std::vector<DeathVerdict>>({runs.size(), make, take});
  while (!all.step()) {
    co_yield all.progress();
  }
  co_return verdicts;
}

const char* name_of(DeathVerdict verdict) {
  constexpr std::array names{"spared", "dies", "dies_otherwise", "unknown"};
  return names[static_cast<std::size_t>(verdict)];
}

void DeathCount::add(DeathVerdict verdict) {
  ++deaths;
  if (verdict == DeathVerdict::spared) ++spared;
  if (verdict == DeathVerdict::dies_otherwise) ++otherwise;
  if (verdict == DeathVerdict::unknown) ++unknown;
}

}  // namespace kasuri
