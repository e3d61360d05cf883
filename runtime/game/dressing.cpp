#include "runtime/game/dressing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kasuri {

Dressing::Dressing(DrawList& list, Pictures& pictures, const Face& face)
    : list_(list),
      pictures_(pictures),
      outer_colors_(std::exchange(list.colors, face.colors)),
      outer_font_(pictures.use_font(face.file(face.font))) {}

Dressing::~Dressing() {
  list_.colors = outer_colors_;
  pictures_.use_font(std::move(outer_font_));
}

const std::shared_ptr<const Face>& plain_face() {
  static const auto plain = std::make_shared<const Face>();
  return plain;
}

bool draw_image_in(DrawList& list, Pictures& pictures, const Assets& assets,
                   const std::string& path, Rect box, ImageFit fit, double opacity) {
  const std::optional<Patch> whole = pictures.image(assets, path);
  if (!whole || box.size().x <= 0 || box.size().y <= 0) return whole.has_value();

  const Vec2 size{whole->width, whole->height};
  const Vec2 ratio{box.size().x / size.x, box.size().y / size.y};
  const bool crops = fit == ImageFit::cropped;
  const double scale = crops ? std::max(ratio.x, ratio.y) : std::min(ratio.x, ratio.y);
  const double zoom = scale * list.lens.zoom;

  // A small picture that is made much larger is pixel art, and stays sharp.
  const int halvings = std::ilogb(std::clamp(1 / zoom, 1.0, 4096.0));
  Patch patch = pictures.image(assets, path, halvings).value_or(*whole);
  if (zoom >= 1.5 && std::max(size.x, size.y) <= 640) patch.form = QuadForm::pixels;

  if (crops) {
    const auto width = static_cast<float>(patch.width * ratio.x / scale);
    const auto height = static_cast<float>(patch.height * ratio.y / scale);
    patch.x += (patch.width - width) / 2;
    patch.y += (patch.height - height) / 2;
    patch.width = width;
    patch.height = height;
  }
  draw_patch(list, patch, box.center(), crops ? box.size() : size * scale, faded({}, opacity));
  return true;
}

}  // namespace kasuri
