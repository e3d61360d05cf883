#pragma once

#include <string>

#include "runtime/replay/replay.hpp"

namespace kasuri {

Result<Replay> parse_replay(std::string bytes, const std::string& file);
Result<Replay> load_replay(const std::string& path);
std::string write_replay(const Replay& replay);

/// Saves a replay, noting the way from it to its level's folder.
Result<void> save_replay(Replay replay, const std::string& path, const std::string& level_folder);

/// Its patterns, with those of its pictures and sounds that can still be found.
Assets assets_of(const Replay& replay, const std::string& path);

}  // namespace kasuri
