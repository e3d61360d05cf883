#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>

#include "runtime/media/atlas_page.hpp"

namespace kasuri {

/// A texture to draw into, such as for ImGui::Image. Its first row is the picture's top, so the
/// default texture coordinates show it upright. Its alpha is premultiplied.
class RenderTexture {
 public:
  RenderTexture() = default;
  ~RenderTexture();
  RenderTexture(RenderTexture&& other) noexcept;
  RenderTexture& operator=(RenderTexture&& other) noexcept;

  /// GL's name for it; 0 until it is first drawn into. It stays the same after that.
  std::uint32_t id() const { return texture_; }
  Vec2 size() const { return size_; }

  Image read() const;

 private:
  friend class Renderer;

  std::uint32_t texture_ = 0;
  std::uint32_t framebuffer_ = 0;
  Vec2 size_;
};

/// Draws lists with instanced quads. It, and every RenderTexture, needs an open AppWindow.
class Renderer {
 public:
  /// A page with a side longer than the GPU allows, or than `longest_side`, is drawn from a copy
  /// that has been shrunk along that side.
  explicit Renderer(int longest_side = std::numeric_limits<int>::max());
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// To the window.
  void draw(const DrawList& list, std::span<const AtlasPage> pages, Color clear = {0, 0, 0, 255});

  /// Into a texture, which takes the list's size. The window is the target again afterwards.
  void draw(const DrawList& list, std::span<const AtlasPage> pages, RenderTexture& target,
            Color clear = {0, 0, 0, 255});

  /// How many the last list took.
  int draw_calls() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kasuri
