#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/document/pack_draft.hpp"
#include "editor/document/recovery.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/pack/pack_editor.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {
namespace {

class PackEditor final : public Feature {
 public:
  explicit PackEditor(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override;
  bool open_file(const std::string& path) override;
  bool recover(const LostWork& work) override;
  void draw_dialogs() override;
  bool may_quit() override;

 private:
  void start(PackDraft draft);
  void close();
  void keep_safe();
  bool is_free_for(const std::string& name);
  void draw_details();
  void draw_levels();
  void draw_entry(std::size_t index);
  void draw_adding();
  void draw_undoing();
  void save(bool then_close);
  void save_to(const std::string& path, bool then_close);
  void ask_to_close();

  Editor& editor_;
  Memory memory_;
  PackDraft draft_;
  PackHistory history_;
  std::optional<PackDraft> kept_;  ///< As the recovery copy has it.
  double kept_at_ = 0;
  bool open_ = false;

  int lives_before_drag_ = 0;
  std::string failure_;
};

std::vector<Command> PackEditor::commands() {
  const auto open_pack = [this] {
    editor_.dialogs.browse(
        {.title = "Open a pack",
         .extensions = {pack_extension},
         .chosen = [this](const std::string& path) { open_any_file(editor_, path); }});
  };
  return {{.id = "pack.new",
           .label = "New pack\u2026",
           .menu = Menu::file,
           .order = 250,
           .icon = Icon::package,
           .help = "An ordered list of levels, with a title",
           .needs_level = false,
           .run = [this] { start({}); }},
          {.id = "pack.open",
           .label = "Open pack\u2026",
           .menu = Menu::file,
           .order = 251,
           .icon = Icon::package,
           .help = "Changes a pack's title and levels",
           .needs_level = false,
           .run = open_pack}};
}

void PackEditor::start(PackDraft draft) {
  draft_ = std::move(draft);
  kept_.reset();
  history_ = {};
  history_.note(draft_);
  open_ = true;
  failure_.clear();
}

void PackEditor::close() {
  open_ = false;
  editor_.workspace.recovery().forget_pack();
}

bool PackEditor::is_free_for(const std::string& name) {
  if (!open_ || !draft_.modified()) return true;
  failure_ = "Save or close this pack before you open " + name;
  return false;
}

bool PackEditor::recover(const LostWork& work) {
  if (!is_free_for(work.title)) return false;

  Result<PackDraft> draft = recovered_pack_draft(work.copy, work.path, work.base);
  if (!draft) {
    editor_.messages.add(draft.error());
    return false;
  }
  start(std::move(*draft));
  keep_safe();
  return true;
}

void PackEditor::keep_safe() {
  // Once a second even with no change, so that a failure is told of and tried again.
  const bool same = kept_ && kept_->pack == draft_.pack && kept_->entries == draft_.entries;
  if (same && editor_.host.now() < kept_at_ + 1) return;
  kept_ = draft_;
  kept_at_ = editor_.host.now();
  editor_.workspace.recovery().update(draft_);
}

bool PackEditor::open_file(const std::string& path) {
  const bool is_pack = extension_of(path) == pack_extension ||
                       (extension_of(path) == ".json" && kind_of_file(path) == DocumentKind::pack);
  if (!is_pack) return false;

  if (!is_free_for(name_of(path))) return true;

  std::vector<Problem> problems;
  if (Result<PackDraft> draft = open_pack_draft(path, &problems)) {
    start(std::move(*draft));
    for (const Problem& problem : problems) {
      editor_.messages.add(problem);
    }
  } else {
    editor_.messages.add(draft.error());
  }
  return true;
}

void PackEditor::save_to(const std::string& path, bool then_close) {
  const Result<void> saved = save_pack_draft(draft_, path);
  failure_ = saved ? "" : describe(saved.error());
  if (!saved) return editor_.messages.add(saved.error());

  editor_.messages.add(Tone::success, "Saved " + name_of(path));
  if (then_close) close();
}

void PackEditor::save(bool then_close) {
  if (draft_.entries.empty()) {
    failure_ = "A pack needs at least one level before it can be saved.";
  } else if (draft_.changed_on_disk()) {
    editor_.dialogs.ask(
        {"The pack has changed on disk",
         name_of(draft_.path) + " was changed by something else since you opened it.",
         {{"Overwrite it", [this, then_close] { save_to(draft_.path, then_close); }, true},
          {"Cancel"}}});
  } else if (draft_.had_comments) {
    editor_.dialogs.ask(
        {"Comments will be lost",
         name_of(draft_.path) + " has comments, which saving does not keep.",
         {{"Save without comments", [this, then_close] { save_to(draft_.path, then_close); }},
          {"Cancel"}}});
  } else if (!draft_.path.empty()) {
    save_to(draft_.path, then_close);
  } else {
    editor_.dialogs.browse(
        {.title = "Save the pack",
         .mode = FileRequest::Mode::save,
         .extensions = {pack_extension},
         .folder = draft_.entries.empty() ? "" : folder_of(draft_.entries.front().path),
         .name = std::string("game") + pack_extension,
         .chosen = [this, then_close](const std::string& path) { save_to(path, then_close); }});
  }
}

void PackEditor::ask_to_close() {
  if (!draft_.modified()) {
    close();
    return;
  }
  editor_.dialogs.ask(
      {"Save the pack?",
       "It has changes that are not saved.",
       {{"Save", [this] { save(true); }}, {"Don't save", [this] { close(); }, true}, {"Cancel"}}});
}

bool PackEditor::may_quit() {
  if (open_) ask_to_close();
  return !open_;
}

void PackEditor::draw_details() {
  Pack& pack = draft_.pack;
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
  if (edit.kind == NumberEdit::Kind::none) lives_before_drag_ = pack.lives.value_or(3);

  if (edit.kind == NumberEdit::Kind::typed || edit.kind == NumberEdit::Kind::dragged) {
    const double lives =
        edit.kind == NumberEdit::Kind::typed ? edit.value : lives_before_drag_ + edit.value / 10;
    pack.lives = static_cast<int>(std::clamp(std::round(lives), 1.0, 1e6));
  }
}

void PackEditor::draw_entry(std::size_t index) {
  const ui::Scope scope(index);
  std::vector<PackEntry>& entries = draft_.entries;
  const PackEntry entry = entries[index];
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
  if (ui::icon_button("Open in a tab", Icon::edit)) open_any_file(editor_, entry.path);
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Earlier", Icon::arrow_up, false, index > 0))
    std::swap(entries[index], entries[index - 1]);
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Later", Icon::arrow_down, false, index + 1 < entries.size())) {
    std::swap(entries[index], entries[index + 1]);
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Take out of the pack", Icon::close)) {
    entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

void PackEditor::draw_levels() {
  ui::label("Levels, in order of play", ui::color::dim);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::color::field);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui::px(10), ui::px(6)});
  ImGui::BeginChild("levels", {0, ui::px(230)}, ImGuiChildFlags_Border);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();

