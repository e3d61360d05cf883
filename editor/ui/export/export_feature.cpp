#include <map>

#include "editor/system/page.hpp"
#include "editor/ui/export/export_dialog.hpp"
#include "editor/ui/features.hpp"
#include "editor/ui/web/transfers.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// Each saved level's last export, by the level's path.
constexpr std::string_view exports_preference = "exports";

class ExportFeature : public Feature {
 public:
  explicit ExportFeature(Editor& editor) : editor_(editor), dialog_(editor, job_) {}

  std::vector<Command> commands() override {
    const auto idle = [this] { return !job_.busy() && editor_.workspace.front() != nullptr; };
    return {
        {.id = "export.dialog",
         .label = "Export…",
         .menu = Menu::file,
         .order = 400,
         .shortcuts = {"Ctrl+Shift+E"},
         .icon = Icon::export_,
         .help = "Make a game for the web, Windows or Linux, a picture, a Tiled map, or hitboxes.",
         .toolbar = Command::Toolbar::right,
         .needs_level = false,
         .enabled = idle,
         .run = [this] { ask(); }},
        {.id = "export.hitboxes",
         .label = "Export hitboxes…",
         .menu = Menu::file,
         .order = 405,
         .icon = Icon::export_,
         .help = "Take the hitboxes and clips to another engine, as JSON, Lua, C or Godot scenes.",
         .enabled = idle,
         .run = [this] { ask_for_engine(); }},
        {.id = "export.again",
         .label = "Export again",
         .menu = Menu::file,
         .order = 410,
         .shortcuts = {"Ctrl+E"},
         .help = "Repeat the last export of this level or game.",
         .needs_level = false,
         .enabled = idle,
         .run = [this] { repeat(); }}};
  }

  void update() override {
    if (job_.update()) finish();
    if (job_.busy()) editor_.frames.redraw();
  }

  void draw_dialogs() override {
    const bool was_open = dialog_.is_open();
    if (dialog_.draw()) start(dialog_.choice());
    if (was_open && !dialog_.is_open()) job_.dismiss();
  }

 private:
  std::optional<ExportChoice> last_choice(const EditedFile& document) const {
    const auto found = this_session_.find(document.id());
    if (found != this_session_.end()) return found->second;
    return choice_from_value(editor_.preferences[exports_preference][document.path()]);
  }

  void ask() {
    Workspace& workspace = editor_.workspace;
    if (workspace.shows_pack() && workspace.pack()->path().empty()) {
      return workspace.save(*workspace.pack(), [this] { ask(); });
    }

    job_.dismiss();
    if (workspace.front() != nullptr) dialog_.open(first_choice(*workspace.front()));
  }

  /// What is part of the open game is exported with all of it, unless it was not the last time.
  ExportChoice first_choice(const EditedFile& file) const {
    const PackDocument* pack = editor_.workspace.pack();
    if (const auto last = last_choice(file); last && &file != pack) return *last;
    if (pack == nullptr || (&file != pack && !pack->place_of(file.path()))) return {};

    const ExportChoice last = last_choice(*pack).value_or(ExportChoice{});
    return last.pack == pack->path() ? last : ExportChoice{.pack = pack->path()};
  }

  void ask_for_engine() {
    ask();
    if (!is_for_engine(dialog_.choice().target)) dialog_.choose_target(ExportTarget::hitboxes);
  }

  void repeat() {
    const auto choice = last_choice(*editor_.workspace.front());
    if (!choice) return ask();

    // The dialog says that a game's unsaved edits would be left out.
    const PackDocument* pack = editor_.workspace.pack();
    const bool is_of_pack = pack != nullptr && same_file(choice->pack, pack->path());
    if (is_of_pack && !editor_.workspace.unsaved_of_pack().empty()) return ask();
    if (in_browser || !choice->edited_since()) return start(*choice);

    editor_.dialogs.ask(
        {"The map has changed",
         name_of(choice->output) +
             " was edited after it was exported. Exporting again loses those edits.",
         {{"Export elsewhere…", [this] { ask(); }},
          {"Overwrite", [this, choice] { start(*choice); }, true},
          {"Cancel"}}});
  }

  void start(const ExportChoice& choice) {
    const EditedFile& file = *editor_.workspace.front();
    const Document* level = editor_.document();
    choice_ = choice;
    document_ = file.id();
    path_ = file.path();
    tie_ = editor_.workspace.tie_to_level();
    ExportRequest request = request_for(choice, level != nullptr ? level->settled_level() : Level(),
                                        file.path(), file.folder(), file.title());
    if constexpr (in_browser) {
      request.output = join_path(make_download_folder(file.folder()), name_of(choice.output));
    }
    job_.start(std::move(request));
    editor_.frames.redraw();
  }

  void finish() {
    editor_.frames.redraw();
    if (job_.state() != ExportJob::State::done) {
      if (!tie_.holds()) return report_failure();
      if (!dialog_.is_open()) dialog_.open(choice_);
      return;
    }

    if constexpr (in_browser) download_export(editor_, job_.request().output);
    remember();
    if (dialog_.is_open()) return;
    for (const Problem& problem : job_.report().problems) {
      if (problem.code == outside_project_code) editor_.messages.add(Tone::info, describe(problem));
    }
    const std::string& result = job_.report().result;
    editor_.messages.add(Tone::success, "Exported " + (in_browser ? name_of(result) : result));
  }

  /// The dialog would now offer to export another level to the same place.
  void report_failure() {
    const Problem* error = first_error(job_.report().problems);
    editor_.messages.add(Tone::error, name_of(choice_.output) + " was not exported" +
                                          (error == nullptr ? "" : ". " + describe(*error)));
    job_.dismiss();
  }

  void remember() {
    choice_.note_written();
    this_session_[document_] = choice_;
    if (path_.empty()) return;

    const Value& old = editor_.preferences[exports_preference];
    editor_.preferences.set(
        exports_preference,
        (old.is_record() ? old : Value::record()).with(path_, choice_to_value(choice_)));
  }

  Editor& editor_;
  ExportJob job_;
  ExportDialog dialog_;
  ExportChoice choice_;  ///< Of the export that is running, or that ran last.
  std::uint64_t document_ = 0;
  std::string path_;
  Tie tie_;
  std::map<std::uint64_t, ExportChoice> this_session_;  ///< By document: some have no path.
};

}  // namespace

std::unique_ptr<Feature> make_export_feature(Editor& editor) {
  return std::make_unique<ExportFeature>(editor);
}

}  // namespace kasuri
