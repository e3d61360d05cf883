#include "editor/ui/project/shelf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "editor/document/asset_import.hpp"
#include "editor/document/face_edits.hpp"
#include "editor/ui/forms/rows.hpp"
#include "editor/ui/kit/kit.hpp"
#include "runtime/game/dressing.hpp"
#include "runtime/game/hud_layout.hpp"
#include "runtime/scene/lettering.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {
namespace {

struct FileUse {
  std::string label;
  std::function<void(const std::string& path)> apply;
};

/// The likeliest is first.
std::vector<FileUse> uses_at_spot(Project& project, FileKind kind) {
  const auto of_pack = [&project](const char* label, const Place& place) {
    return FileUse{label, [&project, label, place](const std::string& path) {
                     project.pack().apply(label, with_face_key(project.pack().pack(), place, path));
                   }};
  };
  const auto of_card = [&project](const char* key, const char* what) {
    const CardWhen when =
        project.spot.kind == Spot::Kind::card ? CardWhen::before_level : project.spot.when;
    return FileUse{fmt::format("{}: use as {}", screen_title(when), what),
                   [&project, key](const std::string& path) { project.set_card_key(key, path); }};
  };

  if (kind == FileKind::font) return {of_pack("Use as the game's font", Place() / "font")};
  if (kind == FileKind::sound) return {of_card("music", "music")};
  if (project.spot.kind != Spot::Kind::hud) {
    return {of_card("image", "picture"), of_card("background", "background")};
  }

  std::vector<FileUse> uses{of_pack("Use behind the HUD's panels", Place() / "hud" / "background")};
  const HudLayout& hud = project.face().hud;
  const Place items = Place() / "hud" / "items";
  const auto add = [&project, items](const std::string& path) {
    const HudLayout layout = project.face().hud;
    const Vec2 view = hud_view_size(project.view_size());
    const Value item = starter_hud_item(HudShow::image, layout, view).with("image", path);
    project.pack().apply("Add a picture",
                         with_face_key(project.pack().pack(), items / layout.items.size(), item));
    project.hud_item = layout.items.size();
  };
  if (!hud.is_built_in()) uses.insert(uses.begin(), {"Add to the HUD", add});
  if (project.hud_item && takes_image(hud.items[*project.hud_item].show)) {
    uses.insert(uses.begin(),
                of_pack("Use in the chosen item", items / *project.hud_item / "image"));
  }
  return uses;
}

void apply_use(Project& project, const FileUse& use, const std::string& file) {
  if (const auto path = project.bring(file, face_file_kind(file))) use.apply(*path);
}

}  // namespace

void use_at_spot(Project& project, const std::string& file) {
  apply_use(project, uses_at_spot(project, face_file_kind(file)).front(), file);
}

const Shelf::Preview& Shelf::preview_of(const std::string& path, FileKind kind) {
  const auto [entry, is_new] = previews_.try_emplace(path);
  Preview& preview = entry->second;
  if (!is_new) return preview;

  preview.stamp = stamp_of(path);
  if (kind == FileKind::sound) {
    preview.is_sound = preview.stamp.has_value();
    preview.detail = preview.stamp ? fmt::format("{} KB", (preview.stamp->size + 1023) / 1024)
                                   : "The file is missing";
    return preview;
  }

  Face sample{.font = kind == FileKind::font ? path : ""};
  sample.assets = AssetLoader().load(Assets{{path, Asset{kind}}}, ".");
  const Asset& asset = sample.assets.at(path);
  Pictures& pictures = project_.editor.pictures;
  DrawList list;
  list.begin({ui::px(72), ui::px(54)});
  if (kind == FileKind::font) {
    const Dressing dressing(list, pictures, sample);
    draw_text(list, pictures, "Aa", list.size / 2, {ui::px(28), {}, TextAlign::center});
  } else if (const std::optional<Patch> image = pictures.image(sample.assets, path)) {
    draw_image_in(list, pictures, sample.assets, path, {{}, list.size}, ImageFit::whole);
    preview.detail = fmt::format("{} \u00d7 {}", image->width, image->height);
  }

  if (preview.detail.empty()) {
    preview.detail = asset.trouble;
    if (const auto sound = asset.bytes ? check_contents(*asset.bytes, kind, path) : Result<void>();
        !sound) {
      preview.detail = sound.error().message;
    }
    preview.is_sound = preview.detail.empty();
  }
  preview.picture = project_.editor.thumbnails.render("shelf " + path, list);
  return preview;
}

void Shelf::poll() {
  const auto is_stale = [this](const auto& entry) {
    if (project_.files().contains(entry.first) && stamp_of(entry.first) == entry.second.stamp) {
      return false;
    }
    project_.editor.host.drop_texture("shelf " + entry.first);
    return true;
  };
  if (std::erase_if(previews_, is_stale) > 0) project_.editor.frames.redraw();
}

bool Shelf::is_heard(const std::string& path) const {
  const std::shared_ptr<const std::string>& listening = project_.memory.listening;
  return listening && heard_path_ == path && heard_.lock() == listening;
}

void Shelf::listen_to(const std::string& path) {
  if (is_heard(path)) return project_.memory.listening.reset();

  Result<std::string> bytes = read_file(path, limits::asset_bytes);
  const Result<void> sound = bytes.and_then(
      [&](const std::string& contents) { return check_contents(contents, FileKind::sound, path); });
  if (!sound) return project_.editor.messages.add(sound.error());

  heard_path_ = path;
  heard_ = project_.memory.listening = std::make_shared<const std::string>(std::move(*bytes));
}

