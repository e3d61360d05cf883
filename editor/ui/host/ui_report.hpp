#pragma once

#include <string>

namespace kasuri {

class Shell;

/// Writes what the last frame showed, as JSON, for a program that drives the editor from outside:
/// its widgets and texts, the view, and how much input has been taken.
void write_ui_report(Shell& shell, const std::string& path);

}  // namespace kasuri
