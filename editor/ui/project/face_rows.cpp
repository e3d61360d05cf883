#include "editor/ui/project/face_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "editor/document/face_edits.hpp"
#include "editor/document/list_edits.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "runtime/game/hud_layout.hpp"
#include "shared/format/document_kind.hpp"
#include "shared/level/settings.hpp"

namespace kasuri::forms {
namespace {

Bound pack_key(const Form& form, const char* key) {
  return {*pack_record(pack_format).find(key), Place() / key, {{form.level().root[key]}}};
}

/// What is typed shows at once, and is one step when the field is left.
void live_text(Form& form, const Bound& bound, const ui::FieldStyle& look) {
  ui::FieldStyle style = look;
  style.live = true;
  std::string text = bound.reading.first().text();
  if (!ui::text_field(bound.field.key, text, style)) return;

  if (!form.document.in_gesture()) form.document.begin_gesture("Change " + bound.field.key);
  const Value value = text.empty() && !bound.field.required ? Value() : Value(text);
  form.document.update_gesture(
      form.tune(form.document.level(), bound.place, [&](const Value&) { return Value(value); }));
}

void live_text_row(Form& form, const Bound& bound, std::string_view hint = {}) {
  row_label(form, bound);
  live_text(form, bound, {.hint = hint, .width = room(form)});
}

void counter_row(const Project& project, Form& form, const Bound& bound) {
  const std::string& current = bound.reading.first().text();
  row_label(form, bound);
  if (!ui::begin_combo("counter", current, room(form))) return;

  for (const std::string& name : project.counters()) {
    if (ui::selectable(name, name == current)) form.set(bound.place, name);
  }
  ui::label("Counters are made in a level's Logic panel", ui::color::faint, ui::Font::small);
  ImGui::EndCombo();
}

void append_to(Form& form, const Bound& list, const Value& item, const std::string& step) {
  form.change(
      list.place, [&](const Value& old) { return with_item_added(list.field, old, item); }, step);
}

bool is_full(const Bound& list) {
  return static_cast<double>(list.reading.common_length()) >= list.field.max;
}

void setting_rows(const Project& project, Form& form, const Bound& setting) {
  const Bound choices = setting.member("choices");
  const Bound start = setting.member("start");
  const std::size_t count = choices.reading.common_length();
  live_text_row(form, setting.member("label"));
  counter_row(project, form, setting.member("counter"));

  double highest = -1;
  std::string first = choices.reading.first().item(0)["label"].text();
  for (std::size_t i = 0; i < count; ++i) {
    const ui::Scope scope(i);
    const Bound choice = choices.item(i);
    const Value& value = choice.reading.first()["value"];
    highest = std::max(highest, value.number());
    if (value == start.reading.first()) first = choice.reading.first()["label"].text();

    const float button = ImGui::GetFrameHeight();
    row_label(i == 0 ? "Choices" : "",
              i == 0 ? "Each with the value that it gives the counter" : "");
    live_text(form, choice.member("label"), {.width = room(form) - button - ui::px(54)});
    ImGui::SameLine(0, ui::px(4));
    form.inset += button;
    number_widget(form, choice.member("value"));
    form.inset -= button;
    ImGui::SameLine(0, 0);
    if (ui::icon_button("Remove the choice", Icon::close, false, count > 1)) {
      form.set(choice.place, {}, "Remove a choice");
    }
  }

  row_label("");
  if (ui::button("Add choice",
                 {.icon = Icon::add, .look = ui::Look::quiet, .enabled = !is_full(choices)})) {
    append_to(form, choices, Value::record({{"label", "Another"}, {"value", highest + 1}}),
              "Add a choice");
  }

  row_label(form, start, "At first");
  if (!ui::begin_combo("start", first, room(form))) return;
  for (std::size_t i = 0; i < count; ++i) {
    const ui::Scope scope(i);
    const Value& choice = choices.reading.first().item(i);
    if (ui::selectable(choice["label"].text())) form.set(start.place, choice["value"]);
  }
  ImGui::EndCombo();
}

void menu_section(const Project& project, Form& form) {
  const ui::Scope scope("menu");
  const Bound menu = pack_key(form, "menu");
  item_cards(form, menu, [&](const Bound& setting) { setting_rows(project, form, setting); });
  if (ui::button("Add setting", {.icon = Icon::add,
                                 .look = ui::Look::quiet,
                                 .tooltip = "A row of the title menu that sets a counter, such as "
                                            "the difficulty",
                                 .enabled = !is_full(menu)})) {
    append_to(form, menu, starter_setting("difficulty"), "Add a setting");
  }
}

void carry_section(const Project& project, Form& form) {
  const ui::Scope scope("carry");
  const Bound carry = pack_key(form, "carry");
  const std::vector<std::string> carried = project.face().carry;
  std::vector<std::string> names = project.counters();
  for (const std::string& name : carried) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }

