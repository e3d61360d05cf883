#include "editor/ui/workbench/clip_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include "editor/ui/forms/field_rows.hpp"
#include "editor/ui/forms/part_editors.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/kit/kit.hpp"
#include "editor/ui/workbench/list_line.hpp"
#include "editor/ui/workbench/picture_picker.hpp"

namespace kasuri::workbench {
namespace {

using forms::Bound;
using forms::Form;
using ui::px;

constexpr int frames_to_focus = 4;

Bound clip_bound(const Bench& bench, const Form& form) {
  const Bound clips = form.bound("clips");
  return {clips.field.item.front(), clips.place / bench.clip_name(),
          clips.reading[bench.clip_name()]};
}

/// `loop` and `next` are one choice to a designer.
void ending_row(const Bench& bench, Form& form) {
  const Clip& clip = *bench.clip();
  const std::string shown = !clip.next.empty() ? "Go to " + clip.next : clip.loop ? "Loop" : "Stop";
  const auto choose = [&](const std::string& label, bool loop, const std::string& next) {
    if (!ui::selectable(label, label == shown)) return;
    form.change(
        clip_bound(bench, form).place,
        [&](const Value& old) {
          const Value plain = old.without("loop").without("next");
          return !next.empty() ? plain.with("next", next)
                 : loop        ? plain
                               : plain.with("loop", false);
        },
        "Change the clip's end");
  };

  forms::row_label("At the end", "What plays when the clip's last frame is over.");
  if (!ui::begin_combo("At the end", shown, forms::room(form))) return;
  choose("Loop", true, {});
  choose("Stop", false, {});
  for (const auto& [name, other] : bench.parts().clips) {
    if (name != bench.clip_name()) choose("Go to " + name, true, name);
  }
  ImGui::EndCombo();
}

void frame_rows(Bench& bench, Form& form) {
  const ui::Scope scope("frame");
  const Bound frame =
      clip_bound(bench, form).member("frames").item(static_cast<std::size_t>(bench.frame().frame));
  forms::field_row(form, frame.member("ticks"), "Length");

  const Frame& read = *find_frame(bench.parts(), bench.frame());
  const std::string shown = read.cell            ? fmt::format("Cell {}", *read.cell)
                            : read.region        ? "A region"
                            : read.image.empty() ? "The type's"
                                                 : "Its own image";
  forms::row_label("Picture", "What this frame shows.");
  if (ui::button(shown, {.icon = Icon::image, .width = forms::room(form)})) {
    ImGui::OpenPopup("picture");
  }
  ui::record("Choose picture");
  if (const auto pictures = pick_pictures(bench, "picture", false)) {
    bench.apply("Change picture",
                with_frame_picture(bench.record(), bench.frame(), pictures->front()));
  }

  if (!forms::fold("more", "Another image or region", "Fewer")) return;
  forms::field_row(form, frame.member("image"));

  // A frame has a cell or a region, and never both.
  Form either = form;
  either.tune = [&](const Level& level, const Place& place, const Retune& retune) {
    return with_tuned(with_tuned(level, form.subject(), place, retune), form.subject(),
                      frame.place / "cell", Value());
  };
  const Rect texels = bench.texels();
  const Value region = Value::list({texels.min.x, texels.min.y, texels.size().x, texels.size().y});
  if (read.region) {
    forms::field_row(either, frame.member("region"));
  } else if (texels.size() != Vec2() &&
             ui::button("Cut out a region", {.icon = Icon::cut, .look = ui::Look::quiet})) {
    either.set(frame.place / "region", region);
  }
}

void sheet_rows(Form& form) {
  const Bound sprite = form.bound("sprite");
  if (sprite.reading.any_has()) return forms::field_body(form, sprite);

  if (ui::button("Choose an image\u2026", {.icon = Icon::open, .width = forms::room(form)})) {
    forms::choose_sprite(form, sprite.place);
  }
}

/// The occasions on which a clip plays, for its line in the list.
std::string occasions_of(const Parts& parts, int clip) {
  std::string text;
  const std::vector<Field>& occasions = type_record().find("clip_for")->record->fields;
  for (std::size_t i = 0; i < occasions.size(); ++i) {
    if (parts.clip_for.indices.at(i) == clip) text += (text.empty() ? "" : ", ") + occasions[i].key;
  }
  return text;
}

}  // namespace

void ClipPanel::rename() {
  renaming_ = frames_to_focus;
  bench_.editor.frames.settle(frames_to_focus + 1);
}

void ClipPanel::draw_header() {
  ImGui::SetCursorPos({px(6), px(6)});
  if (ui::button("Level", {.icon = Icon::chevron_left, .look = ui::Look::quiet, .width = px(68)})) {
    bench_.editor.commands.run("workbench.close");
  }
  ui::tooltip("Back to the level", {}, "Esc");

  ImGui::SameLine(0, px(4));
  if (!ui::begin_combo("Type", bench_.type(), -px(10))) return;
  for (const Member& type : bench_.document().level().root["types"].members()) {
    if (ui::selectable(type.key, type.key == bench_.type())) {
      bench_.document().set_palette_type(type.key);
    }
  }
  ImGui::EndCombo();
}

void ClipPanel::draw_name_field() {
  std::string name = bench_.clip_name();
  const bool committed = ui::text_field("Clip name", name, {.focus = renaming_ == frames_to_focus});
  renaming_ = ImGui::IsItemActive() ? 1 : renaming_ - 1;
  if (!committed || name == bench_.clip_name()) return;

  if (const std::optional<std::string> trouble = clip_name_trouble(bench_.record(), name)) {
    return bench_.editor.messages.add(Tone::warning, *trouble);
  }
  Document& document = bench_.document();
  document.apply("Rename clip",
                 with_clip_renamed(document.level(), bench_.type(), bench_.clip_name(), name));
}

std::optional<FrameId> ClipPanel::draw_lines() {
  const Parts& parts = bench_.parts();
  const bool is_sheet = plays_sheet(bench_.record());
  if (bench_.clip() == nullptr) renaming_ = 0;

  std::optional<FrameId> chosen;
  for (int clip = 0; clip < std::ssize(parts.clips); ++clip) {
    const std::string& name = parts.clips[static_cast<std::size_t>(clip)].first;
    const bool current = clip == bench_.frame().clip;

    if (current && renaming_ > 0) {
      draw_name_field();
      continue;
    }

    const ui::Scope scope(static_cast<std::size_t>(clip));
    if (list_line(is_sheet ? "The sprite's sheet" : name, is_sheet ? "" : occasions_of(parts, clip),
                  current, Icon{0xf008}) &&
        !current) {
      chosen = {clip, 0};
    }
    const float top = ImGui::GetWindowPos().y;
    const bool is_cut = ImGui::GetItemRectMin().y < top ||
                        ImGui::GetItemRectMax().y > top + ImGui::GetWindowHeight();
    if (current && std::exchange(revealed_, clip) != clip && is_cut) ImGui::SetScrollHereY();
    if (current && ImGui::IsItemClicked() && bench_.editor.input.pressed_twice()) rename();
  }

  if (!is_sheet) {
    if (list_line(parts.clips.empty() ? "No clips" : "Without a clip", "", bench_.clip() == nullptr,
                  Icon::image)) {
      chosen = FrameId();
    }
    ui::tooltip("The type's own hitboxes", "They hold in every clip until its first key.");
  }
  return chosen;
}

void ClipPanel::draw_list() {
  // A long list scrolls by itself, and leaves the rows below it in view. Half a line shows that.
  constexpr float most_lines = 7.5F;
  const std::size_t lines = bench_.parts().clips.size() + (plays_sheet(bench_.record()) ? 0 : 1);
  const float height =
      std::min(static_cast<float>(lines), most_lines) * ImGui::GetFrameHeightWithSpacing();

  std::optional<FrameId> chosen;
  if (ui::begin_child("clips", {0, height - ImGui::GetStyle().ItemSpacing.y}))
    chosen = draw_lines();
  ImGui::EndChild();
  if (chosen) bench_.go_to(*chosen);
}

void ClipPanel::draw_buttons(Form& form) {
  if (ui::button("New clip",
                 {.icon = Icon::add,
                  .look = ui::Look::quiet,
                  .tooltip = "From the sprite's grid, or from other clips' pictures"})) {
    ImGui::OpenPopup("new clip");
  }
  if (const auto pictures = pick_pictures(bench_, "new clip", true)) {
    const Value& record = bench_.record();
    const std::string name = free_clip_name(record, record.has("clips") ? "clip" : "idle");
    bench_.apply("Add clip", with_new_clip(record, name, *pictures));
    bench_.follow();
    bench_.go_to_clip(name);
  }

  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + forms::room(form) -
                       3 * (ImGui::GetFrameHeight() + px(2)));
  const CommandSet& commands = bench_.editor.commands;
  for (const std::string_view id :
       {"workbench.rename_clip", "workbench.duplicate_clip", "workbench.delete_clip"}) {
    commands.draw_button(*commands.find(id));
    ImGui::SameLine(0, 0);
  }
  ImGui::NewLine();
}

