#pragma once

#include <string>

#include "runtime/replay/replay.hpp"
#include "shared/format/files_read.hpp"
#include "shared/format/output.hpp"

namespace kasuri {

Result<Replay> parse_replay(std::string bytes, const std::string& file);
Result<Replay> load_replay(const std::string& path);
std::string write_replay(const Replay& replay);

/// What save_replay() writes, for saving several at once.
OutputFile replay_output(Replay replay, const std::string& path, const std::string& level_folder);

/// Saves a replay, noting the way from it to its level's folder. It spares the files that its level
/// names, besides those that were `read`.
Result<void> save_replay(Replay replay, const std::string& path, const std::string& level_folder,
                         FilesRead read = {});

/// Its patterns, with those of its pictures and sounds that can still be found.
Assets assets_of(const Replay& replay, const std::string& path);

}  // namespace kasuri
