#include <fmt/core.h>

#include <algorithm>

#include "editor/document/asset_import.hpp"
#include "editor/document/types.hpp"
#include "editor/ui/features.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "shared/format/files.hpp"

namespace kasuri::forms {
namespace {

/// A file that waits to be told what it is for.
struct Arrival {
  std::string file;
  FileKind kind = FileKind::image;
  Assets contents;  ///< Just this file.
};

class AssetDrop final : public Feature {
 public:
  explicit AssetDrop(Editor& editor) : editor_(editor) {}

  std::vector<Command> commands() override {
    const auto command = [this](const char* id, const char* label, int order, Icon icon,
                                FileKind kind) {
      const auto ask = [this, kind] {
        editor_.dialogs.browse(
            {.title = kind == FileKind::image ? "Import an image" : "Import a sound",
             .extensions = extensions_for(kind),
             .chosen = [this](const std::string& path) { open_file(path); }});
      };
      return Command{.id = id,
                     .label = label,
                     .menu = Menu::level,
                     .order = order,
                     .icon = icon,
                     .help = "Dropping the file on the window does the same",
                     .run = ask};
    };
    return {command("import.image", "Import an image\u2026", 400, Icon::image, FileKind::image),
            command("import.sound", "Import a sound\u2026", 410, Icon::sound, FileKind::sound)};
  }

  bool open_file(const std::string& path) override;
  void draw_dialogs() override;

 private:
  void draw_image_choices(Document& document, const Arrival& arrival);
  void draw_sound_choices(Document& document);
  void make_type(Document& document, const Arrival& arrival);

  /// Brings the first file in, and makes an edit with its path.
  void use(Document& document, const std::string& step,
           const std::function<Level(const std::string&)>& edit);

  Editor& editor_;
  std::vector<Arrival> waiting_;
  std::size_t settled_ = 0;  ///< How many of `waiting_` are done with.
  std::string category_ = "enemy";
  std::string type_;
};

bool AssetDrop::open_file(const std::string& path) {
  const FileKind kind = media_kind(path);
  if (kind == FileKind::none) return false;

  const Document* document = editor_.document();
  if (document == nullptr) {
    editor_.messages.add(Tone::warning, "Open a level first, and then bring in " + name_of(path));
    return true;
  }

  const Result<std::string> bytes =
      import_asset(path, kind, document->folder(), false).and_then([&](const std::string&) {
        return read_file(path, limits::asset_bytes);
      });
  if (!bytes) {
    editor_.messages.add(bytes.error());
    return true;
  }
  waiting_.push_back(
      {path, kind, {{path, Asset{kind, std::make_shared<const std::string>(*bytes), {}}}}});

  const Selection& selection = document->selection();
  const std::vector<std::string> types = type_names(document->level());
  type_ = selection.empty() ? document->palette_type()
                            : document->level().objects[selection.front()].type;
  if (std::ranges::count(types, type_) == 0) type_ = types.empty() ? "" : types.front();
  return true;
}

void AssetDrop::use(Document& document, const std::string& step,
                    const std::function<Level(const std::string&)>& edit) {
  const Arrival& arrival = waiting_.at(settled_++);
  if (const auto path = bring_file(editor_, document, arrival.file, arrival.kind)) {
    document.apply(step, edit(*path));
  }
}

void AssetDrop::make_type(Document& document, const Arrival& arrival) {
  const std::string name = free_name(document.level(), FieldKind::type, stem_of(arrival.file));
  use(document, "New type " + name, [&](const std::string& path) {
    return with_fitted_sprite_type(document.level(), name, category_, path,
                                   arrival.contents.begin()->second, editor_.pictures);
  });
  document.select({});
  document.set_palette_type(name);
}

void AssetDrop::draw_image_choices(Document& document, const Arrival& arrival) {
  const ImVec2 size{ImGui::GetContentRegionAvail().x, ui::px(120)};
  DrawList list;
  list.begin(ui::from_im(size), {}, ui::scale());
  if (const std::optional<Patch> image = editor_.pictures.image(arrival.contents, arrival.file)) {
    const Vec2 extent{image->width, image->height};
    list.lens = lens_to_fit({{}, extent}, Rect{{}, list.size}.grown(-ui::px(10)));
    draw_patch(list, *image, extent / 2, extent);
    ImGui::SameLine();
    ui::label(fmt::format("{} \u00d7 {}", extent.x, extent.y), ui::color::faint);
  }

  const ImVec2 min = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + size.x, min.y + size.y}, ui::color::field,
                                            ui::px(6));
  ImTextureID picture = editor_.thumbnails.render("arriving image", list);
  ImGui::Image(picture, size);

