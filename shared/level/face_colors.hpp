#pragma once

#include "shared/level/parts.hpp"

namespace kasuri {

/// The colours of a game's HUD and screens. The initialisers are the format's defaults.
struct FaceColors {
  Color text{240, 244, 255};
  Color dim{150, 162, 192};
  Color accent{92, 200, 255};
  Color highlight{255, 208, 96};
  Color danger{255, 92, 112};
  Color panel{8, 10, 20};
  Color button{24, 30, 52};
  Color surround{3, 4, 8};
};

}  // namespace kasuri
