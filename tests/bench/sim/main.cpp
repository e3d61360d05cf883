#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ctime>
#include <filesystem>

#include "peers.hpp"
#include "runtime/sim/step.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"
#include "shared/geometry/hash.hpp"

// Usage: sim_bench KASURI LOTUS [contacts] [cliffs] [replay] [files]

namespace kasuri::bench {

namespace {

constexpr int rounds = 7;

double cpu_microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e6 + static_cast<double>(now.tv_nsec) / 1e3;
}

Runner kasuri_step(const Level& level, Vectors vectors = Vectors::fastest) {
  const auto stage = std::make_shared<Stage>(compile(level).value());
  const auto stepper = std::make_shared<Stepper>(vectors);
  return [stage, stepper, world = start(*stage)]() mutable {
    const std::uint64_t before = world.contacts;
    stepper->step(*stage, world);
    return world.contacts - before;
  };
}

struct Timing {
  double microseconds = 1e99;  ///< For a tick, in the best round.
  std::uint64_t contacts = 0;  ///< In all rounds.
};

/// Runs each in turn, round after round, so that all meet the same machine.
std::vector<Timing> race(std::vector<Runner> runners, int ticks) {
  std::vector<Timing> timings(runners.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < runners.size(); ++i) {
      const double began = cpu_microseconds();
      for (int tick = 0; tick < ticks; ++tick) {
        timings[i].contacts += runners[i]();
      }
      timings[i].microseconds =
          std::min(timings[i].microseconds, (cpu_microseconds() - began) / ticks);
    }
  }
  return timings;
}

bool finds_the_same_pairs(const Scene& scene, const Level& level, bool swept) {
  const Stage stage = compile(level).value();
  World world = start(stage);
  Stepper stepper;
  std::uint64_t digest = 0;
  for (const Event& event : stepper.step(stage, world).list) {
    digest += scramble(event.who ^ event.other);
  }
  return digest == first_tick_digest(scene, swept);
}

/// Prints one row, and gives whether all found the same contacts.
bool compare_on(const Scene& scene) {
  const Level overlap = level_of(scene, "overlap");
  const Level swept = level_of(scene, "swept");
  const auto times = race({chipmunk_hash(scene), kasuri_step(overlap), kasuri_step(swept),
                           kasuri_step(overlap, Vectors::portable), moving_alone(scene)},
                          scene.ticks);

  // The slow peers get short rounds, and the plain loop none where it would take minutes.
  const bool is_huge = scene.field.x > 1920;
  const int few = std::max(1, scene.ticks / (scene.ticks > 1000 ? 1 : 40));
  std::vector<Runner> slow{kasuri_step(overlap), box2d_tree(scene)};
  if (!is_huge) slow.push_back(all_pairs(scene));
  const auto others = race(slow, few);

  const bool same =
      times[0].contacts == times[1].contacts && times[1].contacts == times[3].contacts &&
      others[0].contacts == others[1].contacts && others[0].contacts == others.back().contacts &&
      finds_the_same_pairs(scene, overlap, false) && finds_the_same_pairs(scene, swept, true);
  const double peer = times[0].microseconds;
  fmt::print(
      "{:<22} {:>8} {:>9.1f} {:>9.1f} {:>5.1f}x {:>9.1f} {:>5.1f}x {:>9.1f} {:>9.1f} {:>9} "
      "{:>7.1f}  {}\n",
      scene.name, times[1].contacts / static_cast<std::uint64_t>(rounds * scene.ticks), peer,
      times[1].microseconds, peer / times[1].microseconds, times[2].microseconds,
      peer / times[2].microseconds, times[3].microseconds, others[1].microseconds,
      is_huge ? "-" : fmt::format("{:.1f}", others[2].microseconds), times[4].microseconds,
      same ? "same" : "DIFFERENT");
  std::fflush(stdout);
  return same;
}

bool compare_on_all(const std::vector<Scene>& scenes) {
  fmt::print("\n{:<22} {:>8} {:>9} {:>16} {:>16} {:>9} {:>9} {:>9} {:>7}  contacts\n",
             "CPU us a tick", "contacts", "Chipmunk", "overlap", "swept", "portable", "Box2D",
             "all pairs", "moving");
  return std::count_if(scenes.begin(), scenes.end(), compare_on) == std::ssize(scenes);
}

void time_balls() {
  for (const int scale : {1, 10}) {
    const int ticks = 50 / scale;
    const Timing timing = race({kasuri_step(balls_among_blocks(scale))}, ticks).front();
    fmt::print("{} balls among {} blocks: {:.0f} us a tick, with {} bounces\n", 1000 * scale,
               10'000 * scale, timing.microseconds,
               timing.contacts / static_cast<std::uint64_t>(rounds * ticks));
  }
}

