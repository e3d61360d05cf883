#include "editor/ui/inspector/preview_pane.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/document/number_text.hpp"
#include "editor/document/phase_edits.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/inspector/phase_tabs.hpp"
#include "runtime/scene/background.hpp"
#include "runtime/scene/world_picture.hpp"

namespace kasuri::forms {
namespace {

constexpr const char* folded_preference = "inspector.preview_folded";

bool has_preview(const Form& form) {
  const Value record = form.record();
  if (form.subject().is_level()) return !record["background"]["layers"].items().empty();
  return has_aspect(record, Aspect::weapons) || has_aspect(record, Aspect::movement) ||
         !record["phases"].items().empty();
}

bool preview_tab(std::string_view label, bool on, float top) {
  ImGui::SameLine(0, ui::px(10));
  ImGui::SetCursorPosY(top + ImGui::GetStyle().FramePadding.y + ui::px(1));
  return link(label, on ? ui::color::accent : ui::color::faint);
}

void draw_moving_background(Form& form, DrawList& list) {
  const Settings settings = settings_of(form.level());
  const double tick = std::fmod(form.memory.clock, preview_ticks);
  const Rect view = view_at(settings.field, static_cast<int>(tick));

  list.lens = {view.min, list.size.x / view.size().x};
  draw_background(list, form.editor.pictures, form.document.assets(), settings.background, view,
                  view.min, tick);
}

/// Empty for plain fire, which goes without saying.
std::string held_buttons(Input input) {
  std::string text = input.focus ? "focus" : "";
  if (input.bomb || input.special) {
    text += fmt::format("{}{}", text.empty() ? "" : " and ", input.bomb ? "bomb" : "special");
  }
  return text.empty() ? text : " \u00b7 holding " + text;
}

/// Covers all but the view, which shots have left.
void mask_around(DrawList& list, Rect view) {
  constexpr Color ground{20, 22, 28, 255};
  const Rect all = list.visible();
  fill_box(list, {all.min, {view.min.x, all.max.y}}, ground);
  fill_box(list, {{view.max.x, all.min.y}, all.max}, ground);
  fill_box(list, {all.min, {all.max.x, view.min.y}}, ground);
  fill_box(list, {{all.min.x, view.max.y}, all.max}, ground);
}

}  // namespace

bool PreviewPane::is_folded(const Form& form) const {
  // Until the designer has chosen, a short window shows it only for the edits that it is about.
  const bool cramped = ImGui::GetIO().DisplaySize.y < ui::px(860);
  return form.editor.preferences[folded_preference].flag(cramped && !called_for_);
}

float PreviewPane::height(const Form& form) const {
  // In a short panel, the fields need all the room.
  if (!has_preview(form) || ImGui::GetWindowHeight() < ui::px(380)) return 0;

  const float bar = ImGui::GetFrameHeightWithSpacing();
  if (is_folded(form) || large) return bar;
  return bar + std::floor(std::clamp(ImGui::GetWindowHeight() * 0.2F, ui::px(90), ui::px(220)));
}

void PreviewPane::draw_bar(Form& form, const Value& record) {
  const bool folded = is_folded(form);
  const float top = ImGui::GetCursorPosY();
  if (ui::icon_button(folded ? "Show the preview" : "Hide the preview",
                      folded ? Icon::chevron_right : Icon::chevron_down)) {
    form.editor.preferences.set(folded_preference, !folded);
  }
  ImGui::SameLine(0, 0);
  ImGui::AlignTextToFramePadding();
  ui::label("Preview", ui::color::dim);

  if (form.subject().is_level()) return;

  const Value phased = in_phase(record, form.memory.phase);
  if (!has_aspect(phased, Aspect::weapons) || !has_aspect(phased, Aspect::movement)) {
    aspect_ = has_aspect(phased, Aspect::movement) ? Aspect::movement : Aspect::weapons;
  } else if (!large && !folded) {
    if (preview_tab("Weapons", aspect_ == Aspect::weapons, top)) aspect_ = Aspect::weapons;
    if (preview_tab("Movement", aspect_ == Aspect::movement, top)) aspect_ = Aspect::movement;
  }

  const bool counts = !form.level().root["counters"].members().empty();
  ImGui::SameLine(0, 0);
  ImGui::SetCursorPos(
      {ImGui::GetCursorPosX() + room(form) - ImGui::GetFrameHeight() * (counts ? 2.0F : 1.0F),
       top});
  if (counts) {
    counter_menu(form);
    ImGui::SameLine(0, 0);
  }
  if (ui::icon_button(large ? "Back to the level" : "Preview on the canvas",
                      large ? Icon{0xf066} : Icon::fit, large, may_be_large)) {
    large = !large;
    view_before_.reset();
  }
}

void PreviewPane::counter_menu(Form& form) {
  if (ui::icon_button("Counters in the preview", Icon::sliders, !counters_.empty())) {
    ImGui::OpenPopup("counters");
  }
  if (!begin_dropdown("counters")) return;

  ui::label("For the preview only", ui::color::faint, ui::Font::small);
  for (const auto& [name, counter] : settings_of(form.level()).counters) {
    const auto tried = counters_.find(name);
    std::string text = short_number(tried == counters_.end() ? counter.start : tried->second);
    if (ui::text_field(name, text, {.width = ui::px(64)})) {
      const double value = counter.limited(typed_number(text, "").value_or(counter.start));
      counters_[name] = value;
      if (value == counter.start) counters_.erase(name);
    }
    ImGui::SameLine();
    ui::label(name);
  }
  ImGui::EndPopup();
}

void PreviewPane::rehearse(const Form& form, Aspect aspect) {
  Level level = form.level();
  for (const auto& [name, value] : counters_) {
    if (level.root["counters"].has(name))
      level = with_value(level, Place() / "counters" / name / "start", value);
  }

  const Selection& objects = form.subject().objects;
  const bool placed = aspect != Aspect::weapons && !objects.empty();
  Cast cast{level.root,
            form.record(),
            placed ? std::optional(level.objects[objects.front()].at) : std::nullopt,
            aspect,
            std::min(form.memory.phase, phase_count(form)),
            form.document.assets_revision()};
  if (cast != cast_) {
    // An edit keeps the moment, so that its effect is seen at once. Another subject starts with
    // some shots already in the air.
    if (cast.aspect != cast_.aspect || cast.phase != cast_.phase || cast_.record.is_null()) {
      began_ = form.memory.clock - (cast.aspect == Aspect::weapons ? 40 : 0);
    }
    cast_ = std::move(cast);

    Result<SoloPreview> made = SoloPreview::make(level, form.document.assets(), cast_.record,
                                                 cast_.at, cast_.aspect, cast_.phase);
    trouble_ = made ? "" : "No preview until this is mended: " + made.error().message;
    rehearsal_ = made ? std::optional(std::move(*made)) : std::nullopt;
  }
  if (!rehearsal_) return;

  const bool resting = form.editor.host.now() >= form.memory.awake_until;
  began_ = form.memory.clock - rehearsal_->show(form.memory.clock - began_, resting);
}

std::string PreviewPane::status(const Form& form) const {
  if (!rehearsal_) return {};
  const bool resting = form.editor.host.now() >= form.memory.awake_until;
  return fmt::format("{}{:.1f} s{}", resting ? "Paused at " : "",
                     static_cast<double>(rehearsal_->world().tick) / ticks_per_second,
                     held_buttons(rehearsal_->input()));
}

void PreviewPane::draw_large(Form& form, Canvas& canvas) {
  large = !form.subject().is_level() && has_preview(form);
  if (!large) return form.editor.frames.redraw();

  // The wheel must not move the level that is hidden behind it.
  const View before = view_before_.value_or(canvas.view);
  canvas.view.center = before.center;
  canvas.view.zoom = before.zoom;
  view_before_ = before;

  form.memory.awake_until = form.editor.host.now() + preview_seconds;
  form.animate();
  if (canvas.pressed) began_ = form.memory.clock;
  rehearse(form, Aspect::whole);

  const Rect screen = canvas.view.screen;
  const std::string note = rehearsal_ ? rehearsal_->fault() : trouble_;
  if (!note.empty())
    canvas.sketch.add(Sketch::Label{screen.center(), note, {0.5, 0.5}, {250, 116, 116, 255}});
  if (!rehearsal_) return;

  const Stage& stage = rehearsal_->stage();
  const World& world = rehearsal_->world();
  const Rect view{{}, stage.view};
  DrawList& list = canvas.scene;
  list.lens = lens_to_fit(view, {{ui::px(8), ui::px(40)}, list.size - Vec2{ui::px(8), ui::px(8)}});
  draw_background(list, form.editor.pictures, stage.assets, stage.settings.background, view, {},
                  world.tick);
  draw_world(list, form.editor.pictures, stage, world);
  if (shows_hitboxes(form.editor)) draw_world_overlays(list, stage, world);
  mask_around(list, view);
  stroke_box(list, view, {{74, 82, 104, 255}, 1});

  const std::string title =
      phase_count(form) == 0 ? "Preview" : phase_title(cast_.record["phases"], cast_.phase);
  canvas.sketch.add(Sketch::Label{
      {screen.center().x, screen.min.y + ui::px(8)},
      fmt::format("{} \u00b7 {} \u00b7 {} in flight", title, status(form), rehearsal_->in_flight()),
      {0.5, 0},
      Sketch::accent});
}

void PreviewPane::draw(Form& form) {
  if (!has_preview(form)) return;

  const ui::Scope scope("preview");
  const Value record = form.record();
  const Place edited = std::exchange(form.memory.edited, {});
  bool called_for = false;
  if (!edited.empty()) {
    const bool in_a_phase = edited.steps[0].key == "phases" && edited.steps.size() > 1;
    const std::string& key = edited.steps[in_a_phase && edited.steps.size() > 3 ? 3 : 0].key;
    aspect_ = aspect_of_key(key).value_or(aspect_);
    called_for = aspect_of_key(key) || key == "background";
  }

  if (std::exchange(fresh_, false)) {
    aspect_ = record.has("path") || record.has("wave") ? Aspect::movement : Aspect::weapons;
    cast_ = {};
  }
  if (form.memory.handles.drawing_path) aspect_ = Aspect::movement;

  const float picture_top = ImGui::GetCursorPosY() + ImGui::GetFrameHeight() + ui::px(3);
  draw_bar(form, record);
  if (is_folded(form) || large) {
    called_for_ = called_for_ || called_for;
    return;
  }

  ImGui::SetCursorPosY(picture_top);
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 size{room(form), std::max(ui::px(40), ImGui::GetContentRegionAvail().y)};
  const ImVec2 max{min.x + size.x, min.y + size.y};
  if (ImGui::InvisibleButton("picture", size)) began_ = form.memory.clock;
  ui::record("picture");
  if (ImGui::IsItemHovered()) form.memory.awake_until = form.editor.host.now() + preview_seconds;

  DrawList list;
  list.begin(ui::from_im(size), {}, ui::scale());
  std::string note;
  if (form.subject().is_level()) {
    draw_moving_background(form, list);
  } else {
    rehearse(form, aspect_);
    if (rehearsal_) {
      list.lens = lens_to_fit(rehearsal_->area(), {{}, list.size});
      fill_box(list, {{}, rehearsal_->stage().view}, {255, 255, 255, 7});
      stroke_path(list, rehearsal_->trail(), {{167, 139, 250, 150}, 1});
      draw_world(list, form.editor.pictures, rehearsal_->stage(), rehearsal_->world());
    }
    note = rehearsal_ ? rehearsal_->fault() : trouble_;
  }

  ImTextureID picture = form.editor.thumbnails.render("inspector preview", list);
  ImDrawList& panel = *ImGui::GetWindowDrawList();
  panel.AddRectFilled(min, max, IM_COL32(11, 14, 26, 255), ui::px(5));
  panel.AddImageRounded(picture, min, max, {0, 0}, {1, 1}, IM_COL32_WHITE, ui::px(5));
  panel.AddRect(min, max, ui::color::border, ui::px(5));
  form.animate();

  const ImVec2 corner{min.x + ui::px(7), min.y + ui::px(5)};
  if (!note.empty()) {
    panel.AddRectFilled(min, max, ui::faded(ui::color::field, 0.8F), ui::px(5));
    ImGui::SetCursorScreenPos(corner);

    ImGui::BeginChild("note", {size.x - ui::px(14), size.y - ui::px(10)});
    ui::paragraph(note, ui::color::warning);
    ImGui::EndChild();

  } else if (rehearsal_ && !form.subject().is_level()) {
    const std::string live = fmt::format("{} in flight", rehearsal_->in_flight());
    ui::draw_text(panel, corner, status(form), ui::color::faint, ui::Font::small);
    if (rehearsal_->in_flight() == 0) return;
    ui::draw_text(panel, {max.x - ui::text_size(live, ui::Font::small).x - ui::px(7), corner.y},
                  live, ui::color::faint, ui::Font::small);
  }
}

}  // namespace kasuri::forms
