#include <algorithm>
#include <cmath>

#include "editor/ui/features.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {
namespace {

class PackEditor final : public Feature {
 public:
  explicit PackEditor(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override;
  bool open_file(const std::string& path) override;
  void draw_dialogs() override;

 private:
  void draw_details(PackDocument& document);
  void draw_levels(PackDocument& document);
  void draw_entry(PackDocument& document, std::size_t index);
  void draw_adding(PackDocument& document);
  void browse_to_add(FileRequest request, void (PackDocument::*add)(const std::string&));

  Editor& editor_;
  Memory memory_;
};

std::vector<Command> PackEditor::commands() {
  const auto open_pack = [this] {
    editor_.dialogs.browse(
        {.title = "Open a pack",
         .extensions = {pack_extension},
         .chosen = [this](const std::string& path) { open_any_file(editor_, path); }},
        Tie());
  };
  return {{.id = "pack.new",
           .label = "New pack\u2026",
           .menu = Menu::file,
           .order = 250,
           .icon = Icon::package,
           .help = "An ordered list of levels, with a title",
           .needs_level = false,
           .run = [this] { editor_.workspace.new_pack(); }},
          {.id = "pack.open",
           .label = "Open pack\u2026",
           .menu = Menu::file,
           .order = 251,
           .icon = Icon::package,
           .help = "Changes a pack's title and levels",
           .needs_level = false,
           .run = open_pack}};
}

bool PackEditor::open_file(const std::string& path) {
  if (!is_pack_file(path)) return false;

  editor_.workspace.open_pack(path);
  return true;
}

void PackEditor::draw_details(PackDocument& document) {
  Pack pack = document.pack();
  row_label("Title", "Shown on the player's title screen.");
  ui::text_field("pack title", pack.title, {.hint = "My game", .live = true});
  row_label("Author", "Who made it.");
  ui::text_field("pack author", pack.author, {.live = true});

  row_label("Lives",
            "How many the player starts with. Score and lives carry on from level to level.");
  const NumberLook look{pack.lives ? std::to_string(*pack.lives) : "",
                        "As the first level says",
                        {},
                        {},
                        ImGui::GetContentRegionAvail().x};
  const NumberEdit edit = number_box(memory_, "pack lives", look);
  if (edit.kind == NumberEdit::Kind::cleared) pack.lives.reset();

  if (edit.kind == NumberEdit::Kind::typed || edit.kind == NumberEdit::Kind::dragged) {
    const int before = document.settled_value().lives.value_or(3);
    const double lives =
        edit.kind == NumberEdit::Kind::typed ? edit.value : before + edit.value / 10;
    pack.lives = static_cast<int>(std::clamp(std::round(lives), 1.0, 1e6));
  }

  // What is being typed or dragged is one step, when it ends.
  if (pack != document.pack()) {
    if (!document.in_gesture()) document.begin_gesture("Edit the details");
    document.update_gesture(std::move(pack));
  }
  if (!ImGui::IsAnyItemActive()) document.end_gesture();
}

void PackEditor::draw_entry(PackDocument& document, std::size_t index) {
  const ui::Scope scope(index);
  const PackEntry entry = document.entry(index);
  const float button = ImGui::GetFrameHeight();
  const float buttons = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 4 * button;
  const bool sound = entry.trouble.empty();

  ImGui::AlignTextToFramePadding();
  ui::label(sound ? std::to_string(index + 1) : icon_text(Icon::error),
            sound ? ui::color::faint : ui::color::error);
  ImGui::SameLine(ui::px(38));
  ui::label(ui::elided(entry.name, (buttons - ImGui::GetCursorPosX()) * 0.6F),
            sound ? ui::color::text : ui::color::error);
  ui::tooltip(entry.path, entry.trouble);
  ImGui::SameLine();
  ui::label(ui::elided(sound ? name_of(entry.path) : entry.trouble,
                       buttons - ImGui::GetCursorPosX() - ui::px(6)),
            ui::color::faint);

  ImGui::SameLine(buttons);
  if (ui::icon_button("Open in a tab", Icon::edit)) {
    editor_.frames.defer([this, path = entry.path] { open_any_file(editor_, path); });
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Earlier", Icon::arrow_up, false, index > 0))
    document.swap_levels(index, index - 1);
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Later", Icon::arrow_down, false,
                      index + 1 < document.pack().levels.size())) {
    document.swap_levels(index, index + 1);
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Take out of the pack", Icon::close)) document.remove_level(index);
}

void PackEditor::draw_levels(PackDocument& document) {
  ui::label("Levels, in order of play", ui::color::dim);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::color::field);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::px(10), ui::px(6)});
  ImGui::BeginChild("levels", {0, ui::px(230)}, ImGuiChildFlags_Border);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();

  // Only the levels in view are read. A row's button can shorten the list.
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(document.pack().levels.size()));
  while (rows.Step()) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      const auto index = static_cast<std::size_t>(row);
      if (index < document.pack().levels.size()) draw_entry(document, index);
    }
  }
  if (document.pack().levels.empty()) {
    ui::empty_state(Icon::package, "No levels yet", "Add the levels that make up your game.");
  }
  ImGui::EndChild();
}