  ui::paragraph(names.empty() ? "Score and lives do. Counters can too, once a level has some."
                              : "Score and lives do, and these if you tick them:");
  for (const std::string& name : names) {
    bool on = std::ranges::count(carried, name) > 0;
    if (!ui::checkbox(name, on)) continue;
    form.change(carry.place,
                [&](const Value& old) { return with_name(carry.field, old, name, on); });
  }
}

void game_rows(const Project& project, Form& form) {
  live_text_row(form, pack_key(form, "title"), "My game");
  live_text_row(form, pack_key(form, "author"));
  field_row(form, pack_key(form, "lives"));
  field_row(form, pack_key(form, "font"));

  if (!project.has_library() && project.level_count() > 1 &&
      ui::button("Share types between the levels\u2026",
                 {.icon = Icon::link, .width = room(form)})) {
    project.editor.commands.run("pack.share");
  }

  if (ui::section("Colours", true, Icon::wand)) field_body(form, pack_key(form, "colors"));
  if (ui::section("Title menu", true, Icon::list)) menu_section(project, form);
  if (ui::section("What carries on", true, Icon::arrow_right)) carry_section(project, form);
}

void card_place_row(Project& project, Form& form, std::size_t index) {
  const StoryCard card = project.face().cards[index];
  const auto offer = [&](const std::string& label, CardWhen when, const std::string& level) {
    if (!ui::selectable(label, when == card.when && level == card.level)) return;
    project.later([&project, index, when, level] {
      PackDocument& pack = project.pack();
      pack.apply("Move a card", with_card_moved(pack.pack(), index, when, level, index));
    });
  };

  const std::vector<std::string>& levels = project.pack().pack().levels;
  const auto listed =
      static_cast<std::size_t>(std::ranges::find(levels, card.level) - levels.begin());
  const std::string shown =
      card.when != CardWhen::before_level
          ? screen_title(card.when)
          : "Before " + (listed < levels.size() ? project.level_name(listed) : card.level);
  row_label("Shows", "Dragging it in the list does the same.");
  if (!ui::begin_combo("when", shown, room(form))) return;

  for (std::size_t i = 0; i < levels.size(); ++i) {
    offer(fmt::format("Before {}  {}", i + 1, project.level_name(i)), CardWhen::before_level,
          levels[i]);
  }
  offer("Ending", CardWhen::ending, "");
  offer("Credits", CardWhen::credits, "");
  ImGui::EndCombo();
}

void card_rows(Project& project, Form& form, std::size_t index) {
  const bool is_own_screen = project.spot.kind == Spot::Kind::card;
  const Bound card = pack_key(form, "cards").item(index);
  if (is_own_screen) card_place_row(project, form, index);

  live_text_row(form, card.member("heading"), is_own_screen ? "" : "The usual one");
  if (is_own_screen) {
    ui::label("Text", ui::color::dim);
    live_text(form, card.member("text"), {.width = room(form), .select_all = false, .lines = 9});
  } else {
    live_text_row(form, card.member("text"));
  }
  field_row(form, card.member("image"), "Picture");
  field_row(form, card.member("background"));
  field_row(form, card.member("music"));
  if (is_own_screen) field_row(form, card.member("ticks"), "Shows for");

  ImGui::Spacing();
  if (ui::button(is_own_screen ? "Remove the card" : "Back to the usual screen",
                 {.icon = is_own_screen ? Icon::trash : Icon::restart,
                  .look = ui::Look::quiet,
                  .enabled = card.reading.any_has()})) {
    form.set(card.place, {}, "Remove a card");
    if (is_own_screen) project.later([&project] { project.spot = {}; });
  }
}

/// The counters that the previewed level has on show.
std::vector<std::string> shown_counters(const Project& project) {
  std::vector<std::string> names;
  if (project.level_count() == 0) return names;

  for (const auto& [name, counter] : settings_of(project.level_at(project.level)).counters) {
    if (counter.show != Readout::none) names.push_back(name);
  }
  return names;
}

void hud_preset_row(Project& project, Form& form, const Bound& hud) {
  row_label("Layout", "Takes the place of the whole HUD. It can be undone.");
  if (!ui::begin_combo("layout", hud.reading.first().has("items") ? "Your own" : "Built-in",
                       room(form))) {
    return;
  }

  if (ui::selectable("Built-in")) form.set(hud.place, {}, "Use the built-in HUD");
  for (const auto& [label, preset] : {std::pair("Over the field", HudPreset::over_the_field),
                                      std::pair("Side panel", HudPreset::side_panel),
                                      std::pair("Bar above the field", HudPreset::top_bar)}) {
    if (!ui::selectable(label)) continue;
    form.set(hud.place, hud_preset(preset, shown_counters(project)), "Lay out the HUD");
    project.hud_item.reset();
  }
  ImGui::EndCombo();
}

void counter_look_row(Form& form, const Bound& bound) {
  const auto words = [](const std::string& choice) {
    return choice == "auto" ? "As the level says" : title_of(choice);
  };
  const std::string current = bound.effective().first().text();
  row_label(form, bound, "Shown as");
  if (!ui::begin_combo("as", words(current), room(form))) return;

  for (const std::string& choice : bound.field.choices) {
    if (ui::selectable(words(choice), choice == current)) form.set(bound.place, choice);
  }
  ImGui::EndCombo();
}

void hud_item_rows(Project& project, Form& form, const Bound& bound, const HudItem& item) {
  const ui::Scope scope("item");
  Card card(form, hud_item_title(item), {}, 1);
  if (card.button("Remove", Icon::trash)) project.editor.commands.run("pack.remove");

  const bool is_self_made = item.show == HudShow::boss || item.show == HudShow::counters;
  const bool is_readout = !is_self_made && item.show != HudShow::image;
  if (item.show == HudShow::counter) {
    counter_row(project, form, bound.member("counter"));
    counter_look_row(form, bound.member("as"));
  }
  if (takes_image(item.show)) field_row(form, bound.member("image"), "Picture");
  if (is_readout) {
    live_text_row(form, bound.member("label"), "The usual one");
    if (item.show != HudShow::text) field_row(form, bound.member("caption"));
    field_row(form, bound.member("align"));
    field_row(form, bound.member("color"));
  }
  for (const char* key : {"anchor", "offset", "size"}) {
    field_row(form, bound.member(key));
  }
}

void add_hud_item_button(Project& project, Form& form, const Bound& items,
                         const HudLayout& layout) {
  if (ui::button("Add item",
                 {.icon = Icon::add, .enabled = !is_full(items), .width = room(form)})) {
    ImGui::OpenPopup("add item");
  }
  if (!begin_dropdown("add item")) return;

  const auto offer = [&](const HudItem& item) {
    if (!ui::menu_item(hud_item_title(item))) return;

    Value added = starter_hud_item(item.show, layout, hud_view_size(project.view_size()));
    if (!item.counter.empty()) added = added.with("counter", item.counter);
    append_to(form, items, added, "Add an item");
    project.hud_item = layout.items.size();
  };
  for (int show = 0; show <= static_cast<int>(HudShow::image); ++show) {
    if (static_cast<HudShow>(show) != HudShow::counter) offer({static_cast<HudShow>(show)});
  }
  if (!project.counters().empty()) ImGui::Separator();
  for (const std::string& name : project.counters()) {
    offer({HudShow::counter, name});
  }
  ImGui::EndPopup();
}

void hud_rows(Project& project, Form& form) {
  const Bound hud = pack_key(form, "hud");
  const HudLayout layout = project.face().hud;
  hud_preset_row(project, form, hud);
  if (layout.is_built_in()) {
    ui::paragraph("Choose a layout to start from, and then drag its items in the picture.");
    return;
  }

  const Bound items = hud.member("items");
  const std::optional<std::size_t> chosen = project.hud_item;
  add_hud_item_button(project, form, items, layout);
  if (chosen) {
    hud_item_rows(project, form, items.item(*chosen), layout.items[*chosen]);
  } else if (layout.is_bare) {
    ui::paragraph("With no items, the game shows no HUD.");
  } else {
    ui::paragraph("Click an item in the picture to change it. Drag it, or its corner.");
  }

  if (!ui::section("Panels beside the field", true, Icon::fit)) return;
  for (const char* key : {"left", "right", "top", "bottom", "background"}) {
    field_row(form, hud.member(key));
  }
}

void level_rows(Project& project, Form& form, std::size_t index) {
  ui::paragraph(project.pack().pack().levels[index]);
  ImGui::Spacing();
  if (ui::button("Open the level",
                 {.icon = Icon::edit, .look = ui::Look::primary, .width = room(form)})) {
    project.open_level(index);
  }
  if (ui::button("Take out of the game", {.icon = Icon::close,
                                          .tooltip = "With its cards. Its file stays.",
                                          .width = room(form)})) {
    project.editor.commands.run("pack.remove");
  }
  ImGui::Spacing();
  ui::paragraph("Drag levels and cards in the list to change their order.", ui::color::faint);
}

}  // namespace

