#pragma once

#include "editor/ui/host/host.hpp"

namespace kasuri::testing {

/// A machine with no window, whose clock moves only when it is told to.
class BareHost : public Host {
 public:
  double time = 1;
  std::string copied;

  bool has_window() const override { return false; }
  double now() const override { return time; }
  ImTextureID render(std::string_view, const DrawList&, const Pictures&, Color) override {
    return this;  // Any texture but none.
  }
  void drop_texture(std::string_view) override {}
  int draw_calls() const override { return 0; }
  void upload_fonts() override {}
  std::string clipboard() override { return copied; }
  void set_clipboard(const std::string& text) override { copied = text; }
};

}  // namespace kasuri::testing