void PackEditor::browse_to_add(FileRequest request, void (PackDocument::*add)(const std::string&)) {
  const PackDocument& document = *editor_.workspace.pack();
  if (const std::size_t count = document.pack().levels.size(); count > 0) {
    request.folder = folder_of(document.entry(count - 1).path);
  }
  request.chosen = [this, add](const std::string& path) { (editor_.workspace.pack()->*add)(path); };
  editor_.dialogs.browse(std::move(request), Tie([this, id = document.id()] {
                           return editor_.workspace.pack() != nullptr &&
                                  editor_.workspace.pack()->id() == id;
                         }));
}

void PackEditor::draw_adding(PackDocument& document) {
  if (ui::button("Add a level\u2026", {.icon = Icon::add})) {
    browse_to_add({.title = "Add a level to the pack", .extensions = {".json"}},
                  &PackDocument::add_level);
  }

  ImGui::SameLine();
  if (ui::button("Add a folder\u2026",
                 {.icon = Icon::folder, .tooltip = "Every level in it, by name"})) {
    browse_to_add({.title = "Add a folder of levels", .mode = FileRequest::Mode::folder},
                  &PackDocument::add_folder);
  }

  const Document* level = editor_.document();
  const bool saved = level != nullptr && !level->path().empty();
  ImGui::SameLine();
  if (ui::button("Add the open level",
                 {.icon = Icon::file, .tooltip = saved ? "" : "Save it first", .enabled = saved}) &&
      saved) {
    document.add_level(level->path());
  }
}

void draw_pack_undoing(PackDocument& document) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool keys =
      io.KeyCtrl && !io.WantTextInput && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
  const bool z = keys && ImGui::IsKeyPressed(ImGuiKey_Z);
  const bool y = keys && ImGui::IsKeyPressed(ImGuiKey_Y);

  ImGui::SameLine(ImGui::GetContentRegionMax().x - 2 * ImGui::GetFrameHeight());
  if (ui::icon_button("Undo in the pack", Icon::undo, false, document.can_undo()) ||
      (z && !io.KeyShift)) {
    document.undo();
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Redo in the pack", Icon::redo, false, document.can_redo()) || y ||
      (z && io.KeyShift)) {
    document.redo();
  }
}

void PackEditor::draw_dialogs() {
  PackDocument* document = editor_.workspace.pack();
  bool stays = document != nullptr;
  bool saves = false;
  if (ui::begin_dialog("Pack", stays, Tie(), {560, 0})) {
    draw_details(*document);
    ImGui::Spacing();
    draw_levels(*document);
    draw_adding(*document);
    draw_pack_undoing(*document);
    const std::string& trouble = editor_.workspace.pack_trouble();
    if (!trouble.empty()) ui::paragraph(trouble, ui::color::error);

    const int pressed =
        ui::dialog_buttons({"Save pack", "Close"}, document->why_not_saved().empty());
    saves = pressed == 0;
    if (pressed == 1) stays = false;
    ui::end_dialog();
  } else if (stays) {
    editor_.frames.redraw();  // It waits for the file browser to close.
  }

  if (saves) {
    editor_.workspace.save_and_close(*document);
  } else if (document != nullptr && !stays) {
    editor_.workspace.close(*document);
  }
}

}  // namespace

std::unique_ptr<Feature> make_pack_editor(Editor& editor) {
  return std::make_unique<PackEditor>(editor);
}

}  // namespace kasuri::forms
