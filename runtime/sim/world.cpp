#include "runtime/sim/world.hpp"

#include <fmt/core.h>

#include <cstring>

#include "runtime/sim/state/state.hpp"
#include "shared/geometry/hash.hpp"

namespace kasuri {

namespace {

/// Two floats side by side. Both zeros hash alike.
std::uint64_t float_bits(float a, float b) {
  const float both[2] = {a + 0.0F, b + 0.0F};
  std::uint32_t bits[2];
  std::memcpy(bits, both, sizeof bits);
  return (std::uint64_t{bits[0]} << 32U) | bits[1];
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::won:
      return "won";
    case Outcome::lost:
      return "lost";
    case Outcome::playing:
      break;
  }
  return "playing";
}

SealedState::SealedState() : state_(std::make_unique<State>()) {}
SealedState::~SealedState() = default;
SealedState::SealedState(const SealedState& other) : state_(std::make_unique<State>(*other)) {}
SealedState::SealedState(SealedState&& other) noexcept = default;
SealedState& SealedState::operator=(SealedState&& other) noexcept = default;

SealedState& SealedState::operator=(const SealedState& other) {
  if (this == &other) return *this;

  if (!state_) state_ = std::make_unique<State>();
  *state_ = *other;
  return *this;
}

std::size_t World::object_count() const {
  std::size_t count = 0;
  for (const Pool& pool : state->pools) {
    count += pool.size();
  }
  return count;
}

FormulaInputs World::readings() const {
  return {.counters = {counters.data(), counters.size()},
          .score = static_cast<double>(score),
          .lives = static_cast<double>(lives),
          .tick = static_cast<double>(clock())};
}

std::size_t World::bytes() const {
  std::size_t total = sizeof(World) + sizeof(State) + state->blasts.size() * sizeof(Blast) +
                      (state->spent.size() + state->passing.size()) * sizeof(PairState);
  for (const Pool& pool : state->pools) {
    total += sizeof(Pool) + pool.size() * (4 * sizeof(float) + sizeof(Instance)) +
             pool.actors.size() * sizeof(Actor);
  }
  total += counters.size() * sizeof(double) + state->logic.triggers.size() * sizeof(TriggerState) +
           state->logic.delayed.size() * sizeof(Delayed) + state->skipped.size() * sizeof(Key);
  for (const FiringState& firing : state->firing) {
    total += sizeof(FiringState) + firing.run.bytes();
    for (const GunState& gun : firing.guns) {
      total += sizeof(GunState) + gun.run.bytes();
    }
  }
  return total;
}

std::optional<Slot> find_slot(const State& state, Key key) {
  for (std::uint32_t pool = 0; pool < state.pools.size(); ++pool) {
    const std::vector<Instance>& all = state.pools[pool].instances;
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      if (all[i].key == key) return Slot{pool, i};
    }
  }
  return std::nullopt;
}

Rect view_of(const Stage& stage, const World& world) {
  return {world.camera, world.camera + stage.view};
}

std::uint64_t hash_of(const World& world) {
  // A sum, so that the hash says nothing of how objects are stored.
  std::uint64_t objects = 0;
  for (const Pool& pool : world.state->pools) {
    for (std::uint32_t i = 0; i < pool.size(); ++i) {
      const std::uint64_t placed = mix(pool.instances[i].key, float_bits(pool.x[i], pool.y[i]));
      objects += mix(mix(placed, float_bits(pool.dx[i], pool.dy[i])),
                     float_bits(pool.instances[i].health, 0));
    }
  }

  std::uint64_t hash = mix(objects, static_cast<std::uint64_t>(world.tick));
  hash = mix(hash, static_cast<std::uint64_t>(world.score));
  hash = mix(hash, static_cast<std::uint64_t>(world.lives));
  for (const double counter : world.counters) {
    const double unsigned_zero = counter + 0.0;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &unsigned_zero, sizeof bits);
    hash = mix(hash, bits);
  }
  return mix(hash, static_cast<std::uint64_t>(world.outcome));
}

std::string hash_digits(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

}  // namespace kasuri
