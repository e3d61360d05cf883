#include "editor/ui/export/export_dialog.hpp"

#include <fmt/core.h>

#include <array>

#include "editor/system/page.hpp"
#include "editor/ui/kit/widgets.hpp"
#include "shared/format/files.hpp"
#include "shared/format/pack_file.hpp"

namespace kasuri {
namespace {

using ExportState = ExportJob::State;

/// In the order of ExportTarget.
constexpr std::array<const char*, 9> export_summaries{
    "One page that plays in a browser, from disk or from any host.",
    "One program that needs nothing installed.",
    "A program with its libraries. It needs only X and OpenGL.",
    "A PNG of the whole level.",
    "A map that Tiled opens, and that Kasuri can import again.",
    "Each type's hitboxes and clips, and the collision table, for any engine.",
    "A module of hitboxes and clips, for LÖVE or any Lua from 5.1 on.",
    "One header of hitboxes and clips, for C99 and C++.",
    "A folder with a Godot 4 scene for each type. Put it anywhere in a project."};

constexpr std::array<double, 3> picture_scales{1, 2, 4};
constexpr std::size_t most_export_problems = 50;

/// Starts a line with its caption.
void export_row(std::string_view caption) {
  ImGui::AlignTextToFramePadding();
  ui::label(caption, ui::color::dim);
  ImGui::SameLine(ui::px(96));
}

/// A path, and a button that browses for it. Returns whether that was pressed.
bool export_path_field(std::string_view name, std::string& path) {
  const float button = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
  ui::text_field(name, path, {.width = -button, .live = true, .select_all = false});
  ImGui::SameLine();
  const ui::Scope scope(name);
  return ui::icon_button("Browse", Icon::folder);
}

void export_status(Icon icon, ImU32 color, std::string_view text) {
  ui::icon(icon, color);
  ImGui::SameLine();
  ui::paragraph(text, ui::color::text);
}

}  // namespace

void ExportDialog::open(ExportChoice choice) {
  choice_ = std::move(choice);
  if (choice_.output.empty()) propose_output(false);
  tie_ = editor_.workspace.tie_to_level();
  open_ = true;
}

bool ExportDialog::draw() {
  if (!ui::begin_dialog("Export", open_, tie_, {580, 0})) return false;

  const Value before = choice_to_value(choice_);
  ImGui::BeginDisabled(job_.busy());
  draw_choices();
  ImGui::EndDisabled();
  if (choice_to_value(choice_) != before) job_.dismiss();

  draw_state();
  const bool pressed = draw_buttons();
  ui::end_dialog();
  return pressed;
}

void ExportDialog::choose_target(ExportTarget target) {
  const bool archive = choice_.is_archive();
  choice_.target = target;
  if (!takes_packs(target)) choice_.pack.clear();
  propose_output(archive);
}

void ExportDialog::draw_targets() {
  const auto row = [this](const char* caption, ExportTarget first,
                          const std::vector<std::string>& labels) {
    export_row(caption);
    int chosen = static_cast<int>(choice_.target) - static_cast<int>(first);
    if (ui::segmented(caption, chosen, labels, -1)) {
      choose_target(static_cast<ExportTarget>(static_cast<int>(first) + chosen));
    }
  };
  if (editor_.document() == nullptr) {
    row("For", ExportTarget::web, {"Web", "Windows", "Linux", "Picture"});
  } else {
    row("Level", ExportTarget::web, {"Web", "Windows", "Linux", "Picture", "Tiled"});
    row("Hitboxes", ExportTarget::hitboxes, {"JSON", "Lua", "C", "Godot"});
  }
  export_row("");
  ui::paragraph(export_summaries[static_cast<std::size_t>(choice_.target)]);
  ImGui::Spacing();
}

void ExportDialog::draw_choices() {
  draw_targets();
  if (takes_packs(choice_.target)) draw_source();

  if (choice_.target == ExportTarget::png) {
    export_row("Size");
    int scale = choice_.scale >= 4 ? 2 : choice_.scale >= 2 ? 1 : 0;
    if (ui::segmented("Size", scale, {"1×", "2×", "4×"})) {
      choice_.scale = picture_scales[static_cast<std::size_t>(scale)];
    }
    ImGui::SameLine(0, ui::px(20));
    ui::checkbox("Hitboxes and zones", choice_.overlays);
  }
  draw_destination();
}

void ExportDialog::draw_source() {
  const FileRequest browse{.title = "Choose a pack",
                           .extensions = {pack_extension},
                           .chosen = [this](const std::string& path) {
                             choice_.pack = path;
                             propose_output(choice_.is_archive());
                           }};

  const PackDocument* pack = editor_.workspace.pack();
  const std::string open_pack = pack == nullptr ? "" : pack->path();
  if (editor_.document() == nullptr) return draw_unsaved();

  export_row("Game");
  int source = choice_.pack.empty() ? 0 : 1;
  if (ui::segmented("Game", source,
                    {"This level", open_pack.empty() ? "A pack…" : "The whole game"})) {
    if (source == 1 && open_pack.empty()) {
      editor_.dialogs.browse(browse);
    } else {
      choice_.pack = source == 1 ? open_pack : "";
      propose_output(choice_.is_archive());
    }
  }
  if (choice_.pack.empty()) return;

  export_row("Pack");
  if (export_path_field("Pack", choice_.pack)) editor_.dialogs.browse(browse);
  if (same_file(choice_.pack, open_pack)) return draw_unsaved();
  export_row("");
  ui::label("Its levels are exported as they were last saved.", ui::color::dim);
}

void ExportDialog::draw_unsaved() {
  const std::vector<EditedFile*> unsaved = editor_.workspace.unsaved_of_pack();
  if (unsaved.empty()) return;

  export_row("");
  if (ui::button("Save all", {.icon = Icon::save})) {
    editor_.frames.defer([this] { editor_.workspace.save_whole_pack(); });
  }
  ImGui::SameLine();
  ui::paragraph(fmt::format("Unsaved edits of {}{} are not exported.", unsaved.front()->title(),
                            unsaved.size() > 1 ? " and more" : ""),
                ui::color::warning);
}

void ExportDialog::draw_destination() {
  bool archive = choice_.is_archive();
  export_row(in_browser ? "Download" : choice_.is_folder() ? "Folder" : "File");
  if (in_browser) {
    std::string name = name_of(choice_.output);
    if (ui::text_field("Destination", name, {.select_all = false}) && !name_of(name).empty()) {
      choice_.output = join_path(folder_of(choice_.output), name_of(name));
    }
  } else if (export_path_field("Destination", choice_.output)) {
    FileRequest request{.title = "Export to", .mode = FileRequest::Mode::folder};
    if (!choice_.is_folder()) {
      request.mode = FileRequest::Mode::save;
      request.extensions = {export_extension(choice_.target, archive)};
      request.name = name_of(choice_.output);
    }
    if (file_exists(folder_of(choice_.output))) request.folder = folder_of(choice_.output);
    request.chosen = [this](const std::string& path) {
      choice_.output = path;
      job_.dismiss();
    };
    editor_.dialogs.browse(std::move(request));
  }

  // A folder is always downloaded as an archive.
  const bool web = choice_.target == ExportTarget::web;
  if (!is_playable(choice_.target) || (in_browser && !web)) return;
  export_row("");
  if (ui::checkbox(web ? "As a zip archive, ready for itch.io" : "As a zip archive", archive)) {
    propose_output(archive);
  }
}

void ExportDialog::draw_state() {
  const ExportState state = job_.state();
  const bool replaces = !in_browser && !choice_.is_folder() && file_exists(choice_.output);
  if (state == ExportState::idle && !replaces) return;
  ImGui::Spacing();
  ImGui::Separator();
  ImGui::Spacing();

  switch (state) {
    case ExportState::idle:
      return export_status(Icon::info, ui::color::dim, "This replaces the file that is there.");
    case ExportState::exporting:
      return export_status(Icon::clock, ui::color::dim, "Exporting…");
    case ExportState::needs_template:
      return export_status(Icon::wrench, ui::color::accent, template_build_notice(choice_.target));
    case ExportState::building: {
      const TemplateBuild::Progress& progress = job_.progress();
      export_status(Icon::wrench, ui::color::accent, "Building the player. The export follows.");
      ui::progress_bar(progress.fraction.value_or(0), progress.fraction ? "" : "Getting ready");
      return ui::label(ui::elided(progress.activity, ImGui::GetContentRegionAvail().x),
                       ui::color::faint);
    }
    case ExportState::needs_permission:
      export_status(Icon::warning, ui::color::warning,
                    "The game uses files from outside its folder. Whoever gets it would get them "
                    "too.");
      break;
    case ExportState::refused:
      export_status(Icon::error, ui::color::error, "Nothing was exported.");
      break;
    case ExportState::done:
      export_status(
          Icon::check, ui::color::success,
          "Exported " + name_of(job_.report().result) + (in_browser ? ": see your downloads" : ""));
      break;
  }
  draw_problems();
}

void ExportDialog::draw_problems() {
  const ExportReport& report = job_.report();
  std::vector<std::pair<std::string, ImU32>> lines;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    for (Problem problem : report.problems) {
      if (problem.severity != severity) continue;
      problem.file = name_of(problem.file);
      lines.emplace_back(describe(problem),
                         severity == Severity::error ? ui::color::error : ui::color::warning);
    }
  }
  if (report.done()) {
    for (const std::string& path : report.used) {
      lines.emplace_back("Includes " + relative_path(path, folder_of(job_.request().source)),
                         ui::color::dim);
    }
  }
  if (lines.empty()) return;

