#include <fmt/core.h>

#include "editor/document/number_text.hpp"
#include "editor/ui/canvas/canvas_panel.hpp"
#include "editor/ui/kit/widgets.hpp"

namespace kasuri {
namespace {

using ui::px;

struct ToolOption {
  std::string_view label;
  std::string_view key;
  std::string_view unit;
  std::string_view help;
  double least = 0;
  double most = 0;
  double slides_to = 0;  ///< With this, it also has a slider, for the usual values.

  double within(double value) const { return std::clamp(value, least, most); }
  float width() const { return ui::text_size(label).x + px(slides_to > 0 ? 192 : 66); }
};

constexpr ToolOption count_option{
    "Count", "count",
    "",      "How many objects one drag places. The wheel changes it while you drag.",
    2,       ToolSettings::most_count,
    24};
constexpr ToolOption gap_option{"Gap", "gap", "px", "The space between neighbours, in pixels.",
                                -1000, 1000};
constexpr ToolOption bend_option{
    "Bend", "bend", "°", "How far the arc turns, in degrees. Below 0 it bends the other way.",
    -350,   350};
constexpr ToolOption grid_option{"Grid", "grid", "px", "The size of a cell, in pixels.", 1, 4096};

void edit_option(Editor& editor, const ToolOption& option, double& value) {
  ImGui::AlignTextToFramePadding();
  ui::label(option.label, ui::color::dim);
  ImGui::SameLine(0, px(6));

  if (option.slides_to > 0) {
    double slid = std::min(value, option.slides_to);
    if (ui::slider(std::string(option.label) + " slider", slid, option.least, option.slides_to, "",
                   px(120))) {
      value = std::round(slid);
    }
    ImGui::SameLine(0, px(6));
  }

  std::string text = short_number(value);
  if (ui::text_field(option.label, text, {.width = px(48)})) {
    if (const auto number = typed_number(text, option.unit)) {
      value = option.within(*number);
      if (value != *number) {
        editor.messages.add(Tone::warning,
                            fmt::format("{} goes from {} to {}", option.label,
                                        short_number(option.least), short_number(option.most)));
      }
    } else {
      editor.messages.add(Tone::warning, std::string(option.label) + ": " + number.error());
    }
  }
  ui::tooltip(option.label, option.help);
  ImGui::SameLine(0, px(12));
}

void store_tool_options(Editor& editor) {
  const ToolSettings& settings = editor.toolbox.settings;
  editor.preferences.set("tools", Value::record({{"count", settings.count},
                                                 {"gap", settings.gap},
                                                 {"bend", settings.bend},
                                                 {"grid", settings.grid},
                                                 {"snap_to_grid", settings.snap_to_grid},
                                                 {"snap_to_objects", settings.snap_to_objects}}));
}

}  // namespace

void load_tool_options(Editor& editor) {
  const Value& stored = editor.preferences["tools"];
  const auto read = [&](const ToolOption& option, double usual) {
    return option.within(stored[option.key].number(usual));
  };

  ToolSettings& settings = editor.toolbox.settings;
  settings.count = static_cast<int>(read(count_option, settings.count));
  settings.gap = read(gap_option, settings.gap);
  settings.bend = read(bend_option, settings.bend);
  settings.grid = read(grid_option, settings.grid);
  settings.snap_to_grid = stored["snap_to_grid"].flag();
  settings.snap_to_objects = stored["snap_to_objects"].flag();
}

void draw_tool_options(Editor& editor, Rect area) {
  store_tool_options(editor);
  ToolSettings& settings = editor.toolbox.settings;
  const Tool tool = settings.tool;
  double count = settings.count;

  std::vector<std::pair<const ToolOption*, double*>> options;
  if (tool == Tool::brush || tool == Tool::wall) options.emplace_back(&gap_option, &settings.gap);
  if (tool >= Tool::row) options.emplace_back(&count_option, &count);
  if (tool == Tool::arc) options.emplace_back(&bend_option, &settings.bend);
  if (settings.snap_to_grid || editor.preferences["grid_lines"].flag())
    options.emplace_back(&grid_option, &settings.grid);
  if (options.empty()) return;

  const Document& document = *editor.document();
  const std::string type = places(tool) ? ui::elided(document.palette_type(), px(120)) : "";
  float width = px(4) + (type.empty() ? 0 : ui::text_size(type, ui::Font::strong).x + px(40));
  for (const auto& [option, value] : options) {
    width += option->width();
  }

  ImGui::SetCursorScreenPos(ui::to_im(area.min + Vec2{px(8), px(7)}));
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::color::raised);
  ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, px(8));
  if (ui::begin_child("tool options", {width, px(36)}, {px(10), px(5)},
                      ImGuiWindowFlags_NoScrollbar)) {
    if (!type.empty()) {
      const ImVec2 at = ImGui::GetCursorScreenPos();
      ImTextureID picture =
          editor.thumbnails.of(document.level().root["types"][document.palette_type()]);
      ImGui::GetWindowDrawList()->AddImage(picture, {at.x, at.y + px(3)},
                                           {at.x + px(20), at.y + px(23)});
      ImGui::SetCursorScreenPos({at.x + px(26), at.y});
      ImGui::AlignTextToFramePadding();
      ui::heading(type);
      ImGui::SameLine(0, px(14));
    }
    for (const auto& [option, value] : options) {
      edit_option(editor, *option, *value);
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  settings.count = static_cast<int>(std::lround(count));
}

}  // namespace kasuri
