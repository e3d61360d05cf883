#pragma once

#include "editor/ui/lab/size_sliders.hpp"
#include "editor/ui/playtest/play_host.hpp"

namespace kasuri {

/// Why two objects did or did not hit, with their hitboxes to retune.
void draw_why_page(PlayHost& host, SizeSliders& sliders);

/// The colour of a finding's headline.
ImU32 verdict_color(const Finding& finding);

}  // namespace kasuri