std::string hud_item_title(const HudItem& item) {
  if (item.show == HudShow::counter && !item.counter.empty()) return "Counter " + item.counter;
  if (item.show == HudShow::counters) return "Other counters";
  if (item.show == HudShow::boss) return "Boss bar";
  if (item.show == HudShow::level) return "Level name";
  return item.show == HudShow::image ? "Picture" : title_of(name_of(item.show));
}

void draw_spot_rows(Project& project, Form& form) {
  const Spot spot = project.spot;
  const std::optional<std::size_t> card = project.card_index();
  ui::heading(ui::elided(spot.kind == Spot::Kind::game    ? "Game and menu"
                         : spot.kind == Spot::Kind::hud   ? "HUD"
                         : spot.kind == Spot::Kind::level ? project.level_name(spot.index)
                         : spot.kind == Spot::Kind::card  ? "Card"
                                                          : screen_title(spot.when),
                         room(form)));
  for (const Problem* problem : project.problems_at(spot)) {
    ui::paragraph(problem->message,
                  problem->severity == Severity::error ? ui::color::error : ui::color::warning);
  }
  ImGui::Spacing();

  if (card) return card_rows(project, form, *card);
  if (spot.kind == Spot::Kind::hud) return hud_rows(project, form);
  if (spot.kind == Spot::Kind::level) return level_rows(project, form, spot.index);
  game_rows(project, form);
}

}  // namespace kasuri::forms
