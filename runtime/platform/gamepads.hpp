#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "runtime/platform/pad_reading.hpp"

namespace kasuri {

/// The gamepads that are plugged in. They can be read while an AppWindow is open.
class Gamepads {
 public:
  /// A desktop looks in these folders for tables of pads: see user_pad_table().
  explicit Gamepads(std::vector<std::string> table_folders)
      : table_folders_(std::move(table_folders)) {}

  /// Call it once a frame.
  Gamepad read() { return merger_.merge(read_each()); }

 private:
  std::vector<PadReading> read_each();

  std::vector<std::string> table_folders_;
  std::set<std::string> models_looked_up_;
  PadMerger merger_;
};

}  // namespace kasuri
