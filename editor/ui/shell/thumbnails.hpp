#pragma once

#include <imgui.h>
#include <map>
#include <string>
#include <string_view>
#include "runtime/media/draw_list.hpp"
#include "shared/level/value.hpp"

namespace kasuri {

struct Editor;

/// Pictures as textures, for ImGui::Image or ImDrawList::AddImage.
class Thumbnails {
 public:
  explicit Thumbnails(Editor& editor) : editor_(editor) {}

  /// A square picture of a type, or of any record of type keys, on a clear ground. It lasts for
  /// this frame.
  ImTextureID of(const Value& record);

  /// Draws a list, at its own size, into a texture that is kept under `name`.
  ImTextureID render(std::string_view name, const DrawList& list, Color ground = {0, 0, 0, 0});

  /// For when the host has lost its textures.
  void forget() { known_.clear(); }

 private:
  Editor& editor_;
  std::map<std::string, ImTextureID> known_;
};

}  // namespace kasuri
