#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/player/player.hpp"

namespace kasuri {

/// What the player's command line asks for.
struct PlayerArguments {
  enum class Task { play, verify, help, version };

  Task task = Task::play;
  std::vector<std::string> files;
  PlayerOptions options;
};

/// Fails with what is wrong with the usage.
tl::expected<PlayerArguments, std::string> parse_player_arguments(
    const std::vector<std::string>& args);

std::string_view player_usage();

}  // namespace kasuri
