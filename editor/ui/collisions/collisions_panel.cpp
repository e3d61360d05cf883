#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "editor/document/collision_table.hpp"
#include "editor/ui/collisions/collisions_panel.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/libraries/sharing_marks.hpp"
#include "runtime/scene/overlay.hpp"
#include "shared/level/library.hpp"
#include "shared/level/starter.hpp"

namespace kasuri::forms {
namespace {

struct EffectLook {
  Effect effect;
  Icon icon;
  ImU32 color;
  const char* meaning;  ///< Of `who` and the other.
};

constexpr std::array<EffectLook, 6> effect_looks{{
    {Effect::damage, Icon::bolt, IM_COL32(250, 116, 116, 255), "{0} and {1} hurt each other"},
    {Effect::bounce, Icon{0xf148}, IM_COL32(96, 165, 250, 255), "{0} bounces off {1}"},
    {Effect::break_, Icon{0xf0e3}, IM_COL32(255, 168, 82, 255),
     "{0} bounces off {1}, and hurts it"},
    {Effect::collect, Icon{0xf06b}, IM_COL32(74, 210, 149, 255), "{0} takes {1} as a pickup"},
    {Effect::graze, Icon::star, IM_COL32(240, 228, 100, 255), "{0} scores once for passing {1}"},
    {Effect::notify, Icon{0xf0f3}, IM_COL32(184, 160, 250, 255),
     "{0} touching {1} is only reported"},
}};

const EffectLook& look_of(Effect effect) {
  return effect_looks.at(static_cast<std::size_t>(effect));
}

std::string effect_sentence(Effect effect, const std::string& who, const std::string& other) {
  return fmt::format(fmt::runtime(look_of(effect).meaning), who, other);
}

/// The table during one frame.
struct Matrix {
  Settings settings;
  std::vector<std::string> names;
};

/// Text that reads upwards from a point.
void draw_upright_text(ImDrawList& list, ImVec2 foot, std::string_view text, ImU32 color) {
  // ImGui drops letters outside the clip rectangle, so they are laid out where none is.
  const ImVec2 start = list.GetClipRectMin();
  const int first = list.VtxBuffer.Size;
  ui::draw_text(list, start, text, color, ui::Font::small);

  for (int i = first; i < list.VtxBuffer.Size; ++i) {
    ImVec2& at = list.VtxBuffer[i].pos;
    at = {foot.x + (at.y - std::floor(start.y)), foot.y - (at.x - std::floor(start.x))};
  }
}

void pair_menu(Form& form, const Matrix& matrix, const std::string& who, const std::string& other) {
  const std::vector<Row>& rows = matrix.settings.collisions;
  const std::vector<std::size_t> found = rows_for(rows, who, other);
  const Level& level = form.document.level();
  const std::string step = fmt::format("Change {} hits {}", who, other);

  ui::label(who + " hits " + other, ui::color::text, ui::Font::strong);
  if (!found.empty() && uses_libraries(level)) {
    ui::label(sharing_words(form.editor, Place() / "collisions" / found.front()), ui::color::dim,
              ui::Font::small);
  }
  if (ui::menu_item("Nothing", {.icon = Icon::remove, .checked = found.empty()})) {
    form.document.apply(step, with_pair(level, who, other, std::nullopt));
  }
  for (const EffectLook& look : effect_looks) {
    const bool on = !found.empty() && rows[found.front()].effect == look.effect;
    if (ui::menu_item(title_of(choice_name(look.effect)), {.icon = look.icon, .checked = on})) {
      form.document.apply(step, with_pair(level, who, other, look.effect));
    }
    ui::tooltip(effect_sentence(look.effect, who, other));
  }
  if (found.empty()) return;

  ImGui::Separator();
  const Bound row = form.bound("collisions").item(found.front());
  for (const char* key : {"detect", "take"}) {
    const Bound member = row.member(key);
    const std::vector<std::string>& choices = member.field.choices;
    auto current = static_cast<int>(std::ranges::find(choices, member.effective().first().text()) -
                                    choices.begin());

    std::vector<std::string> titles(choices.size());
    std::ranges::transform(choices, titles.begin(), title_of);
    ui::label(title_of(key), ui::color::dim, ui::Font::small);
    ui::tooltip(member.field.help);
    if (!ui::segmented(key, current, titles, ui::px(220))) continue;

    form.document.apply(
        step, with_pair_key(level, who, other, key, choices.at(static_cast<std::size_t>(current))));
  }

  bool once = rows[found.front()].once;
  if (ui::checkbox("Once for each pair", once)) {
    form.document.apply(step, with_pair_key(level, who, other, "once",
                                            once ? std::optional<Value>(true) : std::nullopt));
  }
  ui::tooltip(row.member("once").field.help);
}

void pair_tooltip(const Matrix& matrix, const std::string& who, const std::string& other) {
  const std::vector<Row>& rows = matrix.settings.collisions;
  std::string text;
  std::string detail;
  const auto add = [&](const std::string& a, const std::string& b) {
    for (const std::size_t index : rows_for(rows, a, b)) {
      const Row& row = rows[index];
      text += (text.empty() ? "" : "\n") + effect_sentence(row.effect, a, b);
      detail += fmt::format("{}Row {}: {} hits {}; {}, take {}{}", detail.empty() ? "" : "\n",
                            index + 1, a, b, choice_name(row.detect), choice_name(row.take),
                            row.once ? ", once" : "");
    }
  };

  add(who, other);
  if (who != other) add(other, who);
  ui::tooltip(text.empty() ? who + " and " + other + " never collide" : text, detail);
}

void pair_cell(Form& form, const Matrix& matrix, const std::string& who, const std::string& other,
               float side) {
  const ui::Scope scope(other);
  const ImVec2 min = ImGui::GetCursorScreenPos();
  if (ImGui::InvisibleButton("cell", {side, side})) ImGui::OpenPopup("pair");
  ui::record("cell");

  const bool hot = ImGui::IsItemHovered() || ImGui::IsPopupOpen("pair");
  if (ImGui::IsItemHovered()) pair_tooltip(matrix, who, other);

  const std::vector<Row>& rows = matrix.settings.collisions;
  const std::vector<std::size_t> own = rows_for(rows, who, other);
  const std::vector<std::size_t> reverse = rows_for(rows, other, who);
  const ImVec2 max{min.x + side - ui::px(2), min.y + side - ui::px(2)};
  const ImVec2 center{(min.x + max.x) / 2, (min.y + max.y) / 2};

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, ui::color::field, ui::px(3));
  if (!own.empty()) {
    const EffectLook& look = look_of(rows[own.front()].effect);
    list.AddRectFilled(min, max, ui::faded(look.color, 0.22F), ui::px(3));
    ui::draw_icon(list, center, look.icon, look.color);
    if (origin_of(form.document.level(), Place() / "collisions" / own.front()).library) {
      list.AddTriangleFilled({max.x - ui::px(6), min.y}, {max.x, min.y}, {max.x, min.y + ui::px(6)},
                             shared_color);
    }
  } else if (!reverse.empty()) {
    list.AddCircleFilled(center, ui::px(2),
                         ui::faded(look_of(rows[reverse.front()].effect).color, 0.6F));
  }
  if (hot) list.AddRect(min, max, ui::color::text, ui::px(3));

