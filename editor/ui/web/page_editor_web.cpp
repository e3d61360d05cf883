// The editor in a web page. page.js decides when each of the functions at the end is called.

#include <backends/imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "editor/lab/remote_trial.hpp"
#include "editor/system/page.hpp"
#include "editor/ui/host/gl_host.hpp"
#include "editor/ui/host/ui_report.hpp"
#include "editor/ui/shell/shell.hpp"
#include "editor/ui/web/transfers.hpp"
#include "runtime/platform/keys_web.hpp"
#include "runtime/platform/window.hpp"
#include "runtime/resources/resources.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

/// From what input.js makes of the browser's events.
InputEvent input_of_page(const Value& said) {
  using Kind = InputEvent::Kind;
  const std::string& kind = said["kind"].text();
  const std::u32string typed = code_points(said["character"].text());
  return {.kind = kind == "key"      ? Kind::key
                  : kind == "text"   ? Kind::text
                  : kind == "button" ? Kind::button
                  : kind == "wheel"  ? Kind::wheel
                  : kind == "focus"  ? Kind::focus
                                     : Kind::pointer,
          .code = kind == "key" ? key_of_browser_code(said["code"].text())
                                : static_cast<int>(said["code"].number()),
          .down = said["down"].flag(),
          .repeat = said["repeat"].flag(),
          .character = typed.size() == 1 ? typed.front() : 0,
          .ctrl = said["ctrl"].flag(),
          .shift = said["shift"].flag(),
          .alt = said["alt"].flag(),
          .at = said["at"].pair().value_or(Vec2()),
          .finger = said["trackpad"].flag() ? std::optional(0) : std::nullopt,
          .wheel = said["wheel"].pair().value_or(Vec2()),
          .time = said["time"].number()};
}

/// The editor on the canvas of a web page, whose script takes the input and calls for frames.
class PageEditor {
 public:
  /// Null if the browser has no WebGL 2.
  static std::unique_ptr<PageEditor> open();
  explicit PageEditor(std::unique_ptr<AppWindow> window);

  /// Takes what the page has for the editor, and goes on as Shell::rest().
  double rest();
  void frame();

 private:
  class PageHost : public GlHost {
   public:
    std::string clipboard() override;
    void set_clipboard(const std::string& text) override;
  };

  void take_event(const Value& event);
  void tell_page();

  std::unique_ptr<AppWindow> window_;
  PageHost host_;
  Shell shell_;
  int graphics_generation_ = 1;
};

std::string PageEditor::PageHost::clipboard() {
  return call_page("clipboard").text();
}

void PageEditor::PageHost::set_clipboard(const std::string& text) {
  call_page("setClipboard", text);
}

std::unique_ptr<PageEditor> PageEditor::open() {
  Result<std::unique_ptr<AppWindow>> window = AppWindow::open({.listens = false});
  return window ? std::make_unique<PageEditor>(std::move(*window)) : nullptr;
}

PageEditor::PageEditor(std::unique_ptr<AppWindow> window)
    : window_(std::move(window)),
      shell_(host_, {config_folder(), state_folder(), samples_folder()}) {
  ImGui_ImplOpenGL3_Init("#version 300 es");
  shell_.editor().commands.add(transfer_commands(shell_.editor()));
  shell_.start({});
}

void PageEditor::take_event(const Value& event) {
  Editor& editor = shell_.editor();
  const std::string& kind = event["kind"].text();
  if (kind == "drop") {
    editor.frames.defer([&editor, event] {
      take_dropped(editor, event["folder"].text(), event["at"].pair().value_or(Vec2()));
    });
  } else if (kind == "warning") {
    editor.messages.add_lasting(Tone::warning, event["text"].text());
  } else if (kind == "command") {
    editor.commands.run(event["id"].text());
  } else if (kind == "hidden") {
    editor.workspace.remember_session();
    static_cast<void>(editor.preferences.save());
  } else if (kind == "report") {
    if (!std::exchange(ui::kit().recording, true)) editor.frames.redraw();
    write_ui_report(shell_, event["file"].text());
  } else {
    editor.input.push(input_of_page(event));
  }
}

double PageEditor::rest() {
  take_page_answers();
  const Value events = call_page("takeEvents");
  for (const Value& event : events.items()) {
    take_event(event);
  }

  Editor& editor = shell_.editor();
  window_->take_events();
  if (window_->take_exposed()) editor.frames.redraw();

  // While the browser has taken the graphics away, frames are made but come to nothing.
  const int generation = window_->graphics_generation();
  if (generation != 0 && std::exchange(graphics_generation_, generation) != generation) {
    host_.start_afresh();
    editor.thumbnails.forget();
    editor.frames.redraw();
  }
  return shell_.rest();
}

void PageEditor::frame() {
  shell_.frame(window_->size(), window_->ui_scale());
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  tell_page();
}

void PageEditor::tell_page() {
  const bool unsaved =
      std::ranges::any_of(shell_.editor().workspace.files(), &EditedFile::modified);
  const ImGuiPlatformImeData& caret = ImGui::GetCurrentContext()->PlatformImeData;
  call_page("show", Value::record({{"title", shell_.window_title()},
                                   {"unsaved", unsaved},
                                   {"cursor", ImGui::GetMouseCursor()},
                                   {"wantsText", shell_.wants_text()},
                                   {"caret", ui::from_im(caret.InputPos)}}));
}

std::unique_ptr<PageEditor> page_editor;

}  // namespace
}  // namespace kasuri

extern "C" {

bool editor_start() {
  kasuri::page_editor = kasuri::PageEditor::open();
  return kasuri::page_editor != nullptr;
}

double editor_rest() {
  return kasuri::page_editor->rest();
}

void editor_frame() {
  kasuri::page_editor->frame();
}

/// This alone is called in a worker, which has no editor.
void editor_work() {
  kasuri::call_page("answer", kasuri::carry_out_trial(kasuri::call_page("order")));
}
}
