#include "editor/ui/history/history_panel.hpp"

#include "editor/ui/kit/widgets.hpp"

namespace kasuri {

namespace {

/// The latest step is at the top, and undone ones are dimmed.
void draw_history(Document& document) {
  const std::size_t steps = document.history().size();
  std::optional<std::size_t> wanted;

  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(steps));
  while (clipper.Step()) {
    for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; ++line) {
      const std::size_t step = steps - 1 - static_cast<std::size_t>(line);
      const std::size_t now = document.history_position();
      const ui::Scope scope(step);

      ImGui::PushStyleVar(ImGuiStyleVar_Alpha, step > now ? 0.45F : 1);
      const Icon icon = step == 0 ? Icon::file : step > now ? Icon::redo : Icon::edit;
      if (ui::selectable(document.history()[step].name, step == now, icon)) wanted = step;
      ImGui::PopStyleVar();
    }
  }
  if (wanted) document.go_to(*wanted);
}

}  // namespace

Panel history_panel(Editor& editor) {
  return {.id = "history", .title = "History", .icon = Icon::undo, .order = 850, .draw = [&editor] {
            draw_history(*editor.document());
          }};
}

}  // namespace kasuri
