#pragma once

#include <memory>
#include <string>

#include "runtime/scene/pictures.hpp"
#include "shared/format/face.hpp"

namespace kasuri {

/// While it lives, a list is drawn in a face's colours and lettered in its font.
class Dressing {
 public:
  Dressing(DrawList& list, Pictures& pictures, const Face& face);
  ~Dressing();
  Dressing(const Dressing&) = delete;
  Dressing& operator=(const Dressing&) = delete;

 private:
  DrawList& list_;
  Pictures& pictures_;
  FaceColors outer_colors_;
  std::shared_ptr<const std::string> outer_font_;
};

/// The face of a game that has none of its own.
const std::shared_ptr<const Face>& plain_face();

enum class ImageFit { whole, cropped };

/// One of a face's pictures, as large as fits in a box or so large that it fills it. Returns
/// false, and draws nothing, if there is no such picture.
bool draw_image_in(DrawList& list, Pictures& pictures, const Assets& assets,
                   const std::string& path, Rect box, ImageFit fit, double opacity = 1);

}  // namespace kasuri
