#include "editor/ui/palette/palette.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/document/object_edits.hpp"
#include "editor/ui/kit/panel_header.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"

namespace kasuri {
namespace {

using ui::px;

/// Returns whether its menu is asked for.
bool draw_tile(Editor& editor, Document& document, const Member& type, std::size_t index,
               ImVec2 size) {
  ui::push_text_id(type.key);
  const bool clicked = ImGui::InvisibleButton("tile", size);
  ImGui::PopID();
  ui::record(type.key);

  const bool picked = type.key == document.palette_type();
  const bool hovered = ImGui::IsItemHovered();
  const bool menu = ImGui::IsItemClicked(ImGuiMouseButton_Right);
  const bool twice = ImGui::IsItemClicked() && editor.input.pressed_twice();
  if (clicked || menu || twice) editor.toolbox.pick_type(document, type.key);
  if (twice) editor.commands.run("type.workbench");
  if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) editor.toolbox.carried = type.key;
  if (hovered) {
    const std::string sharing = sharing_words(editor, Place() / "types" / type.key);
    ui::tooltip(
        type.key,
        (sharing.empty() ? "" : sharing + "\n") +
            fmt::format("Category: {}\n{} placed\nDrag it onto the field, or click to place many\n"
                        "Double-click for its hitboxes and clips",
                        type.value["category"].text(), document.layout().count_of(type.key)),
        index < 9 ? std::to_string(index + 1) : "");
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  list.AddRectFilled(min, max,
                     picked    ? ui::color::selected
                     : hovered ? ui::color::control
                               : ui::color::raised,
                     px(6));
  if (picked) list.AddRect(min, max, ui::color::accent, px(6));

  const float side = size.y - px(26);
  const ImVec2 corner{std::round((min.x + max.x - side) / 2), min.y + px(5)};
  list.AddImage(editor.thumbnails.of(type.value), corner, {corner.x + side, corner.y + side});

  const float words = std::min(ui::text_size(type.key, ui::Font::small).x, size.x - px(6));
  const float left = (min.x + max.x - words) / 2;
  ui::draw_text_in(list, {left, max.y - px(20)}, {left + words, max.y - px(2)}, type.key,
                   picked || hovered ? ui::color::text : ui::color::dim, ui::Font::small);
  if (index < 9) {
    ui::draw_text(list, {min.x + px(5), min.y + px(3)}, std::to_string(index + 1),
                  picked ? ui::color::accent : ui::color::faint, ui::Font::small);
  }
  draw_sharing_mark(editor, Place() / "types" / type.key, {max.x - px(9), min.y + px(10)});
  return menu;
}

/// Brings a row into sight when the picked type is newly in it, as one that was just made is.
void scroll_to_picked(int row, float height) {
  int& last = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("picked row"), -1);
  if (std::exchange(last, row) == row || ImGui::IsAnyMouseDown()) return;

  const float top = static_cast<float>(row) * height;
  const float least = top + height + ImGui::GetCursorPosY() - ImGui::GetWindowHeight();
  ImGui::SetScrollY(std::min(std::max(ImGui::GetScrollY(), least), top));
}

void draw_tiles(Editor& editor, Document& document) {
  const Value types = document.level().root["types"];
  if (types.members().empty()) {
    ui::empty_state(Icon::tag, "No types", "Add one with the + button.");
    return;
  }

  const float gap = px(5);
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const std::size_t count = types.members().size();

  // Where large tiles would not all show, they are small.
  const float places = std::floor(room / px(64)) * std::floor(ImGui::GetWindowHeight() / px(71));
  const bool small = static_cast<float>(count) > places;
  const std::size_t columns =
      std::max<std::size_t>(static_cast<std::size_t>(room / px(small ? 52 : 64)), 2);
  const ImVec2 size{std::max(std::floor(room / static_cast<float>(columns)) - gap, px(8)),
                    px(small ? 52 : 66)};

  const auto picked = std::ranges::find(types.members(), document.palette_type(), &Member::key);
  if (picked != types.members().end()) {
    const auto index = static_cast<std::size_t>(picked - types.members().begin());
    scroll_to_picked(static_cast<int>(index / columns), size.y + gap);
  }

  bool menu = false;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>((count + columns - 1) / columns), size.y + gap);
  while (rows.Step()) {
    const std::size_t end = std::min(static_cast<std::size_t>(rows.DisplayEnd) * columns, count);
    for (std::size_t i = static_cast<std::size_t>(rows.DisplayStart) * columns; i < end; ++i) {
      if (i % columns != 0) ImGui::SameLine();
      menu = draw_tile(editor, document, types.members()[i], i, size) || menu;
    }
  }
  ImGui::PopStyleVar();

  if (menu) ImGui::OpenPopup("type menu");
  if (ui::begin_popup("type menu")) {
    const std::string& type = document.palette_type();
    if (ui::menu_item("Select all placed",
                      {.icon = Icon::pointer, .enabled = document.layout().count_of(type) > 0})) {
      reveal(editor, of_type(document.level(), type));
    }
    editor.commands.draw_items(
        {"type.workbench", "", "type.new", "type.duplicate", "type.rename", "type.delete"});
    if (uses_libraries(document.level()) && types.has(type)) {
      ImGui::Separator();
      sharing_items(editor, Place() / "types" / type);
    }
    ImGui::EndPopup();
  }
}

}  // namespace

void draw_palette(Editor& editor) {
  const float top = draw_panel_header("Palette");
  if (ui::icon_button("New type", Icon::add)) editor.commands.run("type.new");

  ImGui::SetCursorPos({0, top});
  if (ui::begin_child("tiles", {0, 0}, {px(10), px(4)})) draw_tiles(editor, *editor.document());
  ImGui::EndChild();
}

}  // namespace kasuri
