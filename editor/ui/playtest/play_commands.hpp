#pragma once

#include "editor/ui/commands/command.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// The commands that start, stop and rewind a playtest.
std::vector<Command> play_commands(PlayHost& host);

}  // namespace kasuri
