#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/exchange/art/animation.hpp"

// Frames that are told apart by the numbers in their names, as files or within a sheet.

namespace kasuri::sprites {

/// A name such as "walk_07.png", around its last number.
struct NumberedName {
  std::string before;  ///< The whole name, if it has no number.
  std::optional<double> number;
  std::string after;

  bool is_of_run(const NumberedName& other) const {
    return number && other.number && before == other.before && after == other.after;
  }

  /// By run, and then with 2 before 10.
  friend bool operator<(const NumberedName& a, const NumberedName& b);
};

/// A number counts only if no letter follows it, but for an extension's.
NumberedName numbered_name(std::string_view name);

/// What a run is called: "walk" for "walk_07.png" and for "walk/0007.png". It may be empty.
std::string title_of_run(const NumberedName& name);

/// A tag for each run among the names of frames, in the order of its numbers. None if no two names
/// are of one run.
std::vector<Tag> tags_of_runs(const std::vector<std::string>& names);

}  // namespace kasuri::sprites
