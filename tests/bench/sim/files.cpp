#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <functional>

#include "parts.hpp"
#include "shared/format/files.hpp"

namespace kasuri::bench {

namespace {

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

}  // namespace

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

}  // namespace kasuri::bench
