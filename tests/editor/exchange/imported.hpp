#pragma once

#include <string>
#include <string_view>

#include "editor/exchange/import/import.hpp"
#include "runtime/media/image.hpp"
#include "runtime/sim/body.hpp"
#include "runtime/sim/step.hpp"
#include "tests/support/files.hpp"

// These throw, with the problem's text, where something fails.

namespace kasuri::testing {

Import imported(const std::string& path);
Import imported_text(const std::string& text, const std::string& path = "test");

/// The error for a text, as the command line shows it; "accepted" if there is none.
std::string import_refusal(const std::string& text, const std::string& path = "test");

bool has_note(const Import& import, std::string_view words);

/// A level's files, from those of its import.
Assets assets_in(const Import& import, const Level& level);

/// Of a level as it loads once it is saved. Any error of the check throws.
Stage stage_of(const Import& import, std::size_t level = 0);

const Object& object_in(const Level& level, std::string_view id);
Parts parts_in(const Level& level, std::string_view id);

/// Every placed object's picture, on a clear ground.
Image picture_of(const Level& level, const Assets& assets);

/// Says so if it is not.
bool tiled_is_installed();

/// Runs `tiled` or `tmxrasterizer`, with no display and with its settings in `home`.
void run_tiled(const std::string& program, const std::vector<std::string>& arguments,
               const TempFolder& home);

/// The share of the pixels that either picture covers in which they clearly differ.
double share_that_differs(const Image& a, const Image& b);

}  // namespace kasuri::testing
