#include <fmt/core.h>

#include <algorithm>
#include "editor/document/hitbox_edits.hpp"
#include "editor/document/number_text.hpp"
#include "editor/document/object_edits.hpp"
#include "editor/fit/fit.hpp"
#include "editor/fit/trace.hpp"
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/numbers.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/rows.hpp"
#include "shared/level/pose.hpp"

namespace kasuri::forms {
namespace {

void fit_menu(Form& form, const Bound& hitboxes) {
  const Silhouette picture = silhouette_of(parts_of(form.record()), {.frame = form.memory.frame},
                                           form.document.assets(), form.editor.pictures);
  if (picture.empty()) return ui::label("The picture has no opaque pixels", ui::color::faint);

  const auto offer = [&](const std::string& label, const Traced& traced, Icon icon) {
    const Value& hitbox = traced.hitbox;
    const double match = fit_of(picture, std::span(&traced.shape, 1)).match;
    const std::string share = fmt::format("{:.0f}% match", match * 100);
    const bool chosen = ui::menu_item(label, {.icon = icon, .shortcut = share});
    ui::record(hitbox.has("box") ? "Fit a box" : "Fit a circle");
    if (!chosen) return;
    form.change(
        hitboxes.place,
        [&](const Value& old) { return old.with_item(0, with_shape_of(old.item(0), hitbox)); },
        "Fit to sprite");
  };

  Tracer tracer(picture);
  const Traced circle = *tracer.trace(ShapeKind::circle);
  const Traced box = *tracer.trace(ShapeKind::box, {.may_turn = false});
  offer("Circle, radius " + short_number(circle.shape.radius), circle, Icon::circle);
  offer(fmt::format("Box, {} \u00d7 {}", short_number(2 * box.shape.half.x),
                    short_number(2 * box.shape.half.y)),
        box, Icon::box);
}

void point_rows(Form& form, const Bound& points) {
  const ui::Scope scope(points.field.key);
  const bool is_polygon = points.field.is_polygon;
  const std::size_t count = points.reading.common_length();
  if (is_polygon && !fold("points", fmt::format("{} points", count), "Hide the points")) return;

  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(count));
  while (rows.Step()) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      const ui::Scope one(static_cast<std::size_t>(row));
      row_label(is_polygon ? fmt::format("Point {}", row + 1) : row == 0 ? "From" : "To");
      number_widget(form, points.item(static_cast<std::size_t>(row)));
    }
  }
}

void shape_rows(Form& form, const Bound& hitbox, ShapeKind kind) {
  if (kind == ShapeKind::polygon) return point_rows(form, hitbox.member("polygon"));
  if (kind == ShapeKind::capsule) point_rows(form, hitbox.member("capsule"));
  field_row(form, hitbox.member(kind == ShapeKind::box ? "box" : "radius"));
}

}  // namespace

void hitbox_rows(Form& form, const Bound& hitbox, bool one_of_many) {
  const Reading kinds = hitbox.reading.map(
      [](const Value& value) { return Value(static_cast<int>(to_hitbox(value).kind())); });
  const int before = kinds.mixed() ? -1 : static_cast<int>(kinds.first().number());

  int shape = before;
  if (ui::segmented("shape", shape, {"Circle", "Box", "Capsule", "Polygon"}, room(form))) {
    form.change(
        hitbox.place,
        [&](const Value& old) { return reshaped_hitbox(old, static_cast<ShapeKind>(shape)); },
        "Change hitbox shape");
  }
  if (before >= 0) shape_rows(form, hitbox, static_cast<ShapeKind>(before));

  const Bound angle = hitbox.member("angle");
  if (before == static_cast<int>(ShapeKind::box) || angle.reading.any_has()) field_row(form, angle);
  field_row(form, hitbox.member("offset"));

  // While "more" is open, every row keeps its place, so that none jumps away as it is set.
  const bool all = ImGui::GetStateStorage()->GetBool(ImGui::GetID("more"));
  std::size_t folded = 0;
  for (const std::string_view key : {"name", "category", "vulnerability", "upright"}) {
    const Bound member = hitbox.member(key);
    const bool is_rare = !member.reading.any_has() && (!one_of_many || key == "upright");
    if (!is_rare || all) field_row(form, member);
    if (is_rare) ++folded;
  }
  more_rows(folded);
}

void hitbox_editor(Form& form, const Bound& hitboxes) {
  const bool several = hitboxes.reading.common_length() > 1;
  item_cards(form, hitboxes, [&](const Bound& hitbox) { hitbox_rows(form, hitbox, several); });
  if (hitboxes.reading.values == std::vector{Value::list()}) {
    ui::label("With no hitbox, it collides with nothing", ui::color::faint, ui::Font::small);
  }

  if (ui::button("Add hitbox", {.icon = Icon::add, .look = ui::Look::quiet}))
    add_item(form, hitboxes);
  ImGui::SameLine();
  if (ui::button("Fit to sprite",
                 {.icon = Icon::wand,
                  .look = ui::Look::quiet,
                  .tooltip = "Proposes the first hitbox from the opaque pixels"})) {
    ImGui::OpenPopup("fit");
  }
  if (!begin_dropdown("fit")) return;
  fit_menu(form, hitboxes);
  ImGui::EndPopup();
}

void shown_hitbox_editor(Form& form) {
  const Bound own = form.bound("hitboxes");
  const Bound clips = form.bound("clips");
  const Parts parts = clips.reading.all_have() && !clips.reading.mixed()
                          ? parts_of(form.record(), versions_of(form.level()))
                          : Parts();
  const FrameId shown = frame_of(parts, {.frame = form.memory.frame});
  const Frame* frame = find_frame(parts, shown);
  if (frame == nullptr || frame->key < 0) {
    const OverrideMark mark(form, "hitboxes", true);
    return field_body(form, own);
  }

  const std::string& name = parts.clips[static_cast<std::size_t>(shown.clip)].first;
  const Bound clip{clips.field.item.front(), clips.place / name, clips.reading[name]};
  ui::label(ui::elided(fmt::format("As keyed on frame {} of {}", frame->key + 1, name), room(form)),
            ui::color::dim, ui::Font::small);
  field_body(form,
             clip.member("frames").item(static_cast<std::size_t>(frame->key)).member("hitboxes"));
}

void workbench_button(Form& form, std::string_view label) {
  const CommandSet& commands = form.editor.commands;
  const Command& command = *commands.find("type.workbench");
  if (!commands.is_enabled(command)) return;

  if (ui::button(label, {.icon = command.icon, .width = room(form)})) commands.run(command.id);
  ui::tooltip(command.help, "A double click on an object or a type opens it too.",
              shortcut_text(command));
}

void clip_list(Form& form, const Bound& clips) {
  constexpr std::size_t most_listed = 6;
  const auto all =
      clips.reading.mixed() ? std::span<const Member>() : clips.reading.first().members();
  for (const Member& clip : all.first(std::min(all.size(), most_listed))) {
    double ticks = 0;
    for (const Value& frame : clip.value["frames"].items()) {
      ticks += frame["ticks"].number(Frame().ticks);
    }
    row_label(clip.key);
    ImGui::AlignTextToFramePadding();
    ui::label(counted(clip.value["frames"].items().size(), "frame") + " \u00b7 " +
              seconds_text(ticks));
  }
  if (all.size() > most_listed)
    row_note(form, fmt::format("and {} more", all.size() - most_listed));
  workbench_button(form, "Edit the clips");
}

}  // namespace kasuri::forms
