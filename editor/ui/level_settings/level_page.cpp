#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/field_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/starters.hpp"
#include "editor/document/upgrading.hpp"
#include "editor/ui/collisions/collisions_panel.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/level_settings/level_page.hpp"
#include "editor/ui/libraries/library_feature.hpp"
#include "runtime/scene/background.hpp"

namespace kasuri::forms {
namespace {

void field_section(Form& form) {
  const ui::Scope scope("field");
  const Bound field = form.bound("field");
  const Bound scroll = field.member("scroll");
  const Bound direction = scroll.member("direction");
  const bool scrolls = scroll.reading.any_has();

  const Level before = form.document.level();
  field_row(form, field.member("size"));
  if (form.document.level().root.identity() != before.root.identity())
    form.editor.workspace.view().center += start_shift(form.document.level(), before);
  field_row(form, field.member("view"));

  row_label(form, scroll);
  const std::string current = scrolls ? direction.effective().first().text() : "";
  if (ui::begin_combo("scroll", scrolls ? title_of(current) : "Off", room(form))) {
    std::vector<std::string> ways = direction.field.choices;
    ways.insert(ways.begin(), "");
    for (const std::string& way : ways) {
      if (!ui::selectable(way.empty() ? "Off" : title_of(way), way == current)) continue;
      form.document.apply("Change scroll", with_scrolling(form.document.level(), way));
      if (way != current) form.editor.workspace.current()->view_is_set = false;
      if (!scrolls && !way.empty()) form.editor.panels.show("stage");
    }
    ImGui::EndCombo();
  }
  if (!scrolls) return;

  field_row(form, scroll.member("speed"));
  const PlayField play = settings_of(form.level()).field;
  const double length = scroll_length(play);
  row_note(form, fmt::format("{} px in {}", short_number(length),
                             seconds_text(tick_of_scroll(play, length))));
}

/// The built-in backdrops, as pictures in the level's colour.
void backdrop_tiles(Form& form, const Bound& art) {
  const Background level = settings_of(form.level()).background;
  const std::vector<std::string>& names = art.field.choices;
  const auto count = static_cast<float>(names.size());
  const float gap = ui::px(5);
  const ImVec2 size{std::floor((room(form) - gap * (count - 1)) / count), ui::px(52)};

  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, gap);
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const std::string title = title_of(names[i]);
    if (ImGui::InvisibleButton(title.c_str(), size)) form.set(art.place, names[i]);
    ui::record(title);
    ui::tooltip(art.field.help);
    if (!ImGui::IsItemVisible()) continue;

    DrawList list;
    list.begin(ui::from_im(size), {{}, 0.45 * ui::scale()}, ui::scale());
    draw_background(list, form.editor.pictures, {}, {static_cast<Backdrop>(i), level.color, {}},
                    list.visible());
    ImTextureID picture = form.editor.thumbnails.render("backdrop " + names[i], list);

    const bool on = static_cast<Backdrop>(i) == level.art;
    const ImVec2 max = ImGui::GetItemRectMax();
    const ImU32 edge = ImGui::IsItemHovered() ? ui::color::dim : ui::color::border;
    ImDrawList& panel = *ImGui::GetWindowDrawList();
    panel.AddImageRounded(picture, min, max, {0, 0}, {1, 1}, IM_COL32_WHITE, ui::px(5));
    panel.AddRect(min, max, on ? ui::color::accent : edge, ui::px(5), 0, ui::px(on ? 2 : 1));
    panel.AddRectFilled({min.x + ui::px(2), max.y - ui::px(20)},
                        {max.x - ui::px(2), max.y - ui::px(2)}, ui::faded(ui::color::field, 0.8F),
                        ui::px(3));
    ui::draw_text(panel, {min.x + ui::px(6), max.y - ui::px(19)}, title,
                  on ? ui::color::text : ui::color::dim, ui::Font::small);
  }
}

void background_section(Form& form) {
  const ui::Scope scope("background");
  const Bound background = form.bound("background");
  backdrop_tiles(form, background.member("art"));
  field_row(form, background.member("color"));
  field_body(form, background.member("layers"));
}

void upgrade_button(Form& form) {
  if (ui::button(fmt::format("Upgrade to rules {}\u2026", level_rules),
                 {.icon = Icon::wand,
                  .tooltip = "This level plays by older rules, with their faults",
                  .width = room(form)})) {
    form.editor.commands.run("level.upgrade");
  }
}

}  // namespace

void level_page(Form& form) {
  // These have sections or panels of their own. Any other key of a level is under "Advanced".
  const std::vector<std::string_view> placed{
      "name",       "author", "music",      "field",   "lives",    "win",      "lose", "background",
      "categories", "types",  "collisions", "objects", "counters", "triggers", "uses"};

  if (ui::section("Level", true, Icon::file)) {
    for (const char* key : {"name", "author", "music"}) {
      field_row(form, form.bound(key));
    }
    if (can_upgrade(form.level())) upgrade_button(form);
  }
  if (ui::section("Field", true, Icon::fit)) field_section(form);

  if (ui::section("Winning and losing", true, Icon::trophy)) {
    field_row(form, form.bound("lives"));
    record_rows(form, form.bound("win"));
    record_rows(form, form.bound("lose"));
  }
  if (ui::section("Background", true, Icon::image)) background_section(form);
  if (ui::section("Libraries", true, Icon::link)) draw_libraries(form.editor);
  if (ui::section("Classic presets", true, Icon::wand)) classic_buttons(form);

  if (!ui::section("Advanced", false, Icon::wrench)) return;
  for (const Field& field : level_record().fields) {
    if (std::ranges::count(placed, field.key) == 0) field_row(form, form.bound(field.key));
  }
}

}  // namespace kasuri::forms
