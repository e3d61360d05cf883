#include "shared/format/native_path.hpp"

#include "shared/format/paths.hpp"
#include "shared/text/text.hpp"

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

OpenFile open_to_read(const std::filesystem::path& path) {
#ifdef _WIN32
  return OpenFile(_wfopen(path.c_str(), L"rb"));
#else
  return OpenFile(std::fopen(path.c_str(), "rb"));
#endif
}

OpenFile open_new_file(const std::filesystem::path& path) {
#ifdef _WIN32
  return OpenFile(_wfopen(path.c_str(), L"wb"));
#else
  return OpenFile(std::fopen(path.c_str(), "wbx"));
#endif
}

std::string error_words(int error) {
  return lower_case(std::generic_category().message(error));
}

}  // namespace kasuri
