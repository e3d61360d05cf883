#include "editor/ui/workbench/film_strip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/number_text.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/workbench/picture_picker.hpp"

namespace kasuri::workbench {
namespace {

using ui::px;

float cell_side() {
  return px(66);
}

float cell_pitch() {
  return cell_side() + px(6);
}

/// A frame's picture, and under it the line of its key.
float cell_height() {
  return cell_side() + px(20);
}

void command_button(const Bench& bench, std::string_view id) {
  bench.editor.commands.draw_button(*bench.editor.commands.find(id));
  ImGui::SameLine(0, px(2));
}

/// A command as a quiet button with a short label. Returns whether it was pressed.
bool worded_button(const Bench& bench, std::string_view id, std::string_view label, bool has_room) {
  const CommandSet& commands = bench.editor.commands;
  const Command& command = *commands.find(id);
  const bool enabled = commands.is_enabled(command);
  const ui::Scope scope(id);
  const bool pressed =
      ui::button(has_room ? label : "", {.icon = command.icon,
                                         .look = ui::Look::quiet,
                                         .enabled = enabled,
                                         .on = enabled && command.checked && command.checked()});
  if (!has_room) ui::record(label);
  ui::tooltip(command.label, command.help, shortcut_text(command));
  return pressed;
}

}  // namespace

float FilmStrip::height() {
  return px(40) + cell_height() + px(12);
}

void FilmStrip::draw_buttons() {
  const CommandSet& commands = bench_.editor.commands;
  ImGui::SetCursorPos({px(8), px(6)});
  command_button(bench_, "workbench.previous_frame");
  if (ui::icon_button(bench_.playing() ? "Pause the clip" : "Play the clip",
                      bench_.playing() ? Icon::pause : Icon::play, bench_.playing(),
                      bench_.frame_count() > 1)) {
    commands.run("workbench.play");
  }
  ImGui::SameLine(0, px(2));
  command_button(bench_, "workbench.next_frame");

  ImGui::SameLine(0, px(10));
  const bool has_room = ImGui::GetWindowWidth() > px(560);
  if (worded_button(bench_, "workbench.key", "Key", has_room)) commands.run("workbench.key");
  ImGui::SameLine(0, px(2));
  if (worded_button(bench_, "workbench.copy_to_all", "Copy to\u2026", has_room)) {
    ImGui::OpenPopup("copy to");
  }
  if (forms::begin_dropdown("copy to")) {
    commands.draw_items({"workbench.copy_to_next", "workbench.copy_to_previous",
                         "workbench.copy_to_later", "workbench.copy_to_all"});
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, px(2));
  if (worded_button(bench_, "workbench.interpolate", "Interpolate", has_room)) {
    commands.run("workbench.interpolate");
  }

  const Clip* clip = bench_.clip();
  const std::string place =
      clip == nullptr
          ? ""
          : fmt::format("Frame {} of {}  \u00b7  {}", bench_.frame().frame + 1,
                        bench_.frame_count(), seconds_text(static_cast<double>(clip->ticks)));
  const ImVec2 last = ImGui::GetItemRectMax();
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - px(12);
  const float left = std::max(right - ui::text_size(place).x, last.x + px(8));
  ui::draw_text_in(*ImGui::GetWindowDrawList(), {left, ImGui::GetItemRectMin().y},
                   {right + 1, last.y}, place, ui::color::dim);
}

/// A line where the selected hitbox is there, and a full mark where it changes. The keys of other
/// hitboxes are hollow.
void FilmStrip::draw_key_mark(int frame, ImVec2 min) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 middle{min.x + px(9), min.y + cell_side() + px(10)};
  const FrameId id{bench_.frame().clip, frame};
  const Value here = hitboxes_shown(bench_.clipped(), id);
  const Value before = hitboxes_shown(bench_.clipped(), {id.clip, frame - 1});

  const Value current = bench_.spot().hitboxes();
  const std::size_t index = bench_.tools.selected.value_or(current.items().size());
  const auto selected_in = [&](const Value& hitboxes) {
    const std::optional<std::size_t> same = counterpart(current, index, hitboxes);
    return same ? hitboxes.item(*same) : Value();
  };
  const bool any = !bench_.tools.selected;
  const ImU32 color =
      any ? ui::color::dim : ui::packed(bench_.stroke_of(to_hitbox(current.item(index))).color);
  const auto has_it = [&](const Value& hitboxes) {
    return any ? !hitboxes.items().empty() : !selected_in(hitboxes).is_null();
  };

