#include "editor/ui/host/ui_report.hpp"

#include <cstdio>

#include "editor/ui/shell/shell.hpp"
#include "editor/ui/workbench/workbench.hpp"
#include "shared/format/disk_calls.hpp"
#include "shared/format/json.hpp"

namespace kasuri {

void write_ui_report(Shell& shell, const std::string& path) {
  std::vector<Value> widgets;
  for (const ui::DrawnWidget& widget : ui::kit().widgets) {
    widgets.push_back(Value::record({{"name", widget.name},
                                     {"min", widget.area.min},
                                     {"max", widget.area.max},
                                     {"clip_min", widget.clip.min},
                                     {"clip_max", widget.clip.max}}));
  }

  const Editor& editor = shell.editor();
  const Document* document = editor.document();
  const View view = document == nullptr ? View() : view_in_front(editor);
  const Value report = Value::record({
      {"frame", ImGui::GetFrameCount()},
      {"idle", shell.rest() > 0},
      {"releases", editor.input.releases()},
      {"queued", !editor.input.empty()},
      {"pointer", ui::from_im(ImGui::GetIO().MousePos)},
      {"pressed", ImGui::IsAnyMouseDown()},
      {"title", shell.window_title()},
      {"playing", editor.features.canvas_owner() != nullptr && shown_workbench(editor) == nullptr},
      {"objects", document == nullptr ? 0 : static_cast<int>(document->level().objects.size())},
      {"selected", document == nullptr ? 0 : static_cast<int>(document->selection().size())},
      {"origin", view.to_screen(Vec2{})},
      {"zoom", view.zoom},
      {"texts", Value::list({ui::kit().texts.begin(), ui::kit().texts.end()})},
      {"widgets", Value::list(std::move(widgets))},
  });

  // A reader must never see half of one, but it need not survive a crash as save_file() would.
  const std::string text = json_line(report);
  const std::string draft = path + ".new";
  remove_entry(draft);
  if (OpenFile file = open_new_file(draft)) {
    std::fwrite(text.data(), 1, text.size(), file.get());
    file.reset();
    rename_entry(draft, path);
  }
}

}  // namespace kasuri
