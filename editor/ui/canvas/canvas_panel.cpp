#include "editor/ui/canvas/canvas_panel.hpp"

#include <fmt/core.h>

#include "editor/tools/picking.hpp"
#include "editor/ui/canvas/level_scene.hpp"
#include "editor/ui/inspector/inspector.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/kit/widgets.hpp"

namespace kasuri {
namespace {

using ui::px;

constexpr Color canvas_ground{20, 22, 28, 255};

/// Leaves room at the top for the bar of tool options, if the canvas can spare it.
View fitted_below_options(View view, Rect area) {
  const Rect screen = view.screen;
  const double bar = screen.size().y > px(400) ? px(34) : 0;
  view.screen.min.y += bar;
  view = fitted(view, area, px(16));

  view.screen = screen;
  view.center.y -= bar / 2 / view.zoom;
  return view;
}

/// If the canvas just held what the player sees, wherever along a stage, it does at its new size
/// too.
void keep_play_view_fitted(View& view, const View& before, Vec2 play_view) {
  const View snug = fitted_below_options(before, Rect::around({}, play_view / 2));
  if (std::abs(snug.zoom - before.zoom) > 1e-9) return;

  view = fitted_below_options(view, Rect::around(before.center - snug.center, play_view / 2));
}

bool has_count(Tool tool) {
  return tool == Tool::row || tool == Tool::arc || tool == Tool::ring;
}

}  // namespace

CanvasPanel::CanvasPanel(Editor& editor) : editor_(editor) {
  load_tool_options(editor);
}

ToolContext CanvasPanel::context_for(Document& document) {
  ToolContext context{document, editor_.workspace.view(), ui::scale()};
  if (const Feature* owner = editor_.features.canvas_owner()) {
    context.live_object = [owner](std::size_t index) { return owner->live_object(index); };
  }
  return context;
}

void CanvasPanel::finish_drag() {
  Document* document = editor_.workspace.find_document(dragged_document_);
  if (document != nullptr && editor_.toolbox.busy())
    editor_.toolbox.release(context_for(*document));
}

bool CanvasPanel::cancel_drag() {
  Document* document = editor_.workspace.find_document(dragged_document_);
  if (document == nullptr || !editor_.toolbox.busy()) return false;

  editor_.toolbox.cancel(context_for(*document));
  return true;
}

void fit_level(Tab& tab) {
  tab.view = fitted_below_options(tab.view, {{}, settings_of(tab.document.level()).field.size});
  tab.fitted_view = tab.view;
}

Vec2 CanvasPanel::paste_point() {
  return std::exchange(menu_at_, std::nullopt)
      .value_or(pointer_at_.value_or(editor_.workspace.view().center));
}

std::string_view CanvasPanel::hint() const {
  if (editor_.document() == nullptr) return "Ctrl+Shift+P finds any command  ·  F1 lists the keys";
  if (editor_.features.canvas_owner() != nullptr) return "Esc returns to editing";

  if (editor_.toolbox.can_reshape(*editor_.document()))
    return "The options above the field change what was just drawn  ·  Drag to draw another";

  switch (editor_.toolbox.settings.tool) {
    case Tool::select:
      return editor_.document()->selection().empty()
                 ? "1-9 pick a type  ·  Drag to select  ·  Wheel zooms  ·  Space+drag pans  ·  F1 "
                   "lists the keys"
                 : "Drag to move  ·  Double-click for hitboxes and clips  ·  Shift locks the axis  "
                   "·  Ctrl inverts snapping  ·  Alt+click selects beneath";
    case Tool::brush:
      return "Click to place, or drag to paint  ·  Ctrl inverts snapping  ·  Esc or right-click "
             "ends";
    case Tool::erase:
      return "Click or drag to erase  ·  Esc or right-click ends";
    case Tool::wall:
      return "Drag from corner to corner, or click to place one  ·  Esc or right-click ends";
    case Tool::arc:
      return "Drag from end to end  ·  The wheel changes the count  ·  Alt bends the other way";
    case Tool::row:
      return "Drag from end to end  ·  The wheel changes the count  ·  Shift locks the axis";
    case Tool::ring:
      break;
  }
  return "Drag from the centre outward  ·  The wheel changes the count";
}

void CanvasPanel::prepare_view(Rect area) {
  Tab& tab = *editor_.workspace.current();
  const Vec2 field = settings_.field.size;
  if (tab.document.level().root.identity() != settings_root_.identity()) {
    settings_root_ = tab.document.level().root;
    settings_ = settings_of(tab.document.level());
  }

  // A fitted level stays fitted as it shrinks or the panels around it change, until the view is
  // moved.
  const bool shrunk = settings_.field.size.x < field.x || settings_.field.size.y < field.y;
  const bool refit = (tab.view.screen != area || shrunk) && tab.fitted_view == tab.view;
  const View before = tab.view;
  tab.view.screen = area;
  if (tab.view_is_set && !refit) {
    if (before.screen != area && editor_.features.canvas_owner() == nullptr)
      keep_play_view_fitted(tab.view, before, view_size(settings_.field));
    return;
  }

  // A long stage opens where it starts, since all of it at once is too small to work on.
  if (!tab.view_is_set && scroll_length(settings_.field) > 0) {
    tab.view = fitted_below_options(tab.view, view_at(settings_.field, 0));
  } else {
    fit_level(tab);
  }
  tab.view_is_set = true;
}

void CanvasPanel::navigate(bool hovered) {
  View& view = editor_.workspace.view();
  Toolbox& toolbox = editor_.toolbox;
  const bool space = editor_.input.key_down(keycode::space) && !ui::is_typing() &&
                     !ui::is_popup_open() && !editor_.features.have_keyboard();
  panning_.update(view, hovered, space);
  if (!hovered && !toolbox.busy()) return;

  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseWheel != 0 && toolbox.busy() && has_count(toolbox.settings.tool)) {
    const int steps =
        static_cast<int>(std::copysign(std::ceil(std::abs(io.MouseWheel)), io.MouseWheel));
    toolbox.settings.count =
        std::clamp(toolbox.settings.count + steps, 2, ToolSettings::most_count);
  } else {
    follow_wheel(view);
  }
}

