#include "runtime/player/arguments.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <cstdint>
#include <functional>

#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using Task = PlayerArguments::Task;

/// CLI11's own numbers would let -1 wrap around, and read 010 as octal.
std::uint64_t whole_argument(std::string_view name, const std::string& text, std::uint64_t least) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number >= least) return number;
  throw CLI::ValidationError(
      fmt::format("{} needs a whole number from {}, not {}", name, least, in_quotes(text)));
}

void declare_options(CLI::App& app, PlayerArguments& arguments) {
  PlayerOptions& options = arguments.options;
  const auto add_task = [&](const char* names, Task task) {
    app.add_flag_callback(names, [&arguments, task] { arguments.task = task; })->trigger_on_parse();
  };
  const auto add_valued = [&](const char* name, const char* kind,
                              const std::function<void(const std::string&)>& take) {
    app.add_option_function(name, take)->type_name(kind)->trigger_on_parse();
  };

  app.set_help_flag();
  app.allow_extras()->allow_windows_style_options(false);
  app.option_defaults()->disable_flag_override();
  add_task("--verify", Task::verify);
  add_task("-h,--help", Task::help);
  add_task("--version", Task::version);
  app.add_flag_callback("--watch", [&options] { options.watch = true; });
  app.add_flag_callback("--overlays", [&options] { options.overlays = true; });
  app.add_flag_callback("--mute", [&options] { options.muted = true; });
  add_valued("--record", "FILE", [&options](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError("--record needs a file name");
    options.record = text;
  });
  add_valued("--seed", "N", [&options](const std::string& text) {
    options.seed = whole_argument("--seed", text, 0);
  });
  add_valued("--level", "N", [&options](const std::string& text) {
    options.first_level = static_cast<std::size_t>(whole_argument("--level", text, 1) - 1);
  });
}

}  // namespace

tl::expected<PlayerArguments, std::string> parse_player_arguments(
    const std::vector<std::string>& args) {
  PlayerArguments arguments;
  CLI::App app;
  declare_options(app, arguments);

  // After `--record=`, CLI11 would take the next argument, the level, as the file to write.
  for (auto arg = args.begin(); arg != args.end() && *arg != "--"; ++arg) {
    if (arg->starts_with("--") && arg->find('=') == arg->size() - 1) {
      return tl::make_unexpected(in_quotes(*arg) + " has nothing after its =");
    }
  }
  try {
    app.parse(std::vector<std::string>(args.rbegin(), args.rend()));
  } catch (const CLI::ParseError& error) {
    return tl::make_unexpected(error.what());
  }

  bool only_files = false;
  for (const std::string& arg : app.remaining()) {
    if (only_files || !arg.starts_with('-')) {
      arguments.files.push_back(arg);
    } else if (arg == "--") {
      only_files = true;
    } else {
      std::vector<std::string> names;
      for (const CLI::Option* option : app.get_options()) {
        names.push_back(option->get_name());
      }
      return tl::make_unexpected("unknown option " + in_quotes(arg) + suggestion(arg, names));
    }
  }

  if (arguments.task == Task::verify && arguments.files.empty()) {
    return tl::make_unexpected("--verify needs a replay");
  }
  if (arguments.task == Task::play && arguments.files.size() > 1) {
    return tl::make_unexpected(
        "give one level, pack or replay; a pack plays several levels in turn");
  }
  return arguments;
}

std::string_view player_usage() {
  return R"(Usage: kasuri-player [OPTIONS] [LEVEL or PACK or REPLAY]
       kasuri-player --verify REPLAY...

Plays a Kasuri game. With no file, plays the game that it was exported with, or the samples.

  --watch        Reload the level when it, or a file that it uses, changes
  --record FILE  Save the run as a replay; a pack's levels are numbered FILE-1, FILE-2...
  --seed N       Play with this seed, and not with a new one for each game
  --level N      Begin at this level of a pack
  --overlays     Begin with hitboxes shown
  --mute         Begin with the sound off
  --verify       Check that replays play as they were recorded, with no window
  --version      Print the version
  -h, --help     Print this

Enter starts, the arrow keys move, Space fires, Shift focuses and Esc pauses.
F1 shows hitboxes, F3 performance, F11 is fullscreen and M mutes.
)";
}

}  // namespace kasuri