  const float width = ui::px(190);
  if (ui::button("New type in category", {.look = ui::Look::primary, .width = width})) {
    return make_type(document, arrival);
  }
  ImGui::SameLine();
  ui::combo("import category", category_, category_names(document.level()));

  if (ui::button("Sprite of type", {.enabled = !type_.empty(), .width = width})) {
    return use(document, "Change sprite", [&](const std::string& path) {
      return with_value(document.level(), Place() / "types" / type_ / "sprite" / "image", path);
    });
  }
  ImGui::SameLine();
  ui::combo("import type", type_, type_names(document.level()));

  if (!ui::button("Background layer", {.width = width})) return;
  use(document, "Add layer",
      [&](const std::string& path) { return with_layer(document.level(), path); });
}

void AssetDrop::draw_sound_choices(Document& document) {
  const auto offer = [&](const std::string& label, const Place& place,
                         const ui::ButtonStyle& style) {
    if (!ui::button(label, style) || settled_ == waiting_.size()) return;
    use(document, "Change sound",
        [&](const std::string& path) { return with_value(document.level(), place, path); });
  };
  offer("The level's music", Place() / "music", {.icon = Icon{0xf001}, .width = -1});
  if (type_.empty()) return;

  ImGui::Spacing();
  ImGui::AlignTextToFramePadding();
  ui::label("Or a sound of type", ui::color::dim);
  ImGui::SameLine();
  ui::combo("import type", type_, type_names(document.level()));

  const std::vector<Field>& sounds = type_record().find("sounds")->record->fields;
  for (const Field& sound : sounds) {
    if (&sound != &sounds.front()) ImGui::SameLine();
    offer(title_of(sound.key), Place() / "types" / type_ / "sounds" / sound.key,
          {.tooltip = sound.help});
  }
}

void AssetDrop::draw_dialogs() {
  Document* document = editor_.document();
  bool open = settled_ < waiting_.size() && document != nullptr;

  if (ui::begin_dialog("Use this file as", open, {430, 0})) {
    if (open) {
      const Arrival arrival = waiting_[settled_];
      const std::size_t left = waiting_.size() - settled_;
      ui::label(ui::elided(name_of(arrival.file), ui::px(280)), ui::color::text, ui::Font::strong);

      if (arrival.kind == FileKind::image) {
        draw_image_choices(*document, arrival);
      } else {
        draw_sound_choices(*document);
      }

      ImGui::Spacing();
      if (left > 1 &&
          ui::button(fmt::format("Skip ({} more)", left - 1), {.look = ui::Look::quiet}))
        ++settled_;
      if (left > 1) ImGui::SameLine();
      if (ui::button("Cancel", {.look = ui::Look::quiet})) open = false;
    }
    ui::end_dialog();
  } else if (open) {
    editor_.frames.redraw();  // It waits for the file browser to close.
  }

  if (open) return;
  waiting_.clear();
  settled_ = 0;
}

}  // namespace

std::unique_ptr<Feature> make_asset_drop(Editor& editor) {
  return std::make_unique<AssetDrop>(editor);
}

}  // namespace kasuri::forms
