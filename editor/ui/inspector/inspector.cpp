#include "editor/ui/inspector/inspector.hpp"

#include <algorithm>
#include <utility>

#include "editor/ui/forms/rows.hpp"
#include "editor/ui/inspector/phase_tabs.hpp"
#include "editor/ui/inspector/preview_pane.hpp"
#include "editor/ui/lab/requests.hpp"
#include "editor/ui/level_settings/level_page.hpp"
#include "runtime/platform/speaker.hpp"
#include "runtime/sim/step.hpp"

namespace kasuri::forms {
namespace {

/// Each type and each phase keeps its own scroll position and folds.
ImGuiID rows_id(const Survey& survey, std::size_t phase) {
  const std::vector<std::string> types = survey.types();
  const std::string name = types.size() == 1 ? types.front() : std::to_string(types.size());
  const ui::Scope scope(name);
  const ui::Scope tab(phase);
  return ImGui::GetID(survey.subject().objects.empty() ? "alone" : "objects");
}

class Inspector final : public Feature {
 public:
  explicit Inspector(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override;
  std::vector<Handles*> handles() override { return {&memory_.handles}; }

  std::vector<Panel> panels() override {
    return {{"inspector", "Inspector", Panel::Side::right, Icon::sliders, 100,
             [this] { draw_inspector(); }}};
  }

  void update() override;

  void draw_dialogs() override {
    finish_drag(memory_, editor_.document());
    memory_.names.draw(editor_);
  }

  bool escape() override {
    return std::exchange(memory_.handles.drawing_path, false) ||
           std::exchange(preview_.large, false);
  }

  std::size_t phase() const { return memory_.handles.phase; }
  bool takes_canvas() const override { return preview_.large; }

  void draw_canvas(Canvas& canvas) override {
    if (!preview_.large) return;
    Form form = follow_subject();
    preview_.draw_large(form, canvas);
  }

 private:
  Subject wanted_subject() const;
  std::string chosen_type() const;
  Form follow_subject();
  void draw_inspector();
  void play_sound();

  Editor& editor_;
  Memory memory_;
  PreviewPane preview_;
  Findings of_subject_;
  std::uint64_t document_ = 0;

  double last_time_ = 0;
  float foot_ = 0;  ///< The height of the preview on the last frame.

  Mixer mixer_;
  std::unique_ptr<Speaker> speaker_;
  std::shared_ptr<const std::string> heard_;
};

Subject Inspector::wanted_subject() const {
  const Document& document = *editor_.document();
  const Selection& objects = document.selection();
  if (!objects.empty()) return {objects, {}, memory_.handles.reach.of(objects)};

  const auto& spawned = memory_.handles.spawned;
  const std::string& type = spawned ? spawned->type : document.palette_type();
  return {{}, document.level().root["types"].has(type) ? type : ""};
}

/// The type that the type commands act on.
std::string Inspector::chosen_type() const {
  const Document& document = *editor_.document();
  const Level& level = document.level();
  const bool by_object = document.palette_type().empty() && !document.selection().empty();
  const std::string& type =
      by_object ? level.objects[document.selection().front()].type : document.palette_type();
  return level.root["types"].has(type) ? type : "";
}

std::vector<Command> Inspector::commands() {
  const auto has_type = [this] { return !chosen_type().empty(); };
  const auto command = [](const char* id, const char* label, int order, Icon icon, const char* help,
                          std::function<void()> run, std::function<bool()> enabled = {}) {
    return Command{.id = id,
                   .label = label,
                   .menu = Menu::level,
                   .order = order,
                   .icon = icon,
                   .help = help,
                   .enabled = std::move(enabled),
                   .run = std::move(run)};
  };
  constexpr FieldKind type = FieldKind::type;
  NameDialog& names = memory_.names;

  return {
      command("level.settings", "Level settings", 100, Icon::settings,
              "The field, scrolling, goals, background and music",
              [this] {
                editor_.document()->select({});
                editor_.document()->set_palette_type("");
                editor_.panels.show("inspector");
              }),
      command("type.new", "New type\u2026", 200, Icon::add, "Makes a type to place",
              [this, &names] { names.ask_new(editor_, type); }),
      command(
          "type.duplicate", "Duplicate type\u2026", 210, Icon::copy, "Makes a copy of the type",
          [this, &names] { names.ask_copy(editor_, type, chosen_type()); }, has_type),
      command(
          "type.from_object", "New type from object\u2026", 220, Icon::add,
          "Makes a type of the selected object, with its overrides",
          [this, &names] { names.ask_type_from_object(editor_); },
          [this] { return editor_.document()->selection().size() == 1; }),
      command(
          "type.rename", "Rename type\u2026", 230, Icon::edit, "Everything that uses it follows",
          [this, &names] { names.ask_rename(editor_, type, chosen_type()); }, has_type),
      command(
          "type.delete", "Delete type\u2026", 240, Icon::trash, "Says first what uses it",
          [this, &names] { names.ask_delete(editor_, type, chosen_type()); }, has_type),
      command(
          "path.draw", "Draw a path", 260, Icon::edit,
          "Click on the canvas to add points to the selected object's path",
          [this] { memory_.handles.drawing_path = true; },
          [this] { return !editor_.document()->selection().empty(); }),
  };
}

void Inspector::play_sound() {
  if (editor_.host.now() > memory_.awake_until) memory_.listening.reset();
  if (heard_ != memory_.listening) {
    heard_ = memory_.listening;
    mixer_.play_music(heard_);
    if (!heard_) speaker_.reset();
    if (heard_ && !speaker_ && editor_.host.has_window()) speaker_ = std::make_unique<Speaker>();
  }
  if (!speaker_) return;
  speaker_->feed(mixer_);
  editor_.frames.redraw();
}

void Inspector::update() {
  const std::uint64_t document = editor_.document() == nullptr ? 0 : editor_.document()->id();
  if (std::exchange(document_, document) != document) {
    preview_ = {};
    memory_.phase = 0;
    memory_.complaint_about = 0;
    memory_.handles.drawing_path = false;
    memory_.listening.reset();
  }
  memory_.handles.spawned = editor_.lab_requests.spawned;

  // The panel may be hidden, and then knows nothing of a new selection.
  if (editor_.document() != nullptr && memory_.phase > 0) follow_subject();
  memory_.handles.phase = memory_.phase;

  const auto wants_canvas = [this](const auto& other) {
    return other.get() != this && other->takes_canvas();
  };
  preview_.may_be_large = editor_.document() != nullptr && !memory_.handles.drawing_path &&
                          std::ranges::none_of(editor_.features.all, wants_canvas);
  preview_.large = preview_.large && preview_.may_be_large;

  // A number that is being edited stays that of its frame, though the clip plays on.
  if (!memory_.before_drag && !ImGui::IsAnyItemActive()) memory_.frame = memory_.handles.live_frame;

  const double elapsed = editor_.host.now() - std::exchange(last_time_, editor_.host.now());
  if (editor_.host.now() < memory_.awake_until)
    memory_.clock += std::min(elapsed, 0.1) * ticks_per_second;
  play_sound();
}

Form Inspector::follow_subject() {
  Document& document = *editor_.document();
  const std::optional<Survey>& survey = of_subject_.survey;

  // A type that was gone to, and is not being placed, is left by selecting something.
  const bool was_on_type = survey && !survey->subject().type.empty();
  if (was_on_type && !document.selection().empty() && !places(editor_.toolbox.settings.tool)) {
    document.set_palette_type({});
  }

  const Subject subject = wanted_subject();
  const bool other = !survey || survey->subject() != subject;
  const std::vector<std::string> types =
      other && survey ? survey->types() : std::vector<std::string>();
  if (of_subject_.follow(document, subject)) {
    memory_.awake_until = editor_.host.now() + preview_seconds;
  }

  Form form{editor_, document, *of_subject_.survey, of_subject_.problems, memory_};
  if (other) {
    memory_.complaint_about = 0;
    preview_.start_over();
    if (form.survey.types() != types) memory_.phase = 0;
  }
  return form;
}

void Inspector::draw_inspector() {
  Form form = follow_subject();
  const Subject& subject = form.subject();

  const ImVec2 motion = ImGui::GetIO().MouseDelta;
  if (ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows) && (motion.x != 0 || motion.y != 0)) {
    memory_.awake_until = editor_.host.now() + preview_seconds;
  }

