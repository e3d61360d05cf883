#include "runtime/platform/pad_table.hpp"

namespace kasuri {

// Windows keeps no table, and needs none for Xbox pads: GLFW reads them through XInput.
std::string system_pad_table() {
  return {};
}

}  // namespace kasuri
