#pragma once

#include "editor/ui/host/host.hpp"

struct GLFWwindow;

// What the editor's window does differently on Linux and on Windows.

namespace kasuri {

/// Call it once ImGui is there, and the paths on the command line have been opened.
void join_desktop(GLFWwindow* window);

/// As Host::browse().
bool browse_on_desktop(GLFWwindow* window, const FileRequest& request,
                       const Host::FileAnswer& answer);

}  // namespace kasuri
