#pragma once

#include "editor/ui/command.hpp"
#include "editor/ui/lab/play_host.hpp"

namespace kasuri {

/// The commands that start, stop and rewind a playtest.
std::vector<Command> play_commands(PlayHost& host);

}  // namespace kasuri
