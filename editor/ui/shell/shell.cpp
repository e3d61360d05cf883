#include "editor/ui/shell/shell.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>
#include <algorithm>
#include <utility>
#include "editor/ui/commands/built_in_commands.hpp"
#include "editor/ui/history/history_panel.hpp"
#include "editor/ui/problems/problems_panel.hpp"
#include "editor/ui/project/project_feature.hpp"
#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {

struct Shell::Context {
  Host& host;
  ImGuiContext* previous = ImGui::GetCurrentContext();
  ImGuiContext* imgui = ImGui::CreateContext();
  std::string clipboard;

  Context(Host& clipboard_host, ui::Kit& kit) : host(clipboard_host) {
    ImGui::SetCurrentContext(imgui);
    ImGuiIO& io = ImGui::GetIO();
    io.UserData = &kit;
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigWindowsResizeFromEdges = false;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;

    // InputFeed decides what each frame gets, and Ctrl+Tab changes the level, not ImGui's window.
    io.ConfigInputTrickleEventQueue = false;
    imgui->ConfigNavWindowingKeyNext = imgui->ConfigNavWindowingKeyPrev = ImGuiKey_None;

    io.ClipboardUserData = this;
    io.SetClipboardTextFn = [](void* self, const char* text) {
      static_cast<Context*>(self)->host.set_clipboard(text);
    };
    io.GetClipboardTextFn = [](void* self) {
      Context& context = *static_cast<Context*>(self);
      context.clipboard = context.host.clipboard();
      return context.clipboard.c_str();
    };
  }

  ~Context() {
    ImGui::DestroyContext(imgui);
    ImGui::SetCurrentContext(previous);
  }

  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
};

Shell::Shell(Host& host, EditorFolders folders)
    : context_(std::make_unique<Context>(host, kit_)),
      editor_(host, std::move(folders)),
      layout_(editor_) {
  kit_.draw_over_dialog = [this] { editor_.dialogs.draw(); };

  editor_.features = make_features(editor_);
  editor_.commands.add(file_commands(editor_));
  editor_.commands.add(edit_commands(editor_, layout_.canvas(), layout_.objects()));
  editor_.commands.add(view_commands(editor_));
  editor_.panels.add({problems_panel(editor_), history_panel(editor_), editor_.messages.panel()});
  for (const auto& feature : editor_.features.all) {
    editor_.commands.add(feature->commands());
    editor_.panels.add(feature->panels());
    for (Handles* handles : feature->handles()) {
      editor_.toolbox.handles.push_back(handles);
    }
  }
}

Shell::~Shell() {
  static_cast<void>(editor_.preferences.save());
}

void Shell::start(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    const std::string file = absolute_path(path);
    if (!stamp_of(file) && extension_of(file) == ".json" && is_folder(folder_of(file))) {
      editor_.workspace.open_new(file);
    } else {
      open_any_file(editor_, file);
    }
  }
  if (paths.empty()) editor_.workspace.restore_session();
  editor_.workspace.find_lost_work(paths.empty() ? "" : absolute_path(paths.front()));
}

void Shell::poll() {
  constexpr double interval = 0.5;
  if (editor_.host.now() < next_poll_) return;
  next_poll_ = editor_.host.now() + interval;

  editor_.workspace.remember_session();
  editor_.workspace.poll(editor_.toolbox.busy() || !kit_.typing.empty());
  for (const auto& feature : editor_.features.all) {
    feature->poll();
  }

  // Settings are not worth a write in the middle of a drag or a game.
  if (editor_.host.now() - last_frame_ < interval) return;
  if (const Result<void> saved = editor_.preferences.save(); !saved) {
    editor_.messages.add(Tone::info, "Settings were not saved: " + describe(saved.error()));
  }
}

double Shell::rest() {
  poll();
  if (!editor_.input.empty() || editor_.input.is_waiting()) return 0;

  // Work in the background is looked at often, but a frame is drawn only for what comes of it.
  constexpr double job_interval = 0.002;
  const double until_poll = std::max(next_poll_ - editor_.host.now(), 0.001);
  return editor_.frames.rest(editor_.workspace.update() ? job_interval : until_poll);
}

void Shell::prepare_fonts(double scale) {
  const double chosen = editor_.preferences["scale"].number();
  const auto wanted = static_cast<float>(std::clamp(chosen > 0 ? chosen : scale, 0.75, 4.0));
  if (wanted != kit_.scale) {
    kit_.scale = wanted;
    kit_.fonts_stale = true;
    ui::apply_theme(wanted);
  }

  // Names that a level holds are ready before they are first drawn.
  if (const Document* shown = editor_.document();
      shown != nullptr && !shown->in_gesture() &&
      shown->level().root.identity() != lettered_root_.identity()) {
    lettered_root_ = shown->level().root;
    ui::need_characters(lettered_root_["name"].text());
    for (const Member& type : lettered_root_["types"].members()) {
      ui::need_characters(type.key);
    }
  }

  if (kit_.fonts_stale) {
    ui::build_fonts();
    editor_.host.upload_fonts();
  }
}