  if (!ui::begin_popup("pair")) return;
  pair_menu(form, matrix, who, other);
  ImGui::EndPopup();
}

void category_menu(Form& form, const Matrix& matrix, const std::string& name) {
  NameDialog& names = form.memory.names;
  ui::label(name, ui::color::text, ui::Font::strong);
  if (ui::menu_item("Rename\u2026", {.icon = Icon::edit})) {
    names.ask_rename(form.editor, FieldKind::category, name);
  }
  if (ui::menu_item("Duplicate\u2026", {.icon = Icon::copy})) {
    names.ask_copy(form.editor, FieldKind::category, name);
  }
  if (ui::menu_item("Delete\u2026", {.icon = Icon::trash})) {
    names.ask_delete(form.editor, FieldKind::category, name);
  }

  ImGui::Separator();
  const Bound all = form.bound("categories");
  const Bound style{all.field.item.front(), all.place / name, all.reading[name]};
  ui::label("Overlay colour", ui::color::dim, ui::Font::small);
  color_popup(form, style.member("color"), category_stroke(matrix.settings, name).color);
}

void category_heading(Form& form, const Matrix& matrix, const std::string& name, ImVec2 size) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("category", size);
  ui::record("category");
  ui::tooltip(name, "Click to rename, duplicate, delete or colour it");

