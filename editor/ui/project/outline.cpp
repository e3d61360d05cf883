#include "editor/ui/project/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "editor/document/face_edits.hpp"
#include "editor/document/templates.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/project/new_game.hpp"
#include "shared/format/files.hpp"
#include "shared/format/level_file.hpp"

namespace kasuri::forms {
namespace {

constexpr const char* spot_payload = "project spot";
constexpr Icon card_icon{0xf0f6};

std::string card_title(const StoryCard& card) {
  if (!card.heading.empty()) return card.heading;
  if (card.when == CardWhen::credits || card.text.empty()) return screen_title(card.when);
  return card.text.substr(0, card.text.find('\n'));
}

/// What a drop of one row on another does. A card goes before the row that it is dropped on.
void move_spot(Project& project, Spot from, Spot to) {
  PackDocument& pack = project.pack();
  const std::vector<StoryCard> cards = project.face().cards;

  // A row can be removed, or its adding undone, while it is being dragged.
  const auto is_gone = [&](const Spot& spot) {
    return (spot.kind == Spot::Kind::level && spot.index >= project.level_count()) ||
           (spot.kind == Spot::Kind::card && spot.index >= cards.size());
  };
  if (is_gone(from) || is_gone(to)) return;

  if (from.kind == Spot::Kind::level) {
    pack.move_level(from.index, to.index);
    project.spot = to;
    return;
  }

  const bool on_card = to.kind == Spot::Kind::card;
  const bool on_level = to.kind == Spot::Kind::level;
  const CardWhen when = on_card    ? cards[to.index].when
                        : on_level ? CardWhen::before_level
                                   : CardWhen::ending;
  const std::string level = on_card    ? cards[to.index].level
                            : on_level ? pack.pack().levels[to.index]
                                       : "";
  const bool swaps = on_card && from.index < to.index && cards[from.index].when == when &&
                     cards[from.index].level == level;
  const std::size_t before = on_card ? to.index + (swaps ? 1 : 0) : cards.size();
  pack.apply("Move a card", with_card_moved(pack.pack(), from.index, when, level, before));
  project.spot = {Spot::Kind::card, before > from.index ? before - 1 : before};
}

/// Lets the last item be dragged, and be dropped on.
void drag_and_drop(Project& project, const Spot& spot, std::string_view title) {
  const bool moves = spot.kind == Spot::Kind::level || spot.kind == Spot::Kind::card;
  if (moves && ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(spot_payload, &spot, sizeof spot);
    ui::label(ui::elided(title, ui::px(200)));
    ImGui::EndDragDropSource();
  }

  const ImGuiPayload* payload = ImGui::GetDragDropPayload();
  if (payload == nullptr || !payload->IsDataType(spot_payload)) return;

  Spot dragged;
  std::memcpy(&dragged, payload->Data, sizeof dragged);
  const bool takes = dragged.kind == Spot::Kind::level ? spot.kind == Spot::Kind::level
                                                       : moves || spot.when == CardWhen::victory;
  if (!takes || !ImGui::BeginDragDropTarget()) return;
  if (ImGui::AcceptDragDropPayload(spot_payload) != nullptr) {
    project.later([&project, dragged, spot] { move_spot(project, dragged, spot); });
  }
  ImGui::EndDragDropTarget();
}

void add_card(Project& project, CardWhen when, const std::string& level) {
  project.later([&project, when, level] {
    const std::size_t index = project.face().cards.size();
    const Value card = blank_card(when, level)
                           .with("heading", when == CardWhen::before_level ? "Get ready"
                                            : when == CardWhen::ending     ? "The end"
                                                                           : "Credits");
    PackDocument& pack = project.pack();
    pack.apply("Add a card", with_face_key(pack.pack(), Place() / "cards" / index, card));
    project.spot = {Spot::Kind::card, index};
  });
}

void level_menu(Project& project, std::size_t index) {
  if (!ui::begin_popup("level menu")) return;

  const auto move = [&](const char* label, Icon icon, bool enabled, std::size_t to) {
    if (!ui::menu_item(label, {.icon = icon, .enabled = enabled})) return;
    project.later([&project, index, to] {
      move_spot(project, {Spot::Kind::level, index}, {Spot::Kind::level, to});
    });
  };
  if (ui::menu_item("Open", {.icon = Icon::edit})) project.open_level(index);
  move("Earlier", Icon::arrow_up, index > 0, index - 1);
  move("Later", Icon::arrow_down, index + 1 < project.level_count(), index + 1);
  if (ui::menu_item("Take out of the game", {.icon = Icon::close})) {
    project.later([&project, index] { project.pack().remove_level(index); });
  }
  ImGui::EndPopup();
}

/// A row with nothing on it but its ground and a sign of problems. Returns whether it can be seen.
bool outline_row(Project& project, const Spot& spot, std::string_view name, float height) {
  if (ImGui::InvisibleButton("row", {ImGui::GetContentRegionAvail().x, height})) {
    project.later([&project, spot] { project.spot = spot; });
  }
  ui::record(name);
  drag_and_drop(project, spot, name);
  if (!ImGui::IsItemVisible()) return false;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  if (project.spot == spot || ImGui::IsItemHovered()) {
    list.AddRectFilled(min, max, project.spot == spot ? ui::color::selected : ui::color::raised,
                       ui::px(5));
  }
  if (const std::vector<const Problem*> problems = project.problems_at(spot); !problems.empty()) {
    const bool is_error = problems.front()->severity == Severity::error;
    ui::draw_icon(list, {max.x - ui::px(12), (min.y + max.y) / 2},
                  is_error ? Icon::error : Icon::warning,
                  is_error ? ui::color::error : ui::color::warning);
    ui::tooltip(problems.front()->message);
  }
  return true;
}

void plain_row(Project& project, const Spot& spot, const std::string& title, Icon icon) {
  const ui::Scope scope(spot.kind == Spot::Kind::card ? fmt::format("card {}", spot.index) : title);
  if (!outline_row(project, spot, title, ui::px(26))) return;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ui::draw_icon(list, {min.x + ui::px(15), (min.y + max.y) / 2}, icon, ui::color::dim);
  ui::draw_text_in(list, {min.x + ui::px(32), min.y}, {max.x - ui::px(24), max.y}, title);
}

void screen_row(Project& project, CardWhen when, Icon icon) {
  plain_row(project, {Spot::Kind::screen, 0, when}, screen_title(when), icon);
}

void level_row(Project& project, std::size_t index) {
  const ui::Scope scope(index);
  const float height = ui::px(52);
  if (!ImGui::IsRectVisible({1, height}) && !project.pack().has_read(index)) {
    return ImGui::Dummy({1, height});
  }

  const std::string name = project.level_name(index);
  if (!outline_row(project, {Spot::Kind::level, index}, name, height)) return;
  if (ImGui::IsItemHovered() && project.editor.input.pressed_twice()) project.open_level(index);
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("level menu");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const float right = ImGui::GetItemRectMax().x - ui::px(24);
  const Document* open = project.open_document(index);
  list.AddImageRounded(project.level_picture(index), {min.x + ui::px(4), min.y + ui::px(3)},
                       {min.x + ui::px(65), min.y + ui::px(49)}, {0, 0}, {1, 1}, IM_COL32_WHITE,
                       ui::px(4));
  ui::draw_text_in(list, {min.x + ui::px(73), min.y + ui::px(7)}, {right, min.y + ui::px(27)},
                   fmt::format("{}  {}", index + 1, name), ui::color::text, ui::Font::strong);
  const bool is_unsaved = open != nullptr && project.editor.workspace.has_unsaved_edits(*open);
  ui::draw_text_in(list, {min.x + ui::px(73), min.y + ui::px(27)}, {right, min.y + ui::px(45)},
                   is_unsaved ? "Not saved" : project.pack().pack().levels[index],
                   is_unsaved ? ui::color::warning : ui::color::faint, ui::Font::small);
  level_menu(project, index);
}

void browse_for_levels(Project& project, FileRequest request) {
  request.folder = project.level_count() == 0
                       ? ""
                       : folder_of(project.pack().level_path(project.level_count() - 1));
  request.chosen = [&project](const std::string& path) {
    PackDocument& pack = project.pack();
    if (is_folder(path)) {
      if (pack.add_folder(path) > 0) return;
      project.editor.messages.add(Tone::warning,
                                  name_of(path) + " has no level that the game lacks");
    } else if (const Result<LevelFile> file = load_level(path); !file) {
      project.editor.messages.add(file.error());
    } else {
      pack.add_level(path);
    }
  };
  project.editor.dialogs.browse(std::move(request), project.tie());
}

void add_level_button(Project& project, float width) {
  if (ui::button("Add level", {.icon = Icon::add, .width = width})) ImGui::OpenPopup("add level");
  if (!begin_dropdown("add level")) return;

  if (ui::menu_item("New level", {.icon = Icon::add})) {
    project.later([&project] { add_new_level(project.editor, std::nullopt); });
  }
  static const std::vector<LevelTemplate> templates = level_templates();
  for (const LevelTemplate& start : templates) {
    if (!start.level.objects.empty() &&
        ui::menu_item("New: " + start.title, {.icon = Icon::file})) {
      project.later([&project, &start] { add_new_level(project.editor, start.level); });
    }
  }

  ImGui::Separator();
  if (ui::menu_item("Add a level\u2026", {.icon = Icon::open})) {
    browse_for_levels(project, {.title = "Add a level to the game", .extensions = {".json"}});
  }
  if (ui::menu_item("Add a folder\u2026", {.icon = Icon::folder})) {
    browse_for_levels(project, {.title = "Add a folder of levels",
                                .mode = FileRequest::Mode::folder,
                                .extensions = {".json"}});
  }
  for (const auto& tab : project.editor.workspace.tabs()) {
    const Document& open = tab->document;
    if (!open.path().empty() && project.pack().place_of(open.path())) continue;
    if (!ui::menu_item("Add " + open.title(), {.icon = Icon::link})) continue;

    project.later([&project, id = open.id()] {
      Workspace& workspace = project.editor.workspace;
      const auto add = project.tie().guard([&workspace, id] {
        if (const Document* saved = workspace.find_document(id)) {
          workspace.pack()->add_level(saved->path());
        }
      });
      Document* document = workspace.find_document(id);
      if (document != nullptr) document->path().empty() ? workspace.save(*document, add) : add();
    });
  }
  ImGui::EndPopup();
}

void add_card_button(Project& project, float width) {
  if (ui::button(
          "Add card",
          {.icon = Icon::add, .tooltip = "A screen of picture, words and music", .width = width})) {
    ImGui::OpenPopup("add card");
  }
  if (!begin_dropdown("add card")) return;

  // Of a long pack, the levels near the chosen one.
  const std::size_t first = project.level - std::min<std::size_t>(project.level, 6);
  for (std::size_t i = first; i < std::min(first + 14, project.level_count()); ++i) {
    if (ui::menu_item(fmt::format("Before {}  {}", i + 1, project.level_name(i)))) {
      add_card(project, CardWhen::before_level, project.pack().pack().levels[i]);
    }
  }
  ImGui::Separator();
  for (const CardWhen when : {CardWhen::ending, CardWhen::credits}) {
    if (ui::menu_item(screen_title(when))) add_card(project, when, "");
  }
  ImGui::EndPopup();
}

void outline_heading(std::string_view text) {
  ImGui::Dummy({0, ui::px(6)});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui::px(6));
  ui::label(text, ui::color::faint, ui::Font::small);
}

void draw_outline_rows(Project& project) {
  const std::shared_ptr<const Face> face = project.pack().face();
  std::vector<bool> is_listed(face->cards.size());
  const auto card_rows = [&](CardWhen when, const std::string& level) {
    for (const std::size_t index : face->cards_for(when, level)) {
      if (is_listed[index]) continue;
      is_listed[index] = true;
      plain_row(project, {Spot::Kind::card, index}, card_title(face->cards[index]), card_icon);
    }
  };

  plain_row(project, {}, "Game and menu", Icon::settings);
  plain_row(project, {Spot::Kind::hud}, "HUD", Icon::heart);
  screen_row(project, CardWhen::level_clear, Icon::flag);
  screen_row(project, CardWhen::game_over, Icon::close);

  outline_heading("In order of play");
  screen_row(project, CardWhen::title, Icon::home);
  for (std::size_t index = 0; index < project.level_count(); ++index) {
    card_rows(CardWhen::before_level, project.pack().pack().levels[index]);
    level_row(project, index);
  }
  card_rows(CardWhen::ending, "");
  card_rows(CardWhen::credits, "");
  screen_row(project, CardWhen::victory, Icon::trophy);

  // Those whose level is not in the pack.
  for (const StoryCard& card : face->cards) {
    if (is_story(card.when)) card_rows(card.when, card.level);
  }
}

}  // namespace

