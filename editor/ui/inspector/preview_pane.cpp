#include "editor/ui/inspector/preview_pane.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "editor/ui/forms/rows.hpp"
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

}  // namespace

float PreviewPane::height(const Form& form) const {
  // In a short panel, the fields need all the room.
  if (!has_preview(form) || ImGui::GetWindowHeight() < ui::px(380)) return 0;

  const float bar = ImGui::GetFrameHeightWithSpacing();
  if (form.editor.preferences[folded_preference].flag()) return bar;
  return bar + std::floor(std::clamp(ImGui::GetWindowHeight() * 0.2F, ui::px(90), ui::px(220)));
}

void PreviewPane::draw_bar(Form& form, const Value& record) {
  const bool folded = form.editor.preferences[folded_preference].flag();
  const float top = ImGui::GetCursorPosY();
  if (ui::icon_button(folded ? "Show the preview" : "Hide the preview",
                      folded ? Icon::chevron_right : Icon::chevron_down)) {
    form.editor.preferences.set(folded_preference, !folded);
  }
  ImGui::SameLine(0, 0);
  ImGui::AlignTextToFramePadding();
  ui::label("Preview", ui::color::dim);

  const std::size_t phases = record["phases"].items().size();
  phase_ = std::min(phase_, phases);
  const Value phased = in_phase(record, phase_);
  if (!has_aspect(phased, Aspect::weapons) || !has_aspect(phased, Aspect::movement)) {
    aspect_ = has_aspect(phased, Aspect::movement) ? Aspect::movement : Aspect::weapons;
  } else {
    if (preview_tab("Weapons", aspect_ == Aspect::weapons, top)) aspect_ = Aspect::weapons;
    if (preview_tab("Movement", aspect_ == Aspect::movement, top)) aspect_ = Aspect::movement;
  }
  if (phases == 0) return;

  const auto name = [](std::size_t phase) {
    return phase == 0 ? "Start" : fmt::format("Phase {}", phase);
  };
  ImGui::SameLine(0, ui::px(8));
  const float width = std::min(room(form), ui::px(100));
  ImGui::SetCursorPos({ImGui::GetCursorPosX() + room(form) - width, top});
  if (!ui::begin_combo("phase", name(phase_), width)) return;
  for (std::size_t phase = 0; phase <= phases; ++phase) {
    if (ui::selectable(name(phase), phase == phase_)) phase_ = phase;
  }
  ImGui::EndCombo();
}

void PreviewPane::rehearse(const Form& form, Cast cast) {
  if (cast == cast_) return;

  // An edit keeps the moment, so that its effect is seen at once. Another subject starts with some
  // shots already in the air.
  if (cast.aspect != cast_.aspect || cast_.record.is_null()) {
    began_ = form.memory.clock - (cast.aspect == Aspect::weapons ? 40 : 0);
  }
  cast_ = std::move(cast);

  Result<SoloPreview> made = SoloPreview::make(form.level(), form.document.assets(), cast_.record,
                                               cast_.at, cast_.aspect, cast_.phase);
  trouble_ = made ? "" : "No preview until this is mended: " + made.error().message;
  rehearsal_ = made ? std::optional(std::move(*made)) : std::nullopt;
}

void PreviewPane::draw_rehearsal(Form& form, DrawList& list) {
  const bool resting = form.editor.host.now() >= form.memory.awake_until;
  began_ = form.memory.clock - rehearsal_->show(form.memory.clock - began_, resting);

  list.lens = lens_to_fit(rehearsal_->area(), {{}, list.size});
  fill_box(list, {{}, rehearsal_->stage().view}, {255, 255, 255, 7});
  stroke_path(list, rehearsal_->trail(), {{167, 139, 250, 150}, 1});
  draw_world(list, form.editor.pictures, rehearsal_->stage(), rehearsal_->world());
}

void PreviewPane::draw(Form& form) {
  if (!has_preview(form)) return;

  const ui::Scope scope("preview");
  const Value record = form.record();
  const Place edited = std::exchange(form.memory.edited, {});
  if (!edited.empty()) {
    const bool in_a_phase = edited.steps[0].key == "phases" && edited.steps.size() > 1;
    const std::string& key = edited.steps[in_a_phase && edited.steps.size() > 3 ? 3 : 0].key;
    aspect_ = aspect_of_key(key).value_or(aspect_);
    phase_ = in_a_phase ? edited.steps[1].index.value_or(0) + 1 : 0;
  }

  if (std::exchange(fresh_, false)) {
    aspect_ = record.has("path") || record.has("wave") ? Aspect::movement : Aspect::weapons;
    phase_ = 0;
    cast_ = {};
  }
  if (form.memory.handles.drawing_path) aspect_ = Aspect::movement;

  const float picture_top = ImGui::GetCursorPosY() + ImGui::GetFrameHeight() + ui::px(3);
  draw_bar(form, record);
  if (form.editor.preferences[folded_preference].flag()) return;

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
    const Selection& objects = form.subject().objects;
    const bool placed = aspect_ == Aspect::movement && !objects.empty();
    rehearse(form, {form.level().root, record,
                    placed ? std::optional(form.level().objects[objects.front()].at) : std::nullopt,
                    aspect_, phase_, form.document.assets_revision()});
    if (rehearsal_) draw_rehearsal(form, list);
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
    const World& world = rehearsal_->world();
    const bool resting = form.editor.host.now() >= form.memory.awake_until;
    const std::string status = fmt::format("{}{:.1f} s", resting ? "Paused at " : "",
                                           static_cast<double>(world.tick) / ticks_per_second);
    const std::string live = fmt::format("{} in flight", world.live_spawned);
    ui::draw_text(panel, corner, status, ui::color::faint, ui::Font::small);
    if (world.live_spawned == 0) return;
    ui::draw_text(panel, {max.x - ui::text_size(live, ui::Font::small).x - ui::px(7), corner.y},
                  live, ui::color::faint, ui::Font::small);
  }
}

}  // namespace kasuri::forms
