#include <cstdlib>

#include "runtime/platform/pad_table.hpp"
#include "shared/format/files.hpp"
#include "shared/text/encoding.hpp"

namespace kasuri {

std::string user_pad_table(const std::vector<std::string>& folders) {
  std::string table;
  const auto add_file = [&table](const std::string& path) {
    const std::optional<std::string> decoded = decode_text(read_file(path).value_or(""));
    if (decoded) table.append(*decoded).append("\n");
  };

  for (const std::string& folder : folders) {
    add_file(join_path(folder, "gamecontrollerdb.txt"));
  }
  if (const char* path = std::getenv("SDL_GAMECONTROLLERCONFIG_FILE")) add_file(path);
  if (const char* lines = std::getenv("SDL_GAMECONTROLLERCONFIG")) table += lines;
  return table;
}

std::string pad_table_line(const std::string& table, const std::string& model) {
  // A GUID's digits are for the bus, the vendor, the product and then the version, eight each.
  constexpr std::size_t before_version = 24;
  const std::string lines = "\n" + table;
  std::size_t start = lines.rfind("\n" + model);
  if (start == std::string::npos) start = lines.rfind("\n" + model.substr(0, before_version));

  const std::size_t comma = lines.find(',', start);
  if (comma == std::string::npos) return {};
  return model + lines.substr(comma, lines.find('\n', comma) - comma);
}

}  // namespace kasuri
