#pragma once

#include <string>
#include <vector>

// Which button is which, on each model of pad: lines in SDL's format, as GLFW reads them. Of two
// lines for one model, the later counts.

namespace kasuri {

/// `gamecontrollerdb.txt` in each folder, then the file that SDL_GAMECONTROLLERCONFIG_FILE names,
/// then SDL_GAMECONTROLLERCONFIG itself.
std::string user_pad_table(const std::vector<std::string>& folders);

/// The table inside the system's SDL 2, which is the one that Linux distributions keep current.
/// Empty where there is none. It opens the input devices, so it takes a moment.
std::string system_pad_table();

/// A table's line for a model, which is a GUID. Failing that, the line for another firmware of the
/// same product, as SDL allows and GLFW does not. Empty if there is neither.
std::string pad_table_line(const std::string& table, const std::string& model);

}  // namespace kasuri