  const bool hot = ImGui::IsItemHovered();
  if (hot && (ImGui::IsMouseReleased(0) || ImGui::IsMouseReleased(1))) ImGui::OpenPopup("category");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float middle = min.y + (size.y - ui::px(2)) / 2;
  const std::string text = ui::elided(name, (size.x - ui::px(14)) * 1.12F);
  const ImVec2 extent = ui::text_size(text, ui::Font::small);
  ui::draw_text(list, {min.x + size.x - extent.x - ui::px(14), std::floor(middle - extent.y / 2)},
                text, hot ? ui::color::text : ui::color::dim, ui::Font::small);
  list.AddCircleFilled({min.x + size.x - ui::px(7), middle}, ui::px(3),
                       ui::packed(category_stroke(matrix.settings, name).color));

  if (!ui::begin_popup("category")) return;
  category_menu(form, matrix, name);
  ImGui::EndPopup();
}

void draw_matrix(Form& form, const Matrix& matrix) {
  float longest = ui::px(40);
  for (const std::string& name : matrix.names) {
    longest = std::max(longest, ui::text_size(name, ui::Font::small).x);
  }
  const float heading = std::min(longest, ui::px(96)) + ui::px(16);
  const auto count = static_cast<float>(matrix.names.size());
  const float side = std::floor(std::clamp((room(form) - heading) / count, ui::px(20), ui::px(30)));

  const bool too_wide = heading + side * count > room(form);
  const float height = heading + side * count + (too_wide ? ImGui::GetStyle().ScrollbarSize : 0);
  ImGui::BeginChild("matrix", {room(form), height + 1}, ImGuiChildFlags_None,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);

  const ImVec2 origin = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float line = ui::text_size("who", ui::Font::small).y;
  const auto corner_word = [&](std::string_view word, Icon way, float y) {
    const float right = origin.x + heading - ui::px(14);
    ui::draw_text(list, {right - ui::text_size(word, ui::Font::small).x, y}, word, ui::color::faint,
                  ui::Font::small);
    ui::draw_icon(list, {right + ui::px(7), y + line / 2}, way, ui::color::faint);
  };
  corner_word("hits", Icon::chevron_right, origin.y + heading - 2 * line - ui::px(8));
  corner_word("who", Icon::chevron_down, origin.y + heading - line - ui::px(4));

  for (std::size_t i = 0; i < matrix.names.size(); ++i) {
    const std::string& who = matrix.names[i];
    const float along = heading + side * static_cast<float>(i);
    const float middle = origin.x + along + (side - ui::px(2)) / 2;
    draw_upright_text(list, {std::floor(middle - line / 2), origin.y + heading - ui::px(14)},
                      ui::elided(who, (heading - ui::px(14)) * 1.12F), ui::color::dim);
    list.AddCircleFilled({middle, origin.y + heading - ui::px(7)}, ui::px(3),
                         ui::packed(category_stroke(matrix.settings, who).color));

    const ui::Scope scope(who);
    ImGui::SetCursorScreenPos({origin.x, origin.y + along});
    category_heading(form, matrix, who, {heading, side});
    for (const std::string& other : matrix.names) {
      ImGui::SameLine(0, 0);
      pair_cell(form, matrix, who, other, side);
    }
  }
  ImGui::EndChild();
}

void draw_legend(Form& form) {
  const float column = std::floor(room(form) / 3);
  const float left = ImGui::GetCursorPosX();
  for (std::size_t i = 0; i < effect_looks.size(); ++i) {
    const EffectLook& look = effect_looks.at(i);
    if (i % 3 != 0) ImGui::SameLine(left + column * static_cast<float>(i % 3));
    ui::icon(look.icon, look.color);
    ImGui::SameLine();
    ui::label(title_of(choice_name(look.effect)), ui::color::dim);
    ui::tooltip(effect_sentence(look.effect, "who", "the other"));
  }
}