void draw_outline(Project& project) {
  const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  add_level_button(project, width);
  ImGui::SameLine();
  add_card_button(project, width);

  if (ui::begin_child("rows", {0, 0})) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui::px(8), ui::px(2)});
    draw_outline_rows(project);
    ImGui::PopStyleVar();
  }
  ImGui::EndChild();
}

void draw_level_strip(Project& project) {
  const ImVec2 size{ui::px(100), ui::px(96)};
  const float right = ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x;
  for (std::size_t index = 0; index < project.level_count(); ++index) {
    const ui::Scope scope(index);
    if (index > 0 && ImGui::GetItemRectMax().x + ui::px(4) + size.x <= right) {
      ImGui::SameLine(0, ui::px(4));
    }
    if (ImGui::InvisibleButton("level", size)) project.open_level(index);
    if (!ImGui::IsItemVisible()) continue;

    const std::string name = project.level_name(index);
    ui::record(name);
    drag_and_drop(project, {Spot::Kind::level, index}, name);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("level menu");

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    const bool is_current = project.open_document(index) == project.editor.document();
    if (is_current || ImGui::IsItemHovered()) {
      list.AddRectFilled(min, max, is_current ? ui::color::selected : ui::color::raised, ui::px(5));
    }
    list.AddImageRounded(project.level_picture(index), {min.x + ui::px(2), min.y + ui::px(2)},
                         {max.x - ui::px(2), min.y + ui::px(74)}, {0, 0}, {1, 1}, IM_COL32_WHITE,
                         ui::px(4));
    ui::draw_text_in(list, {min.x + ui::px(4), min.y + ui::px(75)}, max,
                     fmt::format("{}  {}", index + 1, name), ui::color::text, ui::Font::small);
    level_menu(project, index);
  }
  add_level_button(project, 0);
}

}  // namespace kasuri::forms
