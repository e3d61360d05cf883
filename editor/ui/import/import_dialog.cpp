#include "editor/ui/import/import_dialog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/system/disk.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// The folder that the last import's own folder was made in.
constexpr std::string_view imports_preference = "import_folder";

/// Not the source's folder, which is often a game's, or cannot be written to.
std::string proposed_folder(const Editor& editor, const Import& import) {
  std::string parent = editor.preferences[imports_preference].text();
  if (parent.empty()) parent = absolute_path(home_folder());
  return join_path(parent, stem_of(import.pack ? import.pack_file : import.levels.front().file));
}

}  // namespace

void ImportDialog::open(const std::string& path) {
  ++openings_;
  open_ = true;
  path_ = path;
  trouble_.clear();
  reading_.start(reading_import(path));
}

void ImportDialog::take_result() {
  editor_.frames.redraw();
  std::optional<Result<Import>> read = reading_.take(0.01);
  if (!read) return;

  Result<Import>& import = *read;
  if (!import) {
    trouble_ = describe(import.error());
    return;
  }
  import_ = std::move(*import);
  folder_ = proposed_folder(editor_, *import_);
  show_level(0);
}

void ImportDialog::show_level(std::size_t index) {
  level_ = index;
  preview_.emplace(*import_, index);
}

void ImportDialog::draw_levels(ImVec2 size) {
  const std::size_t count = import_->levels.size();
  const std::size_t before = level_;
  if (!ImGui::GetIO().WantTextInput) {
    if (ImGui::IsKeyPressed(ImGuiKey_DownArrow) && level_ + 1 < count) show_level(level_ + 1);
    if (ImGui::IsKeyPressed(ImGuiKey_UpArrow) && level_ > 0) show_level(level_ - 1);
  }
  const bool stepped = level_ != before;

  ImGui::BeginChild("levels", size);
  for (std::size_t i = 0; i < count; ++i) {
    const Value& root = import_->levels[i].level.root;
    const ui::Scope scope(i);
    if (ui::selectable(fmt::format("{}. {}", i + 1, root["name"].text()), i == level_))
      show_level(i);
    if (root.has("author")) ui::tooltip(root["name"].text(), "by " + root["author"].text());
    if (stepped && i == level_) ImGui::SetScrollHereY();
  }
  ImGui::EndChild();
}

void ImportDialog::draw_notes() {
  if (import_->notes.empty()) {
    ui::icon(Icon::check, ui::color::success);
    ImGui::SameLine();
    ui::label("Everything is carried over.", ui::color::dim);
    return;
  }

  ui::label("What differs from the original", ui::color::text, ui::Font::strong);
  if (import_->notes.size() > 1) {
    ImGui::SameLine();
    ui::label(fmt::format("{} notes", import_->notes.size()), ui::color::dim);
  }
  const auto lines = static_cast<float>(std::min<std::size_t>(import_->notes.size() + 1, 4));
  ImGui::BeginChild("notes", {0, lines * ImGui::GetTextLineHeightWithSpacing()});
  for (const Problem& note : import_->notes) {
    ui::icon(Icon::warning, ui::color::warning);
    ImGui::SameLine();
    ui::paragraph(note.line > 0 ? fmt::format("line {}: {}", note.line, note.message)
                                : note.message);
  }
  ImGui::EndChild();
}

void ImportDialog::choose(const std::string& folder) {
  folder_ = folder;
  trouble_.clear();
}

Tie ImportDialog::tie_to_import() const {
  return Tie([this, then = openings_] { return open_ && openings_ == then; });
}

void ImportDialog::browse() {
  editor_.dialogs.browse({.title = "Import into",
                          .mode = FileRequest::Mode::folder,
                          .folder = folder_of(folder_),
                          .chosen = [this](const std::string& folder) { choose(folder); }},
                         tie_to_import());
}

void ImportDialog::draw_folder() {
  ImGui::AlignTextToFramePadding();
  ui::label("Into folder");
  ImGui::SameLine();
  std::string typed = folder_;
  if (ui::text_field("Folder", typed, {.width = -ui::px(104), .live = true}) && typed != folder_)
    choose(typed);
  ImGui::SameLine();
  if (ui::button("Browse…", {.width = -1})) browse();
}

void ImportDialog::write(Existing existing) {
  const std::string folder = absolute_path(folder_);
  const auto written = write_import(*import_, folder, existing);
  if (!written) {
    const bool clashes = written.error().code == "exists";
    trouble_ =
        fmt::format("{}{} {}", written.error().file, clashes ? "" : ":", written.error().message);
    if (!clashes) return;

    editor_.dialogs.ask(
        {"Replace what is there?",
         std::exchange(trouble_, {}) + ". Replacing loses any edits in those files.",
         {{"Choose another folder", [this] { browse(); }},
          {"Replace", [this] { write(Existing::replace); }, true},
          {"Cancel"}}},
        tie_to_import());
    return;
  }

  editor_.preferences.set(imports_preference, folder_of(folder));
  for (const Problem& note : import_->notes) {
    editor_.messages.add(Tone::info, note.message);
  }
  open_any_file(editor_, join_path(folder, import_->levels[level_].file));
  const std::string pack = import_->pack ? " as the pack " + import_->pack_file : "";
  editor_.messages.add(Tone::success,
                       fmt::format("Imported {} into {}{}", summary_of(*import_), folder, pack));
  open_ = false;
}

void ImportDialog::draw() {
  if (open_ && reading_.active()) take_result();
  if (!open_) {
    preview_.reset();
    import_.reset();
  }
  if (!ui::begin_dialog("Import", open_, Tie(), {import_ ? 780.0F : 520.0F, 0})) return;

  ui::label(ui::elided(name_of(path_), ui::px(380)), ui::color::text, ui::Font::strong);
  if (!import_) {
    ui::paragraph(reading_.active() ? "Reading…" : trouble_,
                  reading_.active() ? ui::color::dim : ui::color::error);
    if (ui::dialog_buttons({"Close"}) == 0) open_ = false;
    ui::end_dialog();
    return;
  }

  ImGui::SameLine();
  ui::label(fmt::format("{}, {}", name_of(import_->format), summary_of(*import_)), ui::color::dim);

  const float height =
      std::clamp(ImGui::GetIO().DisplaySize.y - ui::px(380), ui::px(120), ui::px(380));
  if (import_->pack) {
    draw_levels({ui::px(220), height});
    ImGui::SameLine();
  }
  ImGui::BeginGroup();
  preview_->draw(editor_, {ImGui::GetContentRegionAvail().x, height});
  ImGui::EndGroup();

  draw_notes();
  draw_folder();
  if (!trouble_.empty()) ui::paragraph(trouble_, ui::color::error);

  const int pressed = ui::dialog_buttons({"Import and open", "Cancel"}, !folder_.empty());
  if (pressed == 0) write(Existing::keep);
  if (pressed == 1) open_ = false;
  ui::end_dialog();
}

}  // namespace kasuri
