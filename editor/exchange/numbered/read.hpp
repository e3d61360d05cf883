#pragma once

#include <string>
#include <vector>

#include "editor/exchange/art/animation.hpp"

namespace kasuri::sprites {

/// The files beside this one whose names differ from its own only in their number, in order. It is
/// among them if it exists. None if its name has no number.
std::vector<std::string> run_of_files(const std::string& path);

/// The pictures in a folder, and in the folders directly within it, in order.
std::vector<std::string> pictures_in(const std::string& folder);

/// Sorts paths so that 2 comes before 10.
void sort_by_number(std::vector<std::string>& paths);

/// A frame from each file. Where they are of several runs, each run has a tag, named by its path
/// from `folder`. `path` is for messages.
Result<Animation> read_frames(const std::vector<std::string>& files, const std::string& folder,
                              const std::string& path);

}  // namespace kasuri::sprites
