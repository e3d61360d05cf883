#include <cstdlib>
#include <new>

#include "runtime/replay/replay_file.hpp"
#include "shared/format/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  const auto unit = static_cast<std::size_t>(alignment);
  if (void* memory = std::aligned_alloc(unit, (size / unit + 1) * unit)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

namespace kasuri {

TEST_CASE("few ticks of a sample allocate") {
  for (const std::string& path : testing::sample_levels()) {
    const Replay replay =
        load_replay(testing::source_path("levels/replays/" + stem_of(path) + replay_extension))
            .value();
    const Stage stage = compile(replay.level, replay.patterns).value();
    World world = start(stage, replay.start);
    Stepper stepper;

    // Only a tick that has more of something than any before it needs memory.
    int allocating_ticks = 0;
    while (!world.over()) {
      const Input input = replay.inputs.at(world.tick + 1);
      const std::size_t before = allocations;
      stepper.step(stage, world, input);
      allocating_ticks += allocations == before ? 0 : 1;
    }
    INFO(path << ": " << allocating_ticks << " of " << world.tick);
    CHECK(allocating_ticks * 15 < world.tick);
  }
}

TEST_CASE("once a fight has settled, no tick allocates") {
  const Replay replay = load_replay(testing::source_path("levels/replays/lotus.kreplay")).value();
  const Place types = Place() / "types";
  const Level level = with_changes(replay.level, {{types / "lotus" / "invulnerable", true},
                                                  {types / "ship" / "invulnerable", true}});
  const Stage stage = compile(level, replay.patterns).value();
  World world = start(stage);
  Stepper stepper;

  std::size_t settled = 0;
  while (world.tick < 3000) {
    if (world.tick == 2400) settled = allocations;
    stepper.step(stage, world, {.fire = true});
  }
  const std::size_t since = allocations - settled;
  CHECK(since == 0);
}

}  // namespace kasuri
