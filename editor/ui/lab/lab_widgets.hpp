#pragma once

#include <string>
#include <string_view>

#include "editor/lab/marks.hpp"
#include "editor/lab/trial.hpp"
#include "editor/ui/kit/widgets.hpp"

// The colours and small widgets that the lab's panels share.

namespace kasuri::ui {

namespace color {
constexpr ImU32 what_if = IM_COL32(255, 200, 87, 255);
constexpr ImU32 as_played = IM_COL32(176, 186, 206, 255);
}  // namespace color

Color unpacked(ImU32 color);
ImU32 color_of(MarkKind kind);
ImU32 color_of(Outcome outcome);

/// A mark's sign. Each kind has a shape of its own, as well as a colour.
void draw_mark_sign(ImDrawList& list, ImVec2 center, MarkKind kind, float radius, ImU32 color);

void draw_arrow(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color);
void draw_dashes(ImDrawList& list, ImVec2 from, ImVec2 to, ImU32 color);

/// Small text, with the part of it that `pivot` names at `at`: (0, 0) is its top left.
void draw_caption(ImDrawList& list, ImVec2 at, ImVec2 pivot, std::string_view text,
                  ImU32 color = color::dim);

/// A word on a tinted plate, as high as a button.
void chip(std::string_view text, ImU32 color);

/// A dim name, with the cursor left in the column of values beside it.
void field_name(std::string_view name, std::string_view help = {});

/// A name and a value, which wraps.
void fact(std::string_view name, std::string_view value, ImU32 color = color::text);

/// Takes what a number field of the inspector takes, and keeps it within a range.
bool number_box(std::string_view name, double& value, double min, double max, bool whole,
                float width = -1);

/// The width of each of so many widgets that share the rest of the line.
float shared_width(int count);

/// A progress bar with a button beside it. Returns whether that was pressed.
bool progress_with_cancel(double fraction, std::string_view text);

std::string percent_text(double share);

}  // namespace kasuri::ui
