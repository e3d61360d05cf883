#pragma once

#include <string>
#include <vector>

#include "editor/exchange/export/export.hpp"
#include "tests/support/files.hpp"

namespace kasuri::testing {

/// A folder with `game/level.json`, its picture, and templates whose players are a line of text.
class ExportProject {
 public:
  ExportProject();

  /// A level of one red square, 20 px wide, in the middle of a field of 100 by 80.
  void write_level(const std::string& path, const std::string& name,
                   const std::string& image = "art/red.png") const;

  ExportRequest request(ExportTarget target, const std::string& output) const;

  /// Every file below one of its folders, sorted.
  std::vector<std::string> files_in(const std::string& name) const;

  TempFolder folder;
};

std::string red_png();

}  // namespace kasuri::testing
