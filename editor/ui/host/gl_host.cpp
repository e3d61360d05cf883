#include "editor/ui/host/gl_host.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <cstdint>

#include "runtime/platform/window.hpp"

namespace kasuri {
namespace {

/// ImGui names a texture by a pointer, and GL by a number.
ImTextureID texture_id(std::uint32_t name) {
  return reinterpret_cast<ImTextureID>(std::uintptr_t{name});  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

double GlHost::now() const {
  return AppWindow::now();
}

ImTextureID GlHost::render(std::string_view name, const DrawList& list, const Pictures& pictures,
                           Color clear) {
  RenderTexture& texture = textures_[std::string(name)];
  renderer_->draw(list, pictures.pages(), texture, clear);
  return texture_id(texture.id());
}

void GlHost::upload_fonts() {
  // The backend makes its shaders and buffers in the first NewFrame(), and needs no other.
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void GlHost::start_afresh() {
  textures_.clear();
  renderer_.reset();
  renderer_ = std::make_unique<Renderer>();
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  upload_fonts();
}

}  // namespace kasuri