  memory_.phase = std::min(memory_.phase, phase_count(form));
  if (!subject.is_level()) subject_header(form);
  phase_tabs(form);

  // A phase that has just been added is not in the survey until the next frame.
  const std::size_t phase = memory_.phase;
  const bool is_known = phase <= phase_count(form);

  // The rows reach into the panel's padding, which leaves room for the marks of overrides.
  const float padding = ImGui::GetStyle().WindowPadding.x;
  const float foot = preview_.height(form);
  const float left = ImGui::GetCursorPosX();
  ImGui::SetCursorPosX(0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      {std::max(left, padding), ui::px(subject.is_level() ? 0 : 6)});
  ImGui::BeginChild(
      rows_id(*of_subject_.survey, phase),
      {ImGui::GetWindowWidth(), foot > 0 ? -foot - ImGui::GetStyle().ItemSpacing.y : 0},
      ImGuiChildFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();

  // A preview that opens must not cover the row that was just edited.
  const float grown = foot - std::exchange(foot_, foot);
  const float below = ImGui::GetMousePos().y - ImGui::GetWindowPos().y - ImGui::GetWindowHeight();
  if (grown > ui::px(60) && below > -ui::px(20) && below < grown - ui::px(4) &&
      ImGui::GetMousePos().x > ImGui::GetWindowPos().x) {
    ImGui::SetScrollY(ImGui::GetScrollY() + below + ui::px(20));
  }

  push_tight_rows();
  problem_cards(form);
  if (subject.is_level()) {
    level_page(form);
  } else if (phase == 0) {
    parts_page(form);
  } else if (is_known) {
    phase_page(form);
  }

  ImGui::PopStyleVar(2);
  ImGui::EndChild();

  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (!subject.is_level()) list.AddLine({min.x, min.y - 1}, {max.x, min.y - 1}, ui::color::border);
  if (foot > 0) list.AddLine({min.x, max.y}, max, ui::color::border);
  if (foot > 0) preview_.draw(form);
}

}  // namespace

std::size_t shown_phase(const Editor& editor) {
  for (const auto& feature : editor.features.all) {
    if (const auto* inspector = dynamic_cast<const Inspector*>(feature.get()))
      return inspector->phase();
  }
  return 0;
}

std::unique_ptr<Feature> make_inspector(Editor& editor) {
  return std::make_unique<Inspector>(editor);
}

}  // namespace kasuri::forms