void ClipPanel::draw() {
  draw_header();
  ImGui::SetCursorPos({0, px(38)});
  if (!ui::begin_child("rows", {0, 0}, {px(10), px(2)})) return ImGui::EndChild();

  forms::push_tight_rows();
  if (ui::section("Clips", true, Icon{0xf008})) {
    draw_list();
    Form form = bench_.form();
    draw_buttons(form);
  }

  bench_.follow();
  Form form = bench_.form();
  const bool has_clips = !bench_.record()["clips"].members().empty();
  if (has_clips && bench_.clip() != nullptr) {
    ending_row(bench_, form);
    if (ui::section("Frame", true, Icon::image)) frame_rows(bench_, form);
  }
  if (has_clips && ui::section("Which clip plays", true, Icon::play)) {
    forms::field_body(form, form.bound("clip_for"));
  }

  // A sheet is all that a type without clips has to say about its frames, so there it starts open.
  {
    const ui::Scope scope(has_clips ? "clips" : "sheet");
    if (ui::section("Sprite", !has_clips, Icon::grid)) {
      sheet_rows(form);
      forms::field_row(form, form.bound("size"));
    }
  }
  if (ui::section("Turning", true, Icon::restart)) {
    for (const char* key : {"face", "facing", "spin"}) {
      forms::field_row(form, form.bound(key));
    }
  }
  ImGui::PopStyleVar(2);
  ImGui::EndChild();
}

}  // namespace kasuri::workbench