void Shelf::draw_face_of_tile(const std::string& path, const ProjectFile& file) {
  const Preview& preview = preview_of(path, file.kind);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImVec2 middle{(min.x + max.x) / 2, min.y + ui::px(31)};
  list.AddRectFilled(min, max, ImGui::IsItemHovered() ? ui::color::control : ui::color::raised,
                     ui::px(5));

  if (!preview.is_sound) {
    ui::draw_icon(list, middle, Icon::warning, ui::color::warning);
  } else if (file.kind == FileKind::sound) {
    list.AddCircleFilled(middle, ui::px(16),
                         is_heard(path) ? ui::color::accent_fill : ui::color::control_hot);
    ui::draw_icon(list, middle, is_heard(path) ? Icon::stop : Icon::play);
  } else {
    list.AddImage(preview.picture, {middle.x - ui::px(36), middle.y - ui::px(27)},
                  {middle.x + ui::px(36), middle.y + ui::px(27)});
  }
  ui::draw_text_in(list, {min.x + ui::px(5), min.y + ui::px(59)}, {max.x - ui::px(3), max.y},
                   name_of(path), file.is_used() ? ui::color::text : ui::color::faint,
                   ui::Font::small);
  ui::tooltip(relative_path(path, project_.pack().folder()),
              preview.detail + (file.is_used() ? "" : "\nThe game does not use it."));
}

void Shelf::draw_uses(const std::string& path, const ProjectFile& file) {
  constexpr std::size_t most_listed = 12;
  std::size_t listed = 0;
  ui::label(file.is_used() ? "Used by" : "The game does not use it", ui::color::faint,
            ui::Font::small);

  const auto names_it = [&](const Reference& use, const std::string& folder) {
    return use.name.ends_with(name_of(path)) &&
           absolute_path(join_path(folder, use.name)) == path && ++listed <= most_listed;
  };
  for_each_reference(project_.pack().pack(), FieldKind::file, [&](const Reference& use) {
    if (!names_it(use, project_.pack().folder())) return;

    const Spot spot = project_.spot_of(use.place);
    const std::string where = spot.kind == Spot::Kind::screen ? screen_title(spot.when)
                              : spot.kind == Spot::Kind::card ? "A card"
                              : spot.kind == Spot::Kind::hud  ? "The HUD"
                                                              : "The game";
    const ui::Scope scope(listed);
    if (!ui::menu_item(where + ": " + use.place.steps.back().key, {.icon = Icon::package})) return;
    project_.later([this, spot] {
      project_.spot = spot;
      project_.editor.workspace.show_pack();
    });
  });

  for (const std::size_t index : file.levels) {
    if (index >= project_.level_count()) continue;

    const std::string folder = folder_of(project_.pack().level_path(index));
    for_each_reference(project_.level_at(index), FieldKind::file, [&](const Reference& use) {
      if (!names_it(use, folder)) return;

      const ui::Scope scope(listed);
      if (ui::menu_item(project_.level_name(index) + ": " + use.place.text(), {.icon = Icon::file}))
        project_.open_level(index);
    });
  }
  if (listed > most_listed) {
    ui::label(fmt::format("and {} more", listed - most_listed), ui::color::faint, ui::Font::small);
  }
}

void Shelf::draw_file_menu(const std::string& path, const ProjectFile& file) {
  Editor& editor = project_.editor;
  if (editor.workspace.shows_pack() || file.kind == FileKind::font) {
    for (const FileUse& use : uses_at_spot(project_, file.kind)) {
      if (!ui::menu_item(use.label, {.icon = Icon::arrow_right})) continue;
      project_.later([this, use, path] { apply_use(project_, use, path); });
    }
  } else if (ui::menu_item("Use in this level\u2026", {.icon = Icon::arrow_right})) {
    project_.later([&editor, path] { open_any_file(editor, path); });
  }
  ImGui::Separator();
  draw_uses(path, file);
}

std::optional<std::string> Shelf::draw() {
  if (project_.files().empty()) {
    ui::paragraph(
        "Drop pictures, music and fonts on this window. Those in the game's folder are "
        "listed here.",
        ui::color::faint);
  }

  std::optional<std::string> dragged_out;
  const ImVec2 size{ui::px(84), ui::px(78)};
  const float right = ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x;
  float end = right;
  for (const FileKind kind : {FileKind::image, FileKind::sound, FileKind::font}) {
    for (const auto& [path, file] : project_.files()) {
      if (file.kind != kind) continue;

      const ui::Scope scope(path);
      if (end + ui::px(4) + size.x <= right) ImGui::SameLine(0, ui::px(4));
      const bool pressed = ImGui::InvisibleButton("file", size);
      ui::record(name_of(path));
      end = ImGui::GetItemRectMax().x;

      const Vec2 on_tile = ui::from_im(ImGui::GetMousePos()) - ui::from_im(ImGui::GetItemRectMin());
      const bool on_play = length(on_tile - Vec2{size.x / 2, ui::px(31)}) < ui::px(18);
      if (pressed && kind == FileKind::sound && on_play) {
        listen_to(path);
      } else if (pressed || ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        ImGui::OpenPopup("file menu");
      } else if (ImGui::IsItemDeactivated()) {
        dragged_out = path;
      }

      if (ImGui::IsItemVisible()) draw_face_of_tile(path, file);
      if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload("project file", nullptr, 0);
        ui::label(name_of(path));
        ImGui::EndDragDropSource();
      }
      if (begin_dropdown("file menu")) {
        draw_file_menu(path, file);
        ImGui::EndPopup();
      }
    }
  }
  return dragged_out;
}

}  // namespace kasuri::forms