/// The categories that exist, and those that only the table names.
std::vector<std::string> matrix_names(std::vector<std::string> names,
                                      const std::vector<Row>& rows) {
  const auto add = [&](const std::string& name) {
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const Row& row : rows) {
    add(row.who);
    std::ranges::for_each(row.hits, add);
  }
  return names;
}

}  // namespace

void classic_buttons(Form& form) {
  const float width = std::floor((room(form) - ui::px(4)) / 2);
  if (ui::button("Classic shooter",
                 {.tooltip = "An enemy hits ships and their bullets by overlap, takes only the "
                             "first, and all three get the default radii",
                  .width = width})) {
    form.editor.commands.run("level.classic_shooter");
  }
  ImGui::SameLine(0, ui::px(4));
  if (ui::button("Classic paddle", {.tooltip = "A ball hits a bar by its centre, and bars get "
                                               "zones of 1:4:1 that reverse, reflect and reverse",
                                    .width = room(form)})) {
    form.editor.commands.run("level.classic_paddle");
  }
}

namespace {

void collision_page(Form& form, const std::vector<std::string>& categories) {
  Matrix matrix{settings_of(form.level()), {}};
  matrix.names = matrix_names(categories, matrix.settings.collisions);

  if (!matrix.names.empty()) draw_matrix(form, matrix);
  draw_legend(form);
  if (uses_libraries(form.document.level())) {
    ui::label(icon_text(Icon::link) + "  A marked corner is shared with other levels", shared_color,
              ui::Font::small);
  }
  if (ui::button("New category", {.icon = Icon::add, .look = ui::Look::quiet})) {
    form.memory.names.ask_new(form.editor, FieldKind::category);
  }

  if (ui::section("Classic presets", true, Icon::wand)) classic_buttons(form);

  const bool open = ui::section("Rows, in order", true, Icon::list);
  ui::tooltip("Contacts at the same moment resolve in the order of their rows.");
  if (open) field_body(form, form.bound("collisions"));
}

class CollisionsPanel final : public Feature {
 public:
  explicit CollisionsPanel(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override {
    return {{.id = "level.collisions",
             .label = "Collision table",
             .menu = Menu::level,
             .order = 110,
             .icon = Icon::table,
             .help = "What hits what, and to what effect",
             .run = [this] { editor_.panels.show("collisions"); }},
            {.id = "category.new",
             .label = "New category…",
             .menu = Menu::level,
             .order = 250,
             .icon = Icon::tag,
             .help = "Adds a row and a column to the collision table",
             .run = [this] { memory_.names.ask_new(editor_, FieldKind::category); }},
            {.id = "level.classic_shooter",
             .label = "Apply the classic shooter",
             .menu = Menu::level,
             .order = 300,
             .icon = Icon::wand,
             .help = "Overlap tests, first contact only, default radii",
             .run = [this] { apply_preset("Classic shooter", with_classic_shooter); }},
            {.id = "level.classic_paddle",
             .label = "Apply the classic paddle",
             .menu = Menu::level,
             .order = 310,
             .icon = Icon::wand,
             .help = "The centre test, and zones of 1:4:1",
             .run = [this] { apply_preset("Classic paddle", with_classic_paddle); }}};
  }

  std::vector<Panel> panels() override {
    return {{"collisions", "Collisions", Panel::Side::right, Icon::table, 200, [this] { draw(); }}};
  }

  void draw_dialogs() override {
    finish_drag(memory_, editor_.document());
    memory_.names.draw(editor_);
  }

 private:
  void apply_preset(const std::string& name, Level (*preset)(const Level&)) {
    Document& document = *editor_.document();
    const bool changed = document.apply(name, preset(document.level()));
    editor_.messages.add(Tone::success, name + (changed ? " applied" : " is in effect already"));
  }

  void draw() {
    Document& document = *editor_.document();
    if (findings_.follow(document, {})) categories_ = category_names(document.level());
    Form form{editor_, document, *findings_.survey, findings_.problems, memory_};
    push_tight_rows();
    collision_page(form, categories_);
    ImGui::PopStyleVar(2);
  }

  Editor& editor_;
  Memory memory_;
  Findings findings_;
  std::vector<std::string> categories_;
};

}  // namespace

std::unique_ptr<Feature> make_collisions_panel(Editor& editor) {
  return std::make_unique<CollisionsPanel>(editor);
}

}  // namespace kasuri::forms