void CanvasPanel::right_click(const ToolContext& context, const Pointer& pointer) {
  Toolbox& toolbox = editor_.toolbox;
  if (cancel_drag() || context.live_object) return;
  if (toolbox.settings.tool != Tool::select) {
    toolbox.take(context.document, Tool::select);
    return;
  }

  const std::vector<std::size_t> under = objects_at(context, pointer.at);
  const Selection& selection = context.document.selection();
  if (std::ranges::none_of(under, [&](std::size_t index) { return selection.contains(index); })) {
    context.document.select(under.empty() ? Selection() : Selection::range(under.front(), 1));
  }
  menu_at_ = pointer.at;
  ImGui::OpenPopup("canvas menu");
}

void CanvasPanel::use_tools(const ToolContext& context, Canvas& canvas) {
  Toolbox& toolbox = editor_.toolbox;
  const Pointer& pointer = canvas.pointer;
  if (dragged_document_ != context.document.id()) finish_drag();
  dragged_document_ = context.document.id();

  if ((canvas.hovered || toolbox.busy()) && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
    right_click(context, pointer);
  }

  if (canvas.hovered && !panning_.active() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    // For a double click, grips give way to the object beneath them.
    if (pointer.twice) toolbox.hover(context, pointer);
    const bool opens = pointer.twice && !pointer.shift && !pointer.alt && toolbox.hovered() &&
                       toolbox.settings.tool == Tool::select;
    held_ = canvas.pressed = !toolbox.press(context, pointer);
    if (opens) editor_.commands.run("type.workbench");
  } else if (toolbox.busy()) {
    toolbox.drag(context, pointer);
  }

  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    toolbox.release(context);
    held_ = false;
  }
  canvas.held = held_;
  if (toolbox.busy()) return;

  const bool pointing = canvas.hovered && !panning_.active();
  show_cursor(toolbox.hover(context, pointing ? std::optional(pointer) : std::nullopt));
}

void CanvasPanel::draw_context_menu() {
  if (!ui::begin_popup("canvas menu")) {
    menu_at_.reset();
    return;
  }

  const CommandSet& commands = editor_.commands;
  if (editor_.document()->selection().empty()) {
    commands.draw_items({"edit.paste", "edit.paste_in_place", "", "select.all", "select.show_all",
                         "select.unlock_all", "", "view.fit", "view.actual_size"});
  } else {
    commands.draw_items({"type.workbench", "", "edit.cut", "edit.copy", "edit.paste",
                         "edit.duplicate", "edit.delete", "", "select.same_type",
                         "view.fit_selection"});
    if (ui::begin_menu(menu_title(Menu::arrange))) {
      commands.draw_menu(Menu::arrange);
      ImGui::EndMenu();
    }
    commands.draw_items({"", "edit.rename", "edit.group", "select.hide", "select.lock"});
  }

  for (const auto& feature : editor_.features.all) {
    feature->draw_context_menu();
  }
  ImGui::EndPopup();
}

