#include "editor/lab/bot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

#include "editor/lab/bots/buttons.hpp"
#include "editor/lab/bots/catcher.hpp"
#include "editor/lab/bots/dodge.hpp"
#include "editor/lab/bots/gunnery.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {
namespace bots {
namespace {

Skill expert_skill() {
  return {.strides = {2, 2, 4, 4, 4, 6, 6, 8}, .strides_kept = 2};
}

Skill novice_skill() {
  return {.foresight = false,
          .reaction = 15,
          .blur = 8,
          .oversight = 0.2,
          .ball_error = 5.5,
          .nerve = 0.4,
          .keys_only = true,
          .strides = {10, 10}};
}

class Idler final : public Bot {
 public:
  Input play(const Stage& /*stage*/, const World& /*world*/) override { return {}; }
};

/// Every few ticks it settles where it would like to be, and then finds a safe way there.
class Planner final : public Bot {
 public:
  Planner(Skill skill, std::uint64_t seed)
      : skill_(std::move(skill)),
        seed_(seed),
        gunner_(mix(seed, 1)),
        catchers_{Catcher(mix(seed, 2)), Catcher(mix(seed, 3))},
        dice_(mix(seed, 4)) {}

  Input play(const Stage& stage, const World& world) override {
    const std::vector<Pilot> pilots = pilots_of(stage, world);
    if (pilots.empty()) return {};

    const bool same_pilots = std::ranges::equal(pilots, keys_, {}, &Pilot::key);
    if (moves_.empty() || !same_pilots) plan(stage, world, pilots);

    const std::optional<Vec2> dodge = moves_.front();
    moves_.pop_front();
    Vec2 move = dodge ? *dodge : move_towards(wish_, pilots, places_of(pilots), 1);
    if (skill_.keys_only) move = dodge ? with_keys(move, 0.5) : with_keys(move, 0.7);

    Input input;
    input.x = static_cast<std::int8_t>(std::lround(move.x * Input::full));
    input.y = static_cast<std::int8_t>(std::lround(move.y * Input::full));
    input.fire = !catchers_.front().holds_serve(world.tick);
    buttons_.press(input, stage, world, pilots, wish_.has_target, !dodge && !wish_.ball);
    return input;
  }

 private:
  static Vec2 with_keys(Vec2 move, double threshold) {
    const auto key = [&](double push) {
      return std::abs(push) < threshold ? 0 : std::copysign(1.0, push);
    };
    return {key(move.x), key(move.y)};
  }

  Wish wish_for(const Stage& stage, const World& world, const std::vector<Pilot>& pilots) {
    Wish wish;
    std::optional<std::size_t> bar;
    std::optional<std::size_t> ship;
    std::optional<Lane> lane;
    for (std::size_t index = 0; index < pilots.size(); ++index) {
      const std::optional<Lane> own = lane_of(stage, pilots[index]);
      if (own && !bar) {
        bar = index;
        lane = own;
      }
      if (!ship && (!own || pilots[index].kind->guns.count > 0)) ship = index;
    }

    if (ship) gunner_.choose(wish, stage, world, pilots[*ship], *ship);
    if (!bar) return wish;

    // A bar that moved to meet a ball would spoil its own forecast.
    if (ship == bar) wish.spots[1 - lane->axis].reset();
    Wish second = wish;
    catchers_.front().choose(wish, stage, world, pilots[*bar], *bar, *lane, skill_);

    // Of two bars, it minds the one that a ball comes to first.
    const std::size_t last = pilots.size() - 1;
    const std::optional<Lane> other = last != *bar ? lane_of(stage, pilots[last]) : std::nullopt;
    if (!other) return wish;

    catchers_.back().choose(second, stage, world, pilots[last], last, *other, skill_);
    return second.ball && (!wish.ball || second.ball->ticks < wish.ball->ticks) ? second : wish;
  }

  void plan(const Stage& stage, const World& world, const std::vector<Pilot>& pilots) {
    keys_.resize(pilots.size());
    std::ranges::transform(pilots, keys_.begin(), &Pilot::key);
    wish_ = wish_for(stage, world, pilots);

    const std::vector<std::vector<Threat>>& threats =
        lookout_.look(stage, world, pilots, skill_, seed_);
    const std::vector<Vec2> dodge = plan_dodge(wish_, pilots, threats, skill_);
    // With no foresight it rarely sees the hit that gets it, and so goes by how crowded it is.
    const bool in_trouble = is_hit_despite(dodge, pilots, threats, skill_) ||
                            (!skill_.foresight && !dodge.empty() && is_hemmed_in(pilots, threats));
    if (in_trouble && dice_.between(0, 1) < skill_.nerve) buttons_.panic();

    moves_.clear();
    for (std::size_t stride = 0; stride < skill_.strides_kept; ++stride) {
      const std::optional<Vec2> move = dodge.empty() ? std::nullopt : std::optional(dodge[stride]);
      moves_.insert(moves_.end(), static_cast<std::size_t>(skill_.strides[stride]), move);
    }
  }

  Skill skill_;
  std::uint64_t seed_;
  Gunner gunner_;
  std::array<Catcher, most_pilots> catchers_;
  Buttons buttons_;
  Dice dice_;
  Lookout lookout_;
  std::vector<Key> keys_;
  Wish wish_;

  /// One for each tick until the next plan; empty where it goes straight for its wish.
  std::deque<std::optional<Vec2>> moves_;
};

}  // namespace
}  // namespace bots

const std::vector<std::string>& bot_names() {
  static const std::vector<std::string> names{"idle", "novice", "expert"};
  return names;
}

std::unique_ptr<Bot> make_bot(std::string_view name, std::uint64_t seed) {
  if (name == "idle") return std::make_unique<bots::Idler>();
  if (name == "novice") return std::make_unique<bots::Planner>(bots::novice_skill(), seed);
  if (name == "expert") return std::make_unique<bots::Planner>(bots::expert_skill(), seed);
  return nullptr;
}

}  // namespace kasuri
