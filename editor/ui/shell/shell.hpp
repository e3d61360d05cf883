#pragma once

#include <atomic>
#include <memory>

#include "editor/lab/requests.hpp"
#include "editor/tools/toolbox.hpp"
#include "editor/ui/commands/command_set.hpp"
#include "editor/ui/feature.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/log/message_log.hpp"
#include "editor/ui/shell/input_feed.hpp"
#include "editor/ui/shell/preferences.hpp"
#include "editor/ui/shell/workspace.hpp"

namespace kasuri {

class CanvasPanel;
class FileBrowser;
class PanelLayout;

/// What the last frame and the last tick cost, for the performance overlay.
struct FrameCost {
  double frame_seconds = 0;
  double tick_seconds = 0;
  std::size_t live_objects = 0;
  std::size_t pairs = 0;
};

/// The whole editor but for its window. It owns an ImGui context, which is current while it lives.
class Shell final : public Editor {
 public:
  Shell(Host& host, EditorFolders folders);
  ~Shell() override;

  /// Opens the files of the command line, or else the last session.
  void start(const std::vector<std::string>& paths);

  void take(InputEvent event) { input_.push(std::move(event)); }

  /// Does what is due without drawing, and returns how long there is nothing more to do. At 0, a
  /// frame is wanted.
  double rest();

  /// Makes one frame, up to ImGui::Render(). `scale` is the system's.
  void frame(Vec2 size, double scale);

  /// Runs after this frame, when nothing holds a document any more.
  void defer(std::function<void()> action);

  /// Holds typing back until a field that is about to open has the keyboard.
  void await_field() { input_.pause(3); }

  std::string window_title();

  // The shell's own panels share these.
  Host& host() { return host_; }
  const EditorFolders& folders() const { return folders_; }
  Workspace& workspace() { return workspace_; }
  const CommandSet& commands() const { return commands_; }
  MessageLog& messages() { return messages_; }
  Toolbox& toolbox() { return toolbox_; }
  CanvasPanel& canvas() { return *canvas_; }
  PanelLayout& layout() { return *layout_; }
  const InputFeed& input() const { return input_; }
  const FrameCost& cost() const { return cost_; }
  const std::vector<std::unique_ptr<Feature>>& features() const { return features_; }

  /// The feature that has the canvas, if one has.
  Feature* canvas_owner() const;
  bool game_has_keyboard() const;

  Document* document() override;
  Document* find_document(std::uint64_t id) override;
  bool open_file(const std::string& path) override;
  Document& open_level(Level level, const std::string& folder) override;
  void save_then(std::function<void()> next) override;
  void log(Tone tone, std::string text) override;
  void log(const Problem& problem) override;
  void withdraw(std::string_view start) override { messages_.dismiss(start); }
  void browse(FileRequest request) override;
  void ask(Question question) override;
  void run(std::string_view command) override;
  void show_panel(std::string_view title) override;
  View& view() override;
  void reveal(const Selection& objects) override;
  bool shows_hitboxes() const override;
  const std::vector<Problem>& problems() const override;
  Pictures& pictures() override { return pictures_; }
  Thumbnail thumbnail(const Value& record) override;
  Thumbnail render(std::string_view name, const DrawList& list) override;
  bool key_down(int key) const override;
  const std::vector<InputEvent>& events() const override { return input_.events(); }
  double now() const override { return host_.now(); }
  void redraw() override;
  const Value& preference(std::string_view key) const override { return preferences_[key]; }
  void set_preference(std::string_view key, Value value) override;
  void report_tick(double seconds, std::size_t objects, std::size_t pairs) override;
  LabRequests& lab_requests() override { return lab_requests_; }
  Recovery& recovery() override { return workspace_.recovery(); }
  bool has_window() const override { return host_.has_window(); }

 private:
  struct Context;

  void prepare_fonts(double scale);
  void take_input();
  bool take_shortcut(const InputEvent& press);
  void take_escape();
  void run_deferred();
  void draw_top_dialogs();
  void poll();

  Host& host_;
  EditorFolders folders_;
  ui::Kit kit_;
  std::unique_ptr<Context> context_;
  std::atomic<bool> redraw_wanted_ = true;
  Preferences preferences_;
  Pictures pictures_;
  MessageLog messages_;
  InputFeed input_;
  Toolbox toolbox_;
  LabRequests lab_requests_;
  FrameCost cost_;
  CommandSet commands_;
  Workspace workspace_;

  std::vector<std::function<void()>> deferred_;
  std::vector<Question> questions_;
  std::map<std::string, ImTextureID> thumbnails_;
  View no_view_;
  Value lettered_root_;
  bool browser_drawn_ = false;
  bool question_drawn_ = false;
  int frames_to_settle_ = 0;
  double last_frame_ = 0;
  double next_poll_ = 0;
  std::optional<double> next_frame_;

  std::unique_ptr<FileBrowser> browser_;
  std::unique_ptr<CanvasPanel> canvas_;
  std::unique_ptr<PanelLayout> layout_;
  std::vector<std::unique_ptr<Feature>> features_;
};

}  // namespace kasuri