void CanvasPanel::draw_performance(Rect area, std::size_t drawn) {
  const FrameCost& cost = editor_.cost;
  std::string text = fmt::format("Frame  {:.2f} ms\n{} quads in {} draw calls\n",
                                 cost.frame_seconds * 1e3, scene_.quads.size(), draw_calls_);
  if (editor_.features.canvas_owner() != nullptr) {
    text += fmt::format("Tick  {:.3f} ms\n{} objects, {} pairs", cost.tick_seconds * 1e3,
                        cost.live_objects, cost.pairs);
  } else {
    text +=
        fmt::format("{} of {} objects in view", drawn, editor_.document()->level().objects.size());
  }
  sketch_.add(Sketch::Label{{area.min.x + px(10), area.max.y - px(10)}, text, {0, 1}});
}

void CanvasPanel::draw(Rect area) {
  Document& document = *editor_.document();
  Toolbox& toolbox = editor_.toolbox;
  Feature* owner = editor_.features.canvas_owner();
  prepare_view(area);
  if (places(toolbox.settings.tool) && !document.level().root["types"].has(document.palette_type()))
    toolbox.take(document, Tool::select);

  // Child windows are drawn above their parent, but take their input first.
  View& view = editor_.workspace.view();
  if (owner == nullptr) {
    draw_tool_options(editor_, area);
    toolbox.reshape(context_for(document), ImGui::IsMouseDown(ImGuiMouseButton_Left));
    if (editor_.preferences["minimap"].flag(true)) minimap_.draw(editor_, settings_, area);
  }

  const bool hovered = is_ground_hovered();
  navigate(hovered);
  const Pointer pointer = pointer_in(editor_, view);
  pointer_at_ = hovered ? std::optional(pointer.at) : std::nullopt;

  ImDrawList& overlay = *ImGui::GetWindowDrawList();
  Canvas canvas{document, view, scene_, sketch_, overlay, pointer, hovered};
  use_tools(context_for(document), canvas);
  if (const std::string type = std::exchange(toolbox.carried, {});
      !type.empty() && owner == nullptr &&
      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) {
    toolbox.carry(context_for(document), pointer, type, !ImGui::IsMouseDown(ImGuiMouseButton_Left));
  }

  sketch_.marks.clear();
  scene_.begin(area.size(), {view.visible().min, view.zoom}, ui::scale());
  std::size_t drawn = 0;
  if (owner == nullptr) {
    const LevelLook look{.hitboxes = shows_hitboxes(editor_),
                         .grid = editor_.preferences["grid_lines"].flag(),
                         .phase = forms::shown_phase(editor_)};
    drawn = draw_level_scene(scene_, editor_.pictures, document, settings_, toolbox, look);
    if (document.level().objects.empty() && toolbox.settings.tool == Tool::select) {
      sketch_.add(
          Sketch::Label{area.center(),
                        "Drag a type here from the palette.\nTo place many, click the type first.",
                        {0.5, 0.5},
                        {152, 160, 177, 255}});
    }
  }

  // The scene's picture goes beneath what the features add, though it is made after them.
  ImDrawListSplitter layers;
  layers.Split(&overlay, 3);
  layers.SetCurrentChannel(&overlay, 2);
  for (const auto& feature : editor_.features.all) {
    if (owner == nullptr || owner == feature.get()) feature->draw_canvas(canvas);
  }
  toolbox.draw(context_for(document), sketch_);
  if (editor_.preferences["performance"].flag()) draw_performance(area, drawn);

  layers.SetCurrentChannel(&overlay, 0);
  overlay.AddImage(editor_.thumbnails.render("canvas", scene_, canvas_ground), ui::to_im(area.min),
                   ui::to_im(area.max));
  draw_calls_ = editor_.host.draw_calls();
  layers.SetCurrentChannel(&overlay, 1);
  paint_sketch(sketch_, area, overlay);
  layers.Merge(&overlay);

  ui::record("canvas", ui::to_im(area.min), ui::to_im(area.max));
  draw_context_menu();
}

}  // namespace kasuri