  const auto line = [&](float from, float to) {
    list.AddRectFilled({from, middle.y - px(1)}, {to, middle.y + px(1)}, ui::faded(color, 0.45F));
  };
  if (frame > 0 && has_it(before)) line(min.x - px(6), middle.x);
  if (has_it(here))
    line(middle.x, min.x + cell_side() - (frame + 1 < bench_.frame_count() ? 0 : px(6)));
  if (!find_frame(bench_.parts(), id)->hitboxes) return;

  const bool own = any || here == before || selected_in(here) != selected_in(before);
  list.AddNgonFilled(middle, px(6), own ? color : ui::color::faint, 4);
  if (!own || !has_it(here)) list.AddNgonFilled(middle, px(4), ui::color::panel, 4);
}

void FilmStrip::draw_cell(int frame, ImVec2 min) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 max{min.x + cell_side(), min.y + cell_side()};
  const bool current = frame == bench_.frame().frame;
  const bool hovered = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(min, max);
  list.AddRect(min, max,
               current   ? ui::color::accent
               : hovered ? ui::color::faint
                         : ui::color::border,
               px(5), 0, current ? px(2) : 1);
  ui::record(fmt::format("Frame {}", frame + 1), min, max);
  if (bench_.clip() == nullptr) return;

  const auto badge = [&](const std::string& text, ImVec2 at, ImU32 color) {
    const ImVec2 size = ui::text_size(text, ui::Font::small);
    list.AddRectFilled({at.x - px(2), at.y}, {at.x + size.x + px(2), at.y + size.y},
                       ui::faded(ui::color::field, 0.75F), px(3));
    ui::draw_text(list, at, text, color, ui::Font::small);
  };
  badge(std::to_string(frame + 1), {min.x + px(5), min.y + px(3)},
        current ? ui::color::accent : ui::color::dim);
  draw_key_mark(frame, min);

  const int ticks = find_frame(bench_.parts(), {bench_.frame().clip, frame})->ticks;
  const std::string length = fmt::format("{} {}", ticks, ticks == 1 ? "tick" : "ticks");
  const ImVec2 size = ui::text_size(length, ui::Font::small);
  const ImVec2 at{max.x - size.x - px(5), max.y + px(10) - std::round(size.y / 2)};
  list.AddRectFilled({at.x - px(3), at.y}, {at.x + size.x + px(3), at.y + size.y},
                     ui::color::panel);
  ui::draw_text(list, at, length, ui::color::faint, ui::Font::small);
}

void FilmStrip::follow_pointer(ImVec2 origin) {
  const float across = (ImGui::GetIO().MousePos.x - origin.x + px(3)) / cell_pitch();
  const int last = bench_.frame_count() - 1;
  const int under = static_cast<int>(std::clamp(across, 0.0F, static_cast<float>(last)));
  const bool on_keys = ImGui::GetIO().MouseClickedPos[0].y > origin.y + cell_side();

  // A drag along the line of keys scrubs, and the drag of a picture moves its frame.
  const bool asks_menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  if (ImGui::IsItemActivated() || asks_menu || (ImGui::IsItemActive() && on_keys)) {
    bench_.step(under - bench_.frame().frame);
  }
  if (asks_menu) ImGui::OpenPopup("frame menu");
  if (ImGui::IsItemActivated() && !on_keys) held_ = under;
  if (!held_) return;

  if (!ImGui::IsItemActive()) {
    const FrameId from{bench_.frame().clip, *std::exchange(held_, std::nullopt)};
    if (under == from.frame) return;

    bench_.apply("Move frame", with_frame_moved(bench_.record(), from, under));
    bench_.go_to({from.clip, under});
  } else if (under != *held_) {
    const float x = origin.x + cell_pitch() * static_cast<float>(under + (under > *held_ ? 1 : 0));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {x - px(5), origin.y}, {x - px(1), origin.y + cell_side()}, ui::color::accent, px(2));
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  }
}

