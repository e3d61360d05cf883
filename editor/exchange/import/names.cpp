#include "editor/exchange/import/names.hpp"

#include <fmt/core.h>

#include "shared/format/files.hpp"
#include "shared/text/text.hpp"

namespace kasuri {
namespace {

bool belongs_in_name(char32_t c) {
  if (c < 0x80) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  }
  // These ranges hold the controls, the spaces and the marks that turn text round.
  return c >= 0xc0 && (c < 0x2000 || c > 0x3003) && c != 0x61c && c != 0xfeff && c != 0xfffd;
}

bool is_windows_device(const std::string& name) {
  const std::string lower = lower_case(name);
  const bool port = lower.size() == 4 && (lower.starts_with("com") || lower.starts_with("lpt")) &&
                    lower.back() >= '0' && lower.back() <= '9';
  return port || lower == "con" || lower == "prn" || lower == "aux" || lower == "nul";
}

}  // namespace

std::string plain_name(std::string_view text, std::string_view otherwise) {
  constexpr std::size_t most_bytes = 80;

  std::string name;
  bool gap = false;
  for (const char32_t c : code_points(text.substr(0, 4 * most_bytes))) {
    if (name.size() >= most_bytes) break;
    if (!belongs_in_name(c)) {
      gap = !name.empty();
      continue;
    }
    if (gap && c != '_' && name.back() != '_') name += '-';
    gap = false;
    append_utf8(name, c);
  }

  if (name.empty()) return std::string(otherwise);
  return is_windows_device(name) ? name + "_" : name;
}

std::string UniqueNames::take(const std::string& stem, std::string_view extension) {
  std::string name = fmt::format("{}{}", stem, extension);
  int& uses = uses_[lower_case(name)];
  if (++uses == 1) return name;

  for (;; ++uses) {
    name = fmt::format("{}-{}{}", stem, uses, extension);
    if (uses_.try_emplace(lower_case(name), 1).second) return name;
  }
}

std::string UniqueNames::take_path(std::string_view path, std::string_view extension) {
  const std::string normal = normal_path(path);
  const std::string folder = normal.substr(0, normal.rfind('/') + 1);

  bool plain = folder.size() < 120;
  for (std::size_t from = 0; plain && from < folder.size(); from = folder.find('/', from) + 1) {
    const std::string part = folder.substr(from, folder.find('/', from) - from);
    plain = plain_name(part, "-") == part && part != "-";
  }
  return take((plain ? folder : "") + plain_name(stem_of(normal), "file"), extension);
}

}  // namespace kasuri
