#include "editor/ui/shell/shell.hpp"

#include <cmath>

#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/dialogs/file_browser.hpp"
#include "editor/ui/kit/imgui_version.hpp"
#include "editor/ui/shell/built_in.hpp"
#include "editor/ui/shell/panel_layout.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/format/files.hpp"
#include "shared/format/json.hpp"

// The shell's life and its frames. What it does for the panels is in services.cpp.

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
    ui::prepare_keys();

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
    : host_(host),
      folders_(std::move(folders)),
      context_(std::make_unique<Context>(host, kit_)),
      preferences_(join_path(folders_.config, "editor.json")),
      pictures_(game_fonts()),
      commands_(*this),
      workspace_(*this, folders_),
      browser_(std::make_unique<FileBrowser>(*this)),
      canvas_(std::make_unique<CanvasPanel>(*this)),
      layout_(std::make_unique<PanelLayout>(*this)) {
  kit_.draw_over_dialog = [this] { draw_top_dialogs(); };

  features_ = make_features(*this);
  features_.push_back(make_command_palette(*this));
  features_.push_back(make_help(*this));

  for (const auto list : {file_commands, edit_commands, view_commands}) {
    commands_.add(list(*this));
  }
  layout_->add(report_panels(*this));
  for (const auto& feature : features_) {
    commands_.add(feature->commands());
    layout_->add(feature->panels());
    for (Handles* handles : feature->handles()) {
      toolbox_.handles.push_back(handles);
    }
  }
}

Shell::~Shell() {
  // Features may have threads that still ask for redraws.
  features_.clear();
  static_cast<void>(preferences_.save());
}

void Shell::start(const std::vector<std::string>& paths) {
  workspace_.recover_pack = [this](const LostWork& work) {
    return std::ranges::any_of(features_,
                               [&](const auto& feature) { return feature->recover(work); });
  };

  for (const std::string& path : paths) {
    const std::string file = absolute_path(path);
    if (!stamp_of(file) && extension_of(file) == ".json" && is_folder(folder_of(file))) {
      workspace_.open_new(file);
    } else {
      open_file(file);
    }
  }
  if (paths.empty()) workspace_.restore_session();
  workspace_.find_lost_work(paths.empty() ? "" : absolute_path(paths.front()));
}

void Shell::poll() {
  constexpr double interval = 0.5;
  if (now() < next_poll_) return;
  next_poll_ = now() + interval;

  workspace_.remember_session();
  workspace_.poll(toolbox_.busy());

  // Settings are not worth a write in the middle of a drag or a game.
  if (now() - last_frame_ < interval) return;
  if (const Result<void> saved = preferences_.save(); !saved) {
    messages_.add(Tone::info, "Settings were not saved: " + describe(saved.error()));
  }
}

double Shell::rest() {
  poll();
  if (redraw_wanted_ || frames_to_settle_ > 0 || !input_.empty() || !deferred_.empty()) return 0;

  const double until = std::max(next_poll_ - now(), 0.001);
  return next_frame_ ? std::clamp(*next_frame_ - now(), 0.0, until) : until;
}

void Shell::prepare_fonts(double scale) {
  const double chosen = preferences_["scale"].number();
  const auto wanted = static_cast<float>(std::clamp(chosen > 0 ? chosen : scale, 0.75, 4.0));
  if (wanted != kit_.scale) {
    kit_.scale = wanted;
    kit_.fonts_stale = true;
    ui::apply_theme(wanted);
  }

  // Names that a level holds are ready before they are first drawn.
  if (const Document* shown = document();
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
    host_.upload_fonts();
  }
}

void Shell::take_escape() {
  if (ui::is_popup_open()) {
    kit_.escape_is_free = !ui::close_menu();
    return;
  }

  Document* shown = document();
  if (shown == nullptr || canvas_->cancel_drag()) return;
  if (shown->in_gesture()) {
    shown->cancel_gesture();
    return;
  }

  for (auto feature = features_.rbegin(); feature != features_.rend(); ++feature) {
    if ((*feature)->escape()) return;
  }

  if (toolbox_.settings.tool == Tool::select) shown->select({});
  toolbox_.take(*shown, Tool::select);
}

