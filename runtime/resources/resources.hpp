#pragma once

#include <memory>
#include <string>
#include <vector>

// Where Kasuri's own files are, in a build tree or installed. No function here makes a folder.

namespace kasuri {

/// The running program's file.
std::string program_path();

/// PREFIX/share/kasuri for a program in PREFIX/bin. In a build tree, that is build/share/kasuri,
/// where `levels` is a link to the samples. On Windows it is `share`, beside the program.
std::string share_folder();

std::string samples_folder();    ///< `levels` in the share folder.
std::string templates_folder();  ///< `templates` in the share folder: the players for export.

/// The first pack among the samples; empty when there is none.
std::string sample_pack();

// The user's folders, each ending in `kasuri`: XDG's on Linux, and under APPDATA on Windows.
std::string config_folder();
std::string data_folder();
std::string state_folder();
std::string cache_folder();

enum class FontRole {
  text,            ///< Inter Regular
  strong,          ///< Inter SemiBold
  japanese,        ///< VL PGothic
  chinese_korean,  ///< WenQuanYi Micro Hei
  icons,           ///< Font Awesome 4
};

/// Looks in the share folder's `fonts`, then among the system's, and settles for a like font. Empty
/// when there is none.
std::string find_font(FontRole role);

/// The fonts that games are lettered in, for Pictures: `strong`, `japanese` and `chinese_korean`.
std::vector<std::shared_ptr<const std::string>> game_fonts();

}  // namespace kasuri