void Shell::take_escape() {
  if (ui::is_popup_open()) {
    kit_.escape_is_free = !ui::close_menu();
    return;
  }

  if (editor_.workspace.shows_pack()) return forms::escape_in_project(editor_);

  Document* shown = editor_.document();
  if (shown == nullptr || layout_.canvas().cancel_drag()) return;
  if (shown->in_gesture()) {
    shown->cancel_gesture();
    return;
  }

  for (auto feature = editor_.features.all.rbegin(); feature != editor_.features.all.rend();
       ++feature) {
    if ((*feature)->escape()) return;
  }

  if (editor_.toolbox.settings.tool == Tool::select) shown->select({});
  editor_.toolbox.take(*shown, Tool::select);
}

bool Shell::take_shortcut(const InputEvent& press) {
  const bool typing = ui::is_typing();
  if (press.code == keycode::escape && !typing) {
    if (!press.repeat) take_escape();
    return true;
  }
  if (ui::is_popup_open() || (typing && edits_text(press))) return false;

  const Command* command = editor_.commands.asked_for(press, editor_.features.have_keyboard());

  // Shift is the game's focus key, and may well be held when F9 is pressed.
  if (command == nullptr && press.shift && !press.ctrl && editor_.features.have_keyboard()) {
    InputEvent plain = press;
    plain.shift = false;
    command = editor_.commands.asked_for(plain, true);
  }
  if (command == nullptr) return false;

  editor_.commands.run(command->id);
  return true;
}

void Shell::take_input() {
  // A command that is waiting may open a field, which should get the keys that follow it.
  if (editor_.frames.has_deferred()) editor_.input.await_outcome();

  const bool backlog = !editor_.input.empty();
  editor_.input.feed(ui::is_typing() || ui::is_popup_open(),
                     [this](const InputEvent& press) { return take_shortcut(press); });
  if (backlog) editor_.frames.settle();

  for (const InputEvent& event : editor_.input.events()) {
    for (const std::string& path : event.paths) {
      editor_.frames.defer([this, path] { open_any_file(editor_, path); });
    }
  }

  // ImGui's clock keeps to the input, or slow frames would part double clicks and repeat keys.
  last_frame_ = editor_.host.now();
  const double time = std::max(editor_.input.time_fed(last_frame_), input_time_);
  const double passed = time - std::exchange(input_time_, time);
  ImGui::GetIO().DeltaTime = static_cast<float>(std::clamp(passed, 1e-4, 60.0));
}

void Shell::follow_level() {
  if (!panels_tie_.holds()) ui::leave_panels();
  panels_tie_ = editor_.workspace.tie_to_level();
}

void Shell::frame(Vec2 size, double scale) {
  const double began = editor_.host.now();
  Frames& frames = editor_.frames;
  frames.begin();

  kit_.escape_is_free = false;
  take_input();

  // A field commits as it is drawn, so a command that must see its edit waits for this frame.
  if (frames.has_deferred() && ui::is_typing()) {
    ui::leave_field();
  } else if (frames.has_deferred()) {
    layout_.canvas().finish_drag();
    frames.run_deferred();
    editor_.input.await_outcome();
  }

  follow_level();
  editor_.workspace.update();
  prepare_fonts(scale);
  editor_.pictures.trim();
  kit_.widgets.clear();
  kit_.texts.clear();
  kit_.wake_in.reset();

  ImGui::GetIO().DisplaySize = ui::to_im(size);
  ImGui::NewFrame();
  for (const auto& feature : editor_.features.all) {
    feature->update();
  }
  layout_.draw();

  for (const std::string& title : std::exchange(kit_.untied, {})) {
    editor_.messages.add(Tone::info,
                         in_quotes(title) + " was closed, since what it was about has changed");
  }
  const bool fading = ui::settle_popups();
  if (!ui::is_typing() && frames.is_settled()) kit_.typing.clear();
  ImGui::Render();

  editor_.workspace.update();
  const EditedFile* front = editor_.workspace.front();
  editor_.messages.follow(front == nullptr ? MessageLog::LevelState()
                                           : std::pair(front->id(), front->revision()));
  if (fading || kit_.fonts_stale) frames.settle(2);
  frames.end(kit_.wake_in);
  editor_.cost.frame_seconds = editor_.host.now() - began;
}

bool Shell::wants_text() const {
  return ui::is_typing() || (editor_.input.is_waiting() && !editor_.features.have_keyboard());
}

std::string Shell::window_title() const {
  const EditedFile* shown = editor_.workspace.front();
  if (shown == nullptr) return "Kasuri";

  const Document* level = editor_.document();
  const bool is_unsaved =
      level != nullptr ? editor_.workspace.has_unsaved_edits(*level) : shown->modified();
  return fmt::format("{}{} - Kasuri", is_unsaved ? "*" : "", shown->title());
}

}  // namespace kasuri
