#pragma once

#include <string>
#include <vector>

#include "shared/format/output.hpp"

// A project as a whole: a folder of levels, with their pack and all that they use.

namespace kasuri {

/// The files in a folder and below it, with paths that start from it. Hidden ones are left out.
Result<std::vector<OutputFile>> read_folder(const std::string& folder);

/// An archive that unpacks into one folder, of this name.
Result<std::string> zip_of_folder(const std::string& folder, const std::string& name);

/// A path in `folder` at which there is nothing yet: `name`, or that with a number.
std::string free_path(const std::string& folder, const std::string& name);

/// Unpacks an archive into a new folder within `folder`, and gives that.
Result<std::string> unpack_project(const std::string& archive, const std::string& folder);

/// Gives a folder within `folder` that holds what `project` does: an earlier copy that has not been
/// changed, or else a new one.
Result<std::string> copy_project(const std::string& project, const std::string& folder);

/// What shows a project, in the order to open it: its pack after the pack's first level, or else
/// its first few levels. They may be up to two folders down. Nothing for a folder of other things.
std::vector<std::string> files_to_open(const std::string& folder);

}  // namespace kasuri
