#pragma once

#include <string>
#include <vector>

#include "editor/system/task.hpp"
#include "runtime/stage/stage.hpp"
#include "shared/format/output.hpp"

namespace kasuri::godot {

/// A scene for each type, phase and variant, their pictures, and hitboxes.json, which lists them.
/// Paths are relative, so the folder works anywhere in a project of Godot 4. What it is given
/// must outlast the task.
Task<Result<std::vector<OutputFile>>> folder_files(const Stage& stage,
                                                   std::vector<Problem>& warnings);

/// Refuses to replace a file in `folder`, unless it is as an earlier export wrote it.
Result<void> check_folder(const std::string& folder, const std::vector<OutputFile>& files);

}  // namespace kasuri::godot
