#pragma once

#include <map>
#include <memory>
#include <string>

#include "editor/ui/host/host.hpp"
#include "runtime/platform/renderer.hpp"

namespace kasuri {

/// What the hosts with a window have in common. It needs an open AppWindow.
class GlHost : public Host {
 public:
  bool has_window() const override { return true; }
  double now() const override;

  ImTextureID render(std::string_view name, const DrawList& list, const Pictures& pictures,
                     Color clear) override;
  void drop_texture(std::string_view name) override { textures_.erase(std::string(name)); }
  int draw_calls() const override { return renderer_->draw_calls(); }
  void upload_fonts() override;

  /// For a window that has a new GL context: every texture is gone.
  void start_afresh();

 private:
  std::unique_ptr<Renderer> renderer_ = std::make_unique<Renderer>();
  std::map<std::string, RenderTexture> textures_;
};

}  // namespace kasuri
