#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "editor/document/asset_import.hpp"
#include "editor/document/types.hpp"
#include "editor/exchange/numbered/read.hpp"
#include "editor/ui/assets/art_arrivals.hpp"
#include "editor/ui/assets/sheet_choice.hpp"
#include "editor/ui/assets/source_watch.hpp"
#include "editor/ui/features.hpp"
#include "editor/ui/forms/pickers.hpp"
#include "editor/ui/forms/rows.hpp"
#include "shared/format/files.hpp"
#include "shared/level/starter.hpp"

namespace kasuri::forms {
namespace {

constexpr const char* usual_category = "enemy";

/// A file that waits to be told what it is for.
struct Arrival {
  std::string file;
  FileKind kind = FileKind::image;
  Assets contents;  ///< Just this file.
};

/// What else a picture could be than a still one.
struct Animating {
  std::string file;
  std::vector<std::string> frames;  ///< The pictures that came with it, or else those of its run.
  std::optional<SheetChoice> sheet;
};

class AssetDrop final : public Feature {
 public:
  explicit AssetDrop(Editor& editor) : editor_(editor), art_(editor), watch_(editor) {}

  std::vector<Command> commands() override {
    const auto command = [this](const char* id, const char* label, int order, Icon icon,
                                FileKind kind) {
      const auto ask = [this, kind] {
        editor_.dialogs.browse(
            {.title = kind == FileKind::image ? "Import an image" : "Import a sound",
             .extensions = extensions_for(kind),
             .chosen_several = [this, kind](const std::vector<std::string>& paths) {
               for (const std::string& path : paths) {
                 // This says what a file of another kind really is.
                 if (!open_file(path)) wait_for_use(path, kind);
               }
             }});
      };
      return Command{.id = id,
                     .label = label,
                     .menu = Menu::level,
                     .order = order,
                     .icon = icon,
                     .help = "Dropping the file on the window does the same",
                     .run = ask};
    };
    const auto art_command = [this](const char* id, const char* label, int order, Icon icon,
                                    FileRequest request) {
      request.chosen_several = [this](const std::vector<std::string>& paths) {
        for (const std::string& path : paths) {
          if (!open_file(path)) art_.add({path}, category_, {});
        }
      };
      return Command{.id = id,
                     .label = label,
                     .menu = Menu::level,
                     .order = order,
                     .icon = icon,
                     .help = "Makes a type with clips. Dropping it on the window does the same",
                     .needs_level = false,
                     .run = [this, request] { editor_.dialogs.browse(request); }};
    };
    return {art_command("import.animation", "Import an animation\u2026", 401, Icon::play,
                        {.title = "Import an animation",
                         .extensions = {".aseprite", ".ase", ".json", ".gif", ".png"}}),
            art_command("import.frames", "Import a folder of frames\u2026", 402, Icon::folder,
                        {.title = "Import a folder of frames", .mode = FileRequest::Mode::folder}),
            command("import.image", "Import an image\u2026", 400, Icon::image, FileKind::image),
            command("import.sound", "Import a sound\u2026", 410, Icon::sound, FileKind::sound)};
  }

  bool open_file(const std::string& path) override;
  void poll() override { watch_.poll(); }
  void update() override;
  void draw_dialogs() override;

 private:
  void wait_for_use(const std::string& path, FileKind kind);
  void consider_animating(const Arrival& arrival);
  void draw_picture(const Arrival& arrival);
  void draw_animation_choices(const Arrival& arrival);
  void draw_image_choices(Document& document, const Arrival& arrival);
  void draw_sound_choices(Document& document);
  void make_type(Document& document, const Arrival& arrival);

  /// Brings the first file in, and makes an edit with its path.
  void use(Document& document, const std::string& step,
           const std::function<Level(const std::string&)>& edit);

