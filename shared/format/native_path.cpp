#include "shared/format/native_path.hpp"

#include "shared/format/paths.hpp"

namespace kasuri {

std::filesystem::path native_path(std::string_view path) {
#ifdef _WIN32
  return {std::u8string(path.begin(), path.end())};
#else
  return {path};
#endif
}

std::string path_text(const std::filesystem::path& path) {
#ifdef _WIN32
  // generic_u8string() would make one slash of the two that start a network path.
  const std::u8string text = path.u8string();
  return forward_slashed({text.begin(), text.end()});
#else
  return path.string();
#endif
}

}  // namespace kasuri
