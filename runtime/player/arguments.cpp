#include "runtime/player/arguments.hpp"

#include <fmt/core.h>

#include <charconv>

#include "shared/text/text.hpp"

namespace kasuri {
namespace {

using Task = PlayerArguments::Task;

std::optional<std::uint64_t> whole_argument(const std::string& text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Each of these two gives what is wrong, or nothing.
std::string set_valued_option(PlayerOptions& options, const std::string& name,
                              const std::string& value) {
  if (name == "--record") {
    options.record = value;
    return value.empty() ? "--record needs a file name" : "";
  }

  const std::optional<std::uint64_t> number = whole_argument(value);
  const std::uint64_t least = name == "--level" ? 1 : 0;
  if (!number || *number < least) {
    return fmt::format("{} needs a whole number from {}, not {}", name, least, in_quotes(value));
  }

  if (name == "--seed") options.seed = number;
  if (name == "--level") options.first_level = static_cast<std::size_t>(*number - 1);
  return "";
}

std::string set_flag(PlayerArguments& arguments, const std::string& name) {
  if (name == "--verify") {
    arguments.task = Task::verify;
  } else if (name == "--help" || name == "-h") {
    arguments.task = Task::help;
  } else if (name == "--version") {
    arguments.task = Task::version;
  } else if (name == "--watch") {
    arguments.options.watch = true;
  } else if (name == "--overlays") {
    arguments.options.overlays = true;
  } else if (name == "--mute") {
    arguments.options.muted = true;
  } else {
    return "unknown option " + in_quotes(name) +
           suggestion(name, {"--verify", "--help", "--version", "--watch", "--overlays", "--mute",
                             "--record", "--seed", "--level"});
  }
  return "";
}

}  // namespace

tl::expected<PlayerArguments, std::string> parse_player_arguments(
    const std::vector<std::string>& args) {
  PlayerArguments arguments;
  bool only_files = false;

  for (std::size_t i = 0; i < args.size(); ++i) {
    const std::string& arg = args[i];
    const std::string name = arg.substr(0, arg.find('='));
    std::string trouble;

    if (only_files || !arg.starts_with('-')) {
      arguments.files.push_back(arg);
    } else if (arg == "--") {
      only_files = true;
    } else if (name != "--record" && name != "--seed" && name != "--level") {
      trouble = set_flag(arguments, arg);
    } else if (name != arg) {
      trouble = set_valued_option(arguments.options, name, arg.substr(name.size() + 1));
    } else {
      trouble = set_valued_option(arguments.options, name, ++i < args.size() ? args[i] : "");
    }
    if (!trouble.empty()) return tl::make_unexpected(trouble);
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
