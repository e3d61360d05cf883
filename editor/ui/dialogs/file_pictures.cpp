#include "editor/ui/dialogs/file_pictures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "editor/ui/editor.hpp"
#include "editor/ui/kit/theme.hpp"
#include "runtime/media/image.hpp"
#include "shared/format/files.hpp"

namespace kasuri {
namespace {

/// A PNG of every so many pixels of an image, so that a folder of photographs costs little memory.
std::optional<std::string> small_copy(const std::string& path) {
  const Result<Image> image = read_file(path, limits::asset_bytes).and_then([&](const auto& bytes) {
    return decode_image(bytes, path);
  });
  if (!image) return std::nullopt;

  const int step = std::max(image->width, image->height) / 160 + 1;
  Image small =
      Image::filled((image->width + step - 1) / step, (image->height + step - 1) / step, {});
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) {
      small.at(x, y) = image->at(x * step, y * step);
    }
  }
  return encode_png(small);
}

}  // namespace

ImTextureID FilePictures::of(Editor& editor, const std::string& path, std::size_t index) {
  Slot& slot = slots_.at(index % slots_.size());
  if (slot.path == path) return slot.texture;

  if (!job_.active()) {
    slot = {path, nullptr};
    reading_ = index % slots_.size();
    job_.start(in_one_step<std::optional<std::string>>([path] { return small_copy(path); }));
  }
  editor.frames.redraw();
  return nullptr;
}

void FilePictures::update(Editor& editor) {
  if (!job_.active()) return;

  editor.frames.redraw();
  std::optional<std::string> png = job_.take(0.004).value_or(std::nullopt);
  if (!png) return;

  const Assets assets{
      {"picture", {FileKind::image, std::make_shared<const std::string>(std::move(*png)), {}}}};
  std::optional<Patch> image = editor.pictures.image(assets, "picture");
  if (!image) return;

  const Vec2 extent{image->width, image->height};
  DrawList list;
  list.begin({ui::px(side), ui::px(side)}, {}, ui::scale());
  list.lens = lens_to_fit({{}, extent}, {{}, list.size});
  if (list.lens.zoom > 1) image->form = QuadForm::pixels;
  draw_patch(list, *image, extent / 2, extent);
  slots_.at(reading_).texture =
      editor.thumbnails.render(fmt::format("file picture {}", reading_), list);
}

void FilePictures::forget() {
  job_.cancel();
  slots_ = {};
}

}  // namespace kasuri