  for (std::size_t i = 0; i < draft_.entries.size(); ++i) {
    draw_entry(i);
  }
  if (draft_.entries.empty()) {
    ui::empty_state(Icon::package, "No levels yet", "Add the levels that make up your game.");
  }
  ImGui::EndChild();
}

void PackEditor::draw_adding() {
  const auto add = [this](const std::string& path) { draft_.entries.push_back(pack_entry(path)); };
  const std::string near = draft_.entries.empty() ? "" : folder_of(draft_.entries.back().path);

  if (ui::button("Add a level\u2026", {.icon = Icon::add})) {
    editor_.dialogs.browse({.title = "Add a level to the pack",
                            .extensions = {".json"},
                            .folder = near,
                            .chosen = add});
  }

  ImGui::SameLine();
  if (ui::button("Add a folder\u2026",
                 {.icon = Icon::folder, .tooltip = "Every level in it, by name"})) {
    editor_.dialogs.browse(
        {.title = "Add a folder of levels",
         .mode = FileRequest::Mode::folder,
         .folder = near,
         .chosen = [this](const std::string& folder) { add_folder(draft_, folder); }});
  }

  const Document* document = editor_.document();
  const bool saved = document != nullptr && !document->path().empty();
  ImGui::SameLine();
  if (ui::button("Add the open level",
                 {.icon = Icon::file, .tooltip = saved ? "" : "Save it first", .enabled = saved}) &&
      saved) {
    add(document->path());
  }
}

void PackEditor::draw_undoing() {
  // What is being typed or dragged is one step, when it ends.
  if (!ImGui::IsAnyItemActive()) history_.note(draft_);

  const ImGuiIO& io = ImGui::GetIO();
  const bool keys =
      io.KeyCtrl && !io.WantTextInput && ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows);
  const bool z = keys && ImGui::IsKeyPressed(ImGuiKey_Z);
  const bool y = keys && ImGui::IsKeyPressed(ImGuiKey_Y);

  ImGui::SameLine(ImGui::GetContentRegionMax().x - 2 * ImGui::GetFrameHeight());
  if (ui::icon_button("Undo in the pack", Icon::undo, false, history_.can_undo()) ||
      (z && !io.KeyShift)) {
    history_.undo(draft_);
  }
  ImGui::SameLine(0, 0);
  if (ui::icon_button("Redo in the pack", Icon::redo, false, history_.can_redo()) || y ||
      (z && io.KeyShift)) {
    history_.redo(draft_);
  }
}

void PackEditor::draw_dialogs() {
  bool stays = open_;
  if (ui::begin_dialog("Pack", stays, {560, 0})) {
    draw_details();
    ImGui::Spacing();
    draw_levels();
    draw_adding();
    draw_undoing();
    keep_safe();
    if (!failure_.empty()) ui::paragraph(failure_, ui::color::error);

    const int pressed = ui::dialog_buttons({"Save pack", "Close"}, !draft_.entries.empty());
    if (pressed == 0) save(true);
    if (pressed == 1) stays = false;
    ui::end_dialog();
  } else if (stays) {
    editor_.frames.redraw();  // It waits for the file browser to close.
  }
  if (open_ && !stays) ask_to_close();
}

}  // namespace

std::unique_ptr<Feature> make_pack_editor(Editor& editor) {
  return std::make_unique<PackEditor>(editor);
}

}  // namespace kasuri::forms
