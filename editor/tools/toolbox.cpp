#include "editor/tools/toolbox.hpp"

#include <tuple>
#include <utility>

#include "editor/document/arrange.hpp"
#include "editor/tools/picking.hpp"
#include "editor/tools/place_tool.hpp"
#include "editor/tools/resize_tool.hpp"
#include "editor/tools/select_tool.hpp"

namespace kasuri {

bool Toolbox::handles_work(const ToolContext& context) const {
  return settings.tool == Tool::select || context.live_object;
}

std::optional<Rect> Toolbox::resizable_bounds(const ToolContext& context) {
  const Document& document = context.document;
  const Selection& selection = document.selection();
  if (selection.empty() || context.live_object || settings.tool != Tool::select) return {};
  if (!document.within_reach(document.level().objects[selection.front()])) return {};

  if (bounds_.document != document.id() || bounds_.revision != document.revision() ||
      bounds_.selection.identity() != selection.identity()) {
    bounds_ = {document.id(), document.revision(), selection,
               bounds_of(document.layout(), selection)};
  }
  return bounds_.area;
}

void Toolbox::forget_hover() {
  ghosts_.clear();
  guides_.marks.clear();
  hovered_.reset();
  corner_.reset();
}

Cursor Toolbox::hover(const ToolContext& context, std::optional<Pointer> pointer) {
  forget_hover();

  constexpr Pointer far_away{{-1e9, -1e9}, {-1e9, -1e9}};
  std::optional<Cursor> cursor;
  for (Handles* grips : handles) {
    const bool offered = pointer && !cursor && handles_work(context);
    const std::optional<Cursor> wanted = grips->hover(context, offered ? *pointer : far_away);
    if (offered) cursor = wanted;
  }
  if (cursor || !pointer || context.live_object) return cursor.value_or(Cursor::arrow);

  if (places(settings.tool)) {
    ghosts_ = ghosts_at(context, settings, context.document.palette_type(), *pointer, guides_);
    return Cursor::arrow;
  }

  if (const auto bounds = resizable_bounds(context)) {
    corner_ = resize_corner_at(context, *bounds, pointer->screen);
    if (corner_) return corner_->x == corner_->y ? Cursor::resize_falling : Cursor::resize_rising;
  }

  const std::vector<std::size_t> under = objects_at(context, pointer->at);
  if (!under.empty()) hovered_ = under.front();
  return Cursor::arrow;
}

bool Toolbox::press(const ToolContext& context, const Pointer& pointer) {
  release(context);
  if (std::exchange(reshaping_, false)) context.document.end_gesture();
  hover(context, pointer);
  last_pointer_ = pointer;
  last_settings_ = settings;
  const std::optional<Vec2> corner = corner_;
  forget_hover();

  for (Handles* grips : handles) {
    if (handles_work(context) && grips->press(context, pointer)) {
      holder_ = grips;
      return true;
    }
  }
  if (context.live_object) return false;

  if (corner) {
    drag_ = start_resizing(context, *resizable_bounds(context), *corner, pointer);
  } else if (settings.tool == Tool::select) {
    drag_ = start_selecting(context, pointer);
  } else if (settings.tool == Tool::erase) {
    drag_ = start_erasing(context, pointer);
  } else {
    drag_ = start_placing(context, settings, pointer);
  }

  if (drag_) drag_->update(context, settings, pointer);
  return busy();
}

void Toolbox::drag(const ToolContext& context, const Pointer& pointer) {
  if (pointer == last_pointer_ && settings == last_settings_) return;
  last_pointer_ = pointer;
  last_settings_ = settings;

  if (holder_ != nullptr) holder_->drag(context, pointer);
  if (drag_) drag_->update(context, settings, pointer);
}

void Toolbox::release(const ToolContext& context) {
  if (holder_ != nullptr) holder_->release(context);
  holder_ = nullptr;
  if (!drag_) return;

  drag_->end(context);
  finished_ = std::move(drag_);
  finished_in_ = context.document.id();
  finished_at_ = context.document.revision();
}

bool Toolbox::can_reshape(const Document& document) const {
  return finished_ && finished_->can_be_redone() && settings.tool >= Tool::wall && !busy() &&
         settings.tool == last_settings_.tool && document.id() == finished_in_ &&
         document.revision() == finished_at_ && !document.selection().empty();
}

void Toolbox::reshape(const ToolContext& context, bool held) {
  const auto shape_of = [](const ToolSettings& it) {
    return std::tuple(it.count, it.gap, it.bend);
  };
  if (can_reshape(context.document) && shape_of(settings) != shape_of(last_settings_)) {
    if (!std::exchange(reshaping_, true)) context.document.begin_gesture("Reshape");
    std::tie(last_settings_.count, last_settings_.gap, last_settings_.bend) = shape_of(settings);
    finished_->update(context, last_settings_, last_pointer_);
    finished_at_ = context.document.revision();
  }
  if (!held && std::exchange(reshaping_, false)) context.document.end_gesture();
}

void Toolbox::carry(const ToolContext& context, const Pointer& pointer, const std::string& type,
                    bool dropped) {
  forget_hover();
  ghosts_ = ghosts_at(context, settings, type, pointer, guides_);
  if (!dropped) return;

  Edit edit = with_objects(context.document.level(), ghosts_);
  forget_hover();
  take(context.document, Tool::select);
  context.document.apply("Place " + type, std::move(edit.level), std::move(edit.selection));
}

void Toolbox::cancel(const ToolContext& context) {
  if (holder_ != nullptr) holder_->cancel(context);
  if (drag_) drag_->cancel(context);
  holder_ = nullptr;
  drag_.reset();
}

void Toolbox::draw(const ToolContext& context, Sketch& sketch) {
  sketch.marks.insert(sketch.marks.end(), guides_.marks.begin(), guides_.marks.end());
  if (const auto bounds = resizable_bounds(context)) {
    draw_resize_frame(context, *bounds, corner_, sketch);
  }

  for (const Handles* grips : handles) {
    if (handles_work(context)) grips->draw(context, sketch);
  }
  if (drag_) drag_->draw(context, sketch);
}

void Toolbox::take(Document& document, Tool tool) {
  const Value& types = document.level().root["types"];
  settings.tool = tool;
  tool_is_taken_ = places(tool);

  if (!places(tool)) {
    if (!document.palette_type().empty()) last_type_ = document.palette_type();
    document.set_palette_type({});
  } else if (!types.has(document.palette_type()) && !types.members().empty()) {
    const Selection& selection = document.selection();
    const std::string& type =
        selection.empty() ? last_type_ : document.level().objects[selection.front()].type;
    document.set_palette_type(types.has(type) ? type : types.members().front().key);
  }
}

void Toolbox::pick_type(Document& document, const std::string& type) {
  document.set_palette_type(type);
  document.select({});
  if (places(settings.tool) && tool_is_taken_) return;

  const bool is_block = document.level().root["types"][type]["category"].text() == "block";
  settings.tool = is_block ? Tool::wall : Tool::brush;
  tool_is_taken_ = false;
}

}  // namespace kasuri
