#include "editor/lab/playtest.hpp"

#include <algorithm>
#include <utility>

#include "editor/lab/roles.hpp"

namespace kasuri {
namespace {

/// An edit can move a contact by this many ticks, and it is still the same encounter.
constexpr int encounter_slack = 20;

/// A lost ball passed the bar within twice this many ticks.
constexpr int fall_ticks = 30;

/// Of Stepper::work(), for one frame of scrubbing.
constexpr std::uint64_t scrub_effort = 48'000'000;

bool plays_alike(const Stage& a, const Stage& b) {
  const auto same_file = [](const auto& ours, const auto& theirs) {
    return ours.first == theirs.first && ours.second.bytes == theirs.second.bytes;
  };
  return &a == &b || (a.level == b.level && std::ranges::equal(a.assets, b.assets, same_file));
}

}  // namespace

Playtest::Playtest(Recording recording, Mixer* mixer)
    : stage_(recording.log().stage),
      recording_(std::move(recording)),
      game_(stage_, recording_.log().start, mixer),
      still_(stage_, recording_.log().start) {
  game_.input_source = [this](const Stage& stage, const World& world) {
    return next_input(stage, world);
  };
  game_.on_tick = [this](const World& world, Input input, const Events& events) {
    on_tick(world, input, events);
  };
  still_.paused = true;
  if (recording_.first_tick() > 0) go_to(recording_.first_tick());
}

std::optional<Input> Playtest::next_input(const Stage& stage, const World& world) {
  if (world.tick < recording_.last_tick()) return recording_.log().inputs.at(world.tick + 1);
  if (bot_) return bot_->play(stage, world);
  return std::nullopt;
}

void Playtest::on_tick(const World& world, Input input, const Events& events) {
  if (world.tick > recording_.last_tick()) {
    recording_.add(world, input, events);
    original_.reset();
    retuning_.reset();
    ++revision_;
  } else {
    for (const Tuning& tuning : recording_.log().tunings_after(world.tick)) {
      game_.set_stage(tuning.stage);
    }
    if (live()) pause();
  }

  const bool died = std::ranges::count(events.list, EventKind::life_lost, &Event::kind) > 0;
  if (died && pauses_on_death) pause();
}

void Playtest::advance(double seconds) {
  if (std::optional<Rerun> rerun = rerun_.take()) take_in(std::move(*rerun));
  if (scrub_) scrub_on();

  game_.advance(seconds);
  if (game_.world().over()) pause();
  if (!rerunning()) phantoms_.follow(recording_, !paused());
}

void Playtest::resume() {
  if (rerunning()) {
    after_rerun_ = [this] { resume(); };
    return;
  }

  stop_examining();
  if (live()) catch_up_with_edits();
  game_.paused = game_.world().over();
}

void Playtest::step() {
  pause();
  if (rerunning()) {
    after_rerun_ = [this] { step(); };
    return;
  }

  const std::optional<Pairing> pair = pair_;
  stop_examining();
  if (live()) catch_up_with_edits();
  game_.step();
  if (pair) examine(*pair, tick() + 1);
}

void Playtest::step_back() {
  const std::optional<Pairing> pair = pair_;
  seek(tick() - 1);
  if (pair) examine(*pair, tick() + 1);
}

void Playtest::go_to(int tick) {
  const int at = std::clamp(tick, recording_.first_tick(), recording_.last_tick());
  const RunLog& log = recording_.log();
  game_.set_run(log.stage_at(at), recording_.world_at(at), log.inputs);
}

void Playtest::seek(int tick) {
  pause();
  stop_examining();
  go_to(tick);
}

void Playtest::scrub(int tick) {
  if (tick >= recording_.last_tick()) return seek(tick);

  std::optional<Scrub> under_way = std::move(scrub_);
  pause();
  stop_examining();
  scrub_ =
      Scrub{under_way ? std::move(under_way->playhead) : recording_.playhead_before(tick), tick};
  scrub_on();
}

void Playtest::scrub_on() {
  Playhead& playhead = scrub_->playhead;
  const bool there = playhead.seek(scrub_->tick, scrub_effort);
  const RunLog& log = playhead.log();
  game_.set_run(log.stage_at(playhead.world().tick), playhead.world(), log.inputs);
  if (there) scrub_.reset();
}

void Playtest::jump_to_mark(int direction, MarkFilter filter) {
  // Between two ticks, the one just played is behind and the next is ahead.
  const double here = marked_tick_ ? *marked_tick_ : tick() + 0.5;
  const Mark* found = nullptr;
  for (const Mark& mark : recording_.marks()) {
    if (!filter[static_cast<std::size_t>(mark.kind)] || (mark.tick - here) * direction <= 0)
      continue;

    const bool nearer = found == nullptr || (mark.tick - found->tick) * direction < 0;
    if (nearer || (mark.tick == found->tick && mark.kind < found->kind)) found = &mark;
  }
  if (found != nullptr) examine(*found);
}

void Playtest::restart(std::optional<std::uint64_t> seed) {
  cancel_rerun();
  RunLog log = recording_.log().on(stage_);
  log.start.seed = seed.value_or(log.start.seed);
  phantoms_.cancel();
  recording_ = Recording(log, first_world(log).finish(), default_keyframe_budget);
  game_.restart(log.start);
  go_to(0);
  take_over(std::string(bot_name_));
}

void Playtest::take_over(const std::string& bot) {
  if (rerunning()) {
    after_rerun_ = [this, bot] { take_over(bot); };
    return;
  }

  // From the end of a game there is nothing to play, so go back to where it could still be saved.
  if (game_.world().over()) go_to(tick() - what_if_ticks);
  phantoms_.cancel();
  recording_.truncate(tick());
  recording_.set_budget(default_keyframe_budget);
  original_.reset();
  retuning_.reset();
  ++revision_;

  bot_name_ = bot;
  bot_ = make_bot(bot, recording_.log().start.seed);
  const std::string player = bot_ ? "bot:" + bot : "";
  const bool alone = tick() == recording_.first_tick() || recording_.log().player == player;
  recording_.set_player(alone ? player : "mixed");
  game_.controls.release_all();
  resume();
}

void Playtest::catch_up_with_edits() {
  if (plays_alike(*stage_, *recording_.log().stage_at(tick())) || game_.world().over()) return;

  recording_.tune(stage_);
  game_.set_stage(stage_);
  ++revision_;
}

bool Playtest::outdated() const {
  const RunLog& log = recording_.log();
  return !log.tunings.empty() || !plays_alike(*stage_, *log.stage);
}

void Playtest::edit(SharedStage stage, bool dragging) {
  stage_ = std::move(stage);
  if (!paused() && live()) {
    catch_up_with_edits();
    return;
  }

  pause();
  rerun_.cancel();
  after_rerun_ = nullptr;
  const bool unchanged = plays_alike(*stage_, *recording_.log().stage_at(recording_.last_tick()));
  if (dragging || !unchanged) preview_edit();
  if (dragging) return;

  if (unchanged) {
    drop_preview();
  } else {
    begin_rerun();
  }
}

void Playtest::drop_preview() {
  const std::optional<Pairing> pair = pair_;
  stop_examining();
  if (pair) examine(*pair, tick() + 1);
}

void Playtest::preview_edit() {
  scrub_.reset();
  const RunLog& log = recording_.log();
  const World& world = game_.world();
  show_still(stage_, carry_over(game_.stage(), *stage_, posed_ ? *posed_ : world));

  std::vector<Key> watched;
  if (pair_) watched = {pair_->a, pair_->b};

  // A what-if looks no further than the re-run will, or the two could disagree.
  const Recording& played = original_ ? *original_ : recording_;
  const int left = played.last().over() ? played.last_tick() + coda_ticks - tick() : what_if_ticks;
  ghosts_ = what_if(log, world, stage_, watched, std::min(left, what_if_ticks));
  if (!pair_) return;

  const World earlier = recording_.world_at(tick() - encounter_slack);
  World edited = carry_over(*log.stage_at(earlier.tick), *stage_, earlier);
  if (auto now =
          explain_encounter(log.on(stage_), std::move(edited), *pair_, 2 * encounter_slack)) {
    show_explanation(*stage_, std::move(*now));
  }
}

void Playtest::begin_rerun() {
  pause();

  // The run as played, the one on show and the new one share the budget.
  recording_.set_budget(default_keyframe_budget / 4);
  if (!original_) original_ = std::make_shared<const Recording>(recording_);

  rerun_.start(retune(original_, stage_));
}

Task<Playtest::Rerun> Playtest::retune(std::shared_ptr<const Recording> original,
                                       SharedStage stage) {
  RunLog log = original->log().on(std::move(stage));
  if (original->last().over()) log.inputs.append({}, coda_ticks);

  Task<Recording> playing = rerun(std::move(log), default_keyframe_budget / 2);
  while (!playing.step()) {
    co_yield playing.progress();
  }

  Rerun again{playing.finish(), {}};
  again.retuning = compare_runs(*original, again.recording);
  co_return again;
}

void Playtest::cancel_rerun() {
  rerun_.cancel();
  after_rerun_ = nullptr;
  drop_preview();
}

void Playtest::finish_rerun() {
  if (std::optional<Rerun> rerun = rerun_.finish()) take_in(std::move(*rerun));
}

void Playtest::take_in(Rerun rerun) {
  phantoms_.cancel();
  recording_ = std::move(rerun.recording);
  retuning_.reset();
  if (recording_.last_tick() > recording_.first_tick()) retuning_ = std::move(rerun.retuning);
  ++revision_;

  const std::optional<Pairing> pair = pair_;
  const int here = tick();
  seek(here);
  if (pair) examine_nearest(*pair, here, encounter_slack);
  if (after_rerun_) std::exchange(after_rerun_, nullptr)();
}

void Playtest::examine(const Pairing& pair, int tick) {
  const int last = recording_.last_tick();
  seek(std::min(tick, recording_.last().over() ? last : last + 1) - 1);

  std::optional<Explanation> explanation = explain(recording_.log(), game_.world(), pair);
  if (!explanation) return;

  show_explanation(game_.stage(), std::move(*explanation));
  pair_ = pair;
  posed_ = posed_at(recording_.log(), game_.world(), explanation_->chief());
  show_still(game_.shared_stage(), *posed_);
}

void Playtest::show_explanation(const Stage& stage, Explanation explanation) {
  add_pictures(explanation.findings.front(), stage, checker_);
  explanation_ = std::move(explanation);
}

void Playtest::examine(const Mark& mark) {
  if (mark.trigger != no_index) {
    seek(mark.tick);
    blamed_trigger = mark.trigger;
  } else if (mark.other != 0) {
    examine({mark.who, mark.other, mark.row}, mark.tick);
  } else {
    examine_fall(mark);
  }
  marked_tick_ = mark.tick;
}

/// What fell off the field met nothing, so this shows how it missed the bar.
void Playtest::examine_fall(const Mark& mark) {
  seek(mark.tick - 1);
  const Stage& stage = game_.stage();
  const CategoryMask bars = stage.bounces_off(stage.kinds[mark.who_kind].hitbox_categories);
  for (const Body& pilot : controlled_bodies(stage, game_.world())) {
    if ((stage.kinds[pilot.kind].hitbox_categories & bars) != 0) {
      examine_nearest({mark.who, pilot.key, std::nullopt}, mark.tick - fall_ticks, fall_ticks);
      return;
    }
  }
}

void Playtest::examine_nearest(const Pairing& pair, int around, int within) {
  World from = recording_.world_at(around - within);
  const int ticks = std::min(around + within, recording_.last_tick() + 1) - from.tick;
  const std::optional<Explanation> nearest =
      explain_encounter(recording_.log(), std::move(from), pair, ticks);
  if (nearest) examine(pair, nearest->tick);
}

void Playtest::stop_examining() {
  scrub_.reset();
  pair_.reset();
  marked_tick_.reset();
  explanation_.reset();
  posed_.reset();
  ghosts_.reset();
  shows_still_ = false;
}

void Playtest::show_still(const SharedStage& stage, World world) {
  still_.set_run(stage, std::move(world), {});
  shows_still_ = true;
}

}  // namespace kasuri
