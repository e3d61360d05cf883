#include "runtime/player/bundled_game.hpp"

#include "shared/format/bundle.hpp"
#include "shared/format/files.hpp"

namespace kasuri {

std::optional<GameFiles> bundled_game(const std::string& path) {
  const auto bytes = read_file(path);
  auto bundle = bytes ? parse_bundle(*bytes) : std::nullopt;
  return bundle ? exported_game(std::move(*bundle)) : std::nullopt;
}

}  // namespace kasuri