  Editor& editor_;
  ArtArrivals art_;
  SourceWatch watch_;
  std::vector<std::string> dropped_art_;  ///< Since the last frame.
  std::optional<Vec2> dropped_at_;
  Animating animating_;
  Tie tie_;  ///< To the level that the files wait for.
  std::vector<Arrival> waiting_;
  std::size_t settled_ = 0;  ///< How many of `waiting_` are done with.
  std::string category_ = usual_category;
  std::string type_;
};

bool AssetDrop::open_file(const std::string& path) {
  const std::optional<ImportFormat> format = sprites::art_format_of(path);
  const FileKind kind = format ? FileKind::image : media_kind(path);
  if (kind == FileKind::none) return false;

  if (format && format != ImportFormat::plain_sheet) {
    dropped_art_.push_back(path);
  } else if (kind == FileKind::sound && editor_.document() == nullptr) {
    editor_.messages.add(Tone::warning, "Open a level first, and then bring in " + name_of(path));
  } else {
    wait_for_use(path, kind);
  }
  editor_.frames.redraw();
  return true;
}

void AssetDrop::update() {
  if (!tie_.holds()) category_ = usual_category;  // The one last chosen may be gone.

  for (const InputEvent& event : editor_.input.events()) {
    if (event.kind == InputEvent::Kind::drop) dropped_at_ = event.at;
  }
  for (std::string& path : std::exchange(dropped_art_, {})) {
    art_.add({std::move(path)}, category_, dropped_at_);
  }

  // A JSON sheet is often dropped with its picture, which then needs no question.
  for (const std::string& used : art_.update()) {
    const auto is_used = [&](const Arrival& arrival) {
      return arrival.file == absolute_path(used);
    };
    waiting_.erase(std::remove_if(waiting_.begin() + static_cast<std::ptrdiff_t>(settled_),
                                  waiting_.end(), is_used),
                   waiting_.end());
  }
  if (waiting_.empty() && !editor_.frames.has_deferred()) dropped_at_.reset();
  watch_.update();
}

void AssetDrop::wait_for_use(const std::string& path, FileKind kind) {
  const Result<std::string> bytes =
      import_asset(path, kind, folder_of(path), false).and_then([&](const std::string&) {
        return read_file(path, limits::asset_bytes);
      });
  if (!bytes) {
    editor_.messages.add(bytes.error());
    return;
  }
  if (editor_.document() == nullptr) editor_.workspace.open_untitled(starter_level(), "");
  if (!tie_.holds()) settled_ = waiting_.size();
  tie_ = editor_.workspace.tie_to_level();
  waiting_.push_back(
      {path, kind, {{path, Asset{kind, std::make_shared<const std::string>(*bytes), {}}}}});

  const Document* document = editor_.document();
  const Selection& selection = document->selection();
  const std::vector<std::string> types = type_names(document->level());
  type_ = selection.empty() ? document->palette_type()
                            : document->level().objects[selection.front()].type;
  if (std::ranges::count(types, type_) == 0) type_ = types.empty() ? "" : types.front();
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
  if (!document.level().root["types"].has(name)) return;

  editor_.toolbox.pick_type(document, name);
  const Vec2 shown = parts_of(document.level(), name).size;
  const Result<Vec2> image = measure_image(*arrival.contents.begin()->second.bytes, arrival.file);
  note_shrinking(editor_, arrival.file, image.value_or(shown), shown);
}

void AssetDrop::consider_animating(const Arrival& arrival) {
  if (animating_.file == arrival.file) return;

  animating_ = {arrival.file};
  for (std::size_t i = settled_; i < waiting_.size(); ++i) {
    if (waiting_[i].kind == FileKind::image) animating_.frames.push_back(waiting_[i].file);
  }
  if (animating_.frames.size() < 2) animating_.frames = sprites::run_of_files(arrival.file);

  const std::string& bytes = *arrival.contents.begin()->second.bytes;
  const Vec2 size = measure_image(bytes, arrival.file).value_or(Vec2());
  if (size.x * size.y > limits::art_pixels) return;
  if (const Result<Image> image = decode_image(bytes, arrival.file))
    animating_.sheet.emplace(*image);
}

void AssetDrop::draw_picture(const Arrival& arrival) {
  const ImVec2 size{ImGui::GetContentRegionAvail().x, ui::px(170)};
  DrawList list;
  list.begin(ui::from_im(size), {}, ui::scale());
  if (const std::optional<Patch> image = editor_.pictures.image(arrival.contents, arrival.file)) {
    const Vec2 extent{image->width, image->height};
    list.lens = lens_to_fit({{}, extent}, Rect{{}, list.size}.grown(-ui::px(10)));
    Patch shown = *image;
    if (list.lens.zoom > 1) shown.form = QuadForm::pixels;
    draw_patch(list, shown, extent / 2, extent);
    if (animating_.sheet) animating_.sheet->draw_cells(list);
    ImGui::SameLine();
    ui::label(fmt::format("{} \u00d7 {}", extent.x, extent.y), ui::color::faint);
  }

  const ImVec2 min = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddRectFilled(min, {min.x + size.x, min.y + size.y}, ui::color::field,
                                            ui::px(6));
  ImTextureID picture = editor_.thumbnails.render("arriving image", list);
  ImGui::Image(picture, size);
}

void AssetDrop::draw_animation_choices(const Arrival& arrival) {
  const std::size_t files = animating_.frames.size();
  if (animating_.sheet) animating_.sheet->draw_fields();

  const int cells = animating_.sheet ? animating_.sheet->cells() : 0;
  const ui::ButtonStyle by_grid{
      .icon = Icon::grid,
      .look = cells > 1 && files < 2 ? ui::Look::primary : ui::Look::normal,
      .tooltip = "Makes a type with a frame for each cell of the grid",
      .enabled = cells > 1,
      .width = -1};
  if (ui::button(cells > 1 ? fmt::format("Animation of {} cells", cells) : "Animation of its cells",
                 by_grid)) {
    art_.add({arrival.file, animating_.sheet->options()}, category_, dropped_at_);
    ++settled_;
    return;
  }

  const ui::ButtonStyle by_files{
      .icon = Icon::copy,
      .look = ui::Look::primary,
      .tooltip = "Makes a type with a frame for each, in the order of their numbers",
      .width = -1};
  if (files > 1 && ui::button(fmt::format("Animation of {} files", files), by_files)) {
    art_.add(sprites::source_of_frames(animating_.frames), category_, dropped_at_);
    ++settled_;
  }
}

void AssetDrop::draw_image_choices(Document& document, const Arrival& arrival) {
  consider_animating(arrival);
  draw_picture(arrival);
  draw_animation_choices(arrival);
  if (art_.busy()) return;

  ImGui::Spacing();
  ui::label("Or, as one still picture", ui::color::dim);
  const bool animates =
      animating_.frames.size() > 1 || (animating_.sheet && animating_.sheet->cells() > 1);
  const float width = ui::px(190);
  if (ui::button("New type in category",
                 {.look = animates ? ui::Look::normal : ui::Look::primary, .width = width})) {
    return make_type(document, arrival);
  }
  ImGui::SameLine();
  ui::combo("import category", category_, category_names(document.level()));

  if (ui::button("Sprite of type", {.enabled = !type_.empty(), .width = width})) {
    ++settled_;
    if (const auto path = bring_file(editor_, document, arrival.file, arrival.kind))
      give_sprite(editor_, document, {{}, type_}, {}, *path);
    return;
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
  const bool pausing = art_.busy();  // Files that wait may turn out to be part of that art.
  bool open = settled_ < waiting_.size() && !pausing;

  if (ui::begin_dialog("Use this file as", open, tie_, {460, 0})) {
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

  if (open || pausing) return;
  animating_ = {};
  waiting_.clear();
  settled_ = 0;
}

}  // namespace

std::unique_ptr<Feature> make_asset_drop(Editor& editor) {
  return std::make_unique<AssetDrop>(editor);
}

}  // namespace kasuri::forms