/// The sample boss, made denser and proof against the ship, which is proof against it.
void time_replay(const std::string& path) {
  Level level = load_level(path).value().level;
  const Place boss = Place() / "types" / "lotus";
  level = with_changes(level, {{boss / "invulnerable", true},
                               {boss / "weapons" / 0 / "count", 59},
                               {boss / "weapons" / 1 / "count", 40},
                               {Place() / "types" / "ship" / "invulnerable", true}});
  const Stage stage = compile(level, load_assets(level, folder_of(path))).value();

  constexpr int ticks = 3600;
  std::size_t objects = 0;
  Stepper stepper;
  const Runner minute = [&] {
    World world = start(stage);
    for (objects = 0; world.tick < ticks; objects += world.object_count()) {
      stepper.step(stage, world,
                   {.x = static_cast<std::int8_t>(world.tick % 80 < 40 ? 60 : -60), .fire = true});
    }
    return world.contacts;
  };
  const double microseconds = race({minute}, 1).front().microseconds;
  fmt::print(
      "\nA minute of the boss, with {} live objects on average: {:.1f} ms, {:.0f} times real "
      "time\n",
      objects / ticks, microseconds / 1e3, 60e6 / microseconds);
}

struct Cost {
  double seconds = 1e99;
  double mebibytes = 0;
};

/// The CPU time and peak memory of a program, at its best of three.
Cost cost_of(std::vector<std::string> command, const std::function<void()>& prepare) {
  std::vector<char*> arguments(command.size() + 1);
  std::transform(command.begin(), command.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });

  Cost best;
  for (int round = 0; round < 3; ++round) {
    // In a child, whose memory the program does not then inherit.
    if (fork() == 0) {
      prepare();
      _exit(0);
    }
    wait(nullptr);

    const pid_t child = fork();
    if (child == 0) {
      execvp(arguments[0], arguments.data());
      _exit(127);
    }
    int status = 0;
    rusage used{};
    if (wait4(child, &status, 0, &used) < 0 || status != 0)
      throw std::runtime_error(command[0] + " failed");

    const double seconds = static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                           static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    best = {std::min(best.seconds, seconds), static_cast<double>(used.ru_maxrss) / 1024};
  }
  return best;
}

void time_files(const std::string& kasuri) {
  std::string folder = (std::filesystem::temp_directory_path() / "kasuri-bench-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) throw std::runtime_error("cannot make " + folder);
  setenv("QT_QPA_PLATFORM", "offscreen", 1);
  for (const char* variable : {"XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
    setenv(variable, folder.c_str(), 1);
  }

  const std::string in = folder + "/in.json";
  const Cost tiled = cost_of({"tiled", "--export-map", "json", in, folder + "/out.json"},
                             [&] { save_file(in, large_map_text()); });
  const Cost ours = cost_of({kasuri, "fmt", in}, [&] { save_file(in, large_level_text(1)); });
  const Cost tenfold = cost_of({kasuri, "fmt", in}, [&] { save_file(in, large_level_text(10)); });
  std::filesystem::remove_all(folder);

  fmt::print("\nLoad, check and save 100,000 objects\n");
  fmt::print("  Tiled:  {:.3f} s, {:.0f} MiB\n", tiled.seconds, tiled.mebibytes);
  fmt::print("  Kasuri: {:.3f} s, {:.0f} MiB: 1/{:.1f} of the time, 1/{:.1f} of the memory\n",
             ours.seconds, ours.mebibytes, tiled.seconds / ours.seconds,
             tiled.mebibytes / ours.mebibytes);
  fmt::print("  Kasuri, ten times as many: {:.3f} s, {:.0f} MiB\n", tenfold.seconds,
             tenfold.mebibytes);
}

int run_benchmarks(const std::vector<std::string>& words) {
  const auto wanted = [&](const char* part) {
    return words.size() == 2 || std::count(words.begin() + 2, words.end(), part) > 0;
  };

  // First, while this process is small: a child's peak memory starts from its parent's.
  if (wanted("files")) time_files(words[0]);
  if (wanted("replay")) time_replay(words[1]);

  bool same = true;
  if (wanted("contacts"))
    same &= compare_on_all({danmaku(1), crowd(1), crowd(10), hundred_objects()});
  if (wanted("cliffs")) {
    same &= compare_on_all({danmaku(10), mixed_radii(), huge_boss(), one_spot()});
    time_balls();
  }
  return same ? 0 : 1;
}

}  // namespace

}  // namespace kasuri::bench

int main(int argc, char** argv) {
  return argc < 3 ? 2 : kasuri::bench::run_benchmarks({argv + 1, argv + argc});
}