bool Shell::take_shortcut(const InputEvent& press) {
  const bool typing = ui::is_typing();
  if (press.code == keycode::escape && !typing) {
    if (!press.repeat) take_escape();
    return true;
  }
  if (ui::is_popup_open() || (typing && edits_text(press))) return false;

  const Command* command = commands_.asked_for(press, game_has_keyboard());

  // Shift is the game's focus key, and may well be held when F9 is pressed.
  if (command == nullptr && press.shift && game_has_keyboard()) {
    InputEvent plain = press;
    plain.shift = false;
    command = commands_.asked_for(plain, true);
  }
  if (command == nullptr) return false;

  run(command->id);
  return true;
}

void Shell::take_input() {
  const bool backlog = !input_.empty();
  input_.feed(ui::is_typing() || ui::is_popup_open(),
              [this](const InputEvent& press) { return take_shortcut(press); });

  // ImGui takes a few frames to fit what has appeared.
  if (backlog) frames_to_settle_ = 3;

  for (const InputEvent& event : input_.events()) {
    for (const std::string& path : event.paths) {
      defer([this, path] { open_file(path); });
    }
  }

  // Queued input took less time than its frames do. Counting theirs would spoil double clicks.
  const double passed = std::clamp(now() - last_frame_, 1e-4, 60.0);
  ImGui::GetIO().DeltaTime =
      static_cast<float>(input_.empty() ? passed : std::min(passed, 1.0 / 60));
  last_frame_ = now();
}

void Shell::run_deferred() {
  if (deferred_.empty()) return;

  canvas_->finish_drag();
  for (const auto& action : std::exchange(deferred_, {})) {
    action();
  }
  frames_to_settle_ = 3;
}

void Shell::draw_top_dialogs() {
  if (!std::exchange(browser_drawn_, true)) browser_->draw();
  if (std::exchange(question_drawn_, true) || questions_.empty()) return;

  if (const Question::Answer* answer = draw_question(questions_.front())) {
    if (answer->run) defer(answer->run);
    questions_.erase(questions_.begin());
  }
}

void Shell::frame(Vec2 size, double scale) {
  const double began = now();
  if (frames_to_settle_ > 0) --frames_to_settle_;
  if (redraw_wanted_.exchange(false)) frames_to_settle_ = std::max(frames_to_settle_, 2);

  kit_.escape_is_free = false;
  take_input();

  // A field commits as it is drawn, so a command that must see its edit waits for this frame.
  if (!deferred_.empty() && ui::is_typing()) {
    ui::leave_field();
  } else {
    run_deferred();
  }

  workspace_.update();
  prepare_fonts(scale);
  pictures_.trim();
  kit_.widgets.clear();
  kit_.texts.clear();
  kit_.wake_in.reset();
  browser_drawn_ = question_drawn_ = false;

  ImGui::GetIO().DisplaySize = ui::to_im(size);
  ImGui::NewFrame();
  for (const auto& feature : features_) {
    feature->update();
  }

  layout_->draw([this] {
    for (const auto& feature : features_) {
      feature->draw_dialogs();
    }
    draw_top_dialogs();
  });

  const bool fading = ui::settle_popups();
  if (!std::exchange(kit_.tooltip_wanted, false)) kit_.tooltip_item = 0;
  if (!ui::is_typing() && frames_to_settle_ == 0) kit_.typing.clear();
  ImGui::Render();

  workspace_.update();
  if (fading || kit_.fonts_stale) frames_to_settle_ = std::max(frames_to_settle_, 2);
  next_frame_ = kit_.wake_in ? std::optional(now() + *kit_.wake_in) : std::nullopt;
  cost_.frame_seconds = now() - began;
}

}  // namespace kasuri
