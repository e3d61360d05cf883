#include "editor/ui/host/desktop.hpp"

namespace kasuri {

void join_desktop(GLFWwindow* /*window*/) {}

bool browse_on_desktop(GLFWwindow* /*window*/, const FileRequest& /*request*/,
                       const Host::FileAnswer& /*answer*/) {
  return false;
}

}  // namespace kasuri
