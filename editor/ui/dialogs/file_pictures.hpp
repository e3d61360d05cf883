#pragma once

#include <imgui.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "editor/system/job.hpp"
#include "shared/format/assets.hpp"

namespace kasuri {

struct Editor;

/// Thumbnails of image files. They are read in the background, one at a time.
class FilePictures {
 public:
  static constexpr float side = 72;

  /// Null until it is ready, and for a file that is no picture. `index` is the file's place in its
  /// list: files that show together have textures of their own.
  ImTextureID of(Editor& editor, const std::string& path, std::size_t index);

  /// Call it on every frame on which they show, before of().
  void update(Editor& editor);

  void forget();

 private:
  struct Slot {
    std::string path;
    ImTextureID texture = nullptr;
  };

  std::array<Slot, 128> slots_;
  Job<std::optional<std::string>> job_;
  std::size_t reading_ = 0;
};

}  // namespace kasuri
