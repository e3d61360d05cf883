#include "editor/exchange/import.hpp"

namespace kasuri {

std::string_view name_of(ImportFormat format) {
  switch (format) {
    case ImportFormat::bulletml:
      return "BulletML pattern";
    case ImportFormat::lbreakout:
      return "LBreakout level set";
    case ImportFormat::tiled:
      break;
  }
  return "Tiled map";
}

}  // namespace kasuri