  const float height = ui::px(lines.size() > 2 ? 150 : 76);
  ImGui::BeginChild("export problems", {0, height});
  for (std::size_t i = 0; i < lines.size() && i < most_export_problems; ++i) {
    ui::paragraph(lines[i].first, lines[i].second);
  }
  if (lines.size() > most_export_problems) {
    ui::paragraph(fmt::format("and {} more", lines.size() - most_export_problems));
  }
  ImGui::EndChild();
}

bool ExportDialog::draw_buttons() {
  const ExportState state = job_.state();
  std::vector<std::string> labels{"Export", "Close"};
  if (state == ExportState::needs_template) labels = {"Build and export", "Cancel"};
  if (state == ExportState::needs_permission) labels = {"Include them", "Cancel"};
  if (state == ExportState::building) labels = {"Export", "Cancel"};
  if (state == ExportState::done) labels = {"Done", "Copy path"};
  if (state == ExportState::done && in_browser) labels.pop_back();

  const bool ready = !job_.busy() && !choice_.output.empty();
  int pressed = ui::dialog_buttons(labels, ready);
  // Outside files are never taken by a stray Enter.
  if (ready && state != ExportState::needs_permission && ImGui::IsWindowFocused() &&
      ImGui::IsKeyPressed(ImGuiKey_Enter, false)) {
    pressed = 0;
  }
  if (pressed < 0) return false;

  if (state == ExportState::done && pressed == 1) {
    ImGui::SetClipboardText(job_.report().result.c_str());
  } else if (state == ExportState::done || pressed == 1) {
    open_ = false;
  } else if (state == ExportState::needs_template) {
    job_.build_template();
  } else if (state == ExportState::needs_permission) {
    job_.allow_outside();
  } else {
    // A path that was typed starts from the level, not from wherever the editor was started.
    choice_.output = join_path(editor_.workspace.front()->folder(), choice_.output);
    if (!choice_.pack.empty())
      choice_.pack = join_path(editor_.workspace.front()->folder(), choice_.pack);
    return true;
  }
  return false;
}

void ExportDialog::propose_output(bool archive) {
  const EditedFile* document = editor_.workspace.front();
  if (document == nullptr) return;

  const std::string folder =
      choice_.output.empty() ? join_path(document->folder(), "export") : folder_of(choice_.output);
  const std::string title = !choice_.pack.empty()      ? stem_of(choice_.pack)
                            : document->path().empty() ? document->title()
                                                       : stem_of(document->path());
  choice_.output = proposed_output(folder, title, choice_.target, archive);
}

}  // namespace kasuri