void FilmStrip::draw_frames() {
  const int count = bench_.frame_count();
  const float left = cell_pitch() * static_cast<float>(bench_.frame().frame);
  const float room = ImGui::GetWindowWidth();
  if (std::exchange(revealed_, bench_.frame()) != bench_.frame()) {
    const float least = left + cell_pitch() + px(16) - room;
    ImGui::SetScrollX(std::min(std::max(ImGui::GetScrollX(), least), left));
  }
  if (ImGui::IsWindowHovered() && ImGui::GetIO().MouseWheel != 0) {
    ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseWheel * cell_pitch());
  }

  // All the pictures that are in view make one texture.
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const int first =
      std::clamp(static_cast<int>(ImGui::GetScrollX() / cell_pitch()) - 1, 0, count - 1);
  const int end = std::min(first + static_cast<int>(room / cell_pitch()) + 3, count);
  const auto corner = [&](int frame) {
    return ImVec2{origin.x + cell_pitch() * static_cast<float>(frame), origin.y};
  };
  const Rect shown = bench_.content_bounds(first, end);
  DrawList film;
  film.begin({cell_pitch() * static_cast<float>(end - first), cell_side()}, {}, ui::scale());
  for (int frame = first; frame < end; ++frame) {
    const Vec2 min{cell_pitch() * static_cast<float>(frame - first), 0};
    const Rect cell{min, min + Vec2{cell_side(), cell_side()}};
    const Pose pose = bench_.pose_at(frame);
    const FrameId id{bench_.frame().clip, frame};

    film.lens = {};
    fill_box(film, cell, {16, 18, 23, 255}, px(5));
    film.lens = lens_to_fit(shown, cell.grown(-px(4)));
    draw_object(film, bench_.editor.pictures, bench_.document().assets(), bench_.parts(), pose);
    for (const Hitbox& hitbox : hitboxes_on(bench_.parts(), id).hitboxes) {
      stroke_shape(film, posed(bench_.parts(), hitbox, {}), {bench_.stroke_of(hitbox).color, 1});
    }
  }
  ImGui::GetWindowDrawList()->AddImage(bench_.editor.thumbnails.render("film strip", film),
                                       corner(first),
                                       ui::to_im(ui::from_im(corner(first)) + film.size));
  for (int frame = first; frame < end; ++frame) {
    draw_cell(frame, corner(frame));
  }

  ImGui::InvisibleButton("frames", {cell_pitch() * static_cast<float>(count), cell_height()});
  if (bench_.clip() != nullptr) follow_pointer(origin);
  if (ui::begin_popup("frame menu")) {
    bench_.editor.commands.draw_items({"workbench.key", "", "workbench.duplicate_frame",
                                       "workbench.frame_earlier", "workbench.frame_later",
                                       "workbench.delete_frame", "", "workbench.even_lengths",
                                       "workbench.reverse"});
    ImGui::EndPopup();
  }

  ImGui::SameLine(0, 0);
  if (bench_.clip() == nullptr) {
    ui::draw_text_in(*ImGui::GetWindowDrawList(), {corner(1).x + px(8), origin.y},
                     {origin.x + room - px(24), origin.y + cell_side()},
                     bench_.parts().clips.empty()
                         ? "With a clip, each frame can have its own picture and hitboxes."
                         : "These hitboxes hold in every clip, until a frame has a key.",
                     ui::color::faint);
    return;
  }

  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (cell_side() - ImGui::GetFontSize()) / 2});
  if (ui::button("", {.icon = Icon::add, .look = ui::Look::quiet, .width = px(32)})) {
    ImGui::OpenPopup("add frames");
  }
  ImGui::PopStyleVar();
  ui::record("Add frames");
  ui::tooltip("Add frames", "They go after the frame that shows.");
  if (const auto pictures = pick_pictures(bench_, "add frames", true)) {
    const FrameId at = bench_.frame();
    bench_.apply("Add frames", with_frames_after(bench_.record(), at, *pictures));
    bench_.go_to({at.clip, at.frame + static_cast<int>(pictures->size())});
  }
}

void FilmStrip::draw() {
  draw_buttons();
  ImGui::SetCursorPos({0, px(38)});
  if (ui::begin_child("frames", {0, 0}, {px(10), px(2)},
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
    draw_frames();
  }
  ImGui::EndChild();
}

}  // namespace kasuri::workbench
