#include <fmt/core.h>

#include <string_view>

#include "editor/ui/host/window_host.hpp"

namespace {

constexpr std::string_view usage =
    "Usage: kasuri-editor [LEVEL]...\n"
    "Edits and playtests levels. With no LEVEL, it opens where you left off.\n"
    "Press F1 in the editor for its keys.\n";

}  // namespace

int main(int count, char** arguments) {
  std::vector<std::string> paths;
  bool options = true;
  for (const std::string& argument : std::vector<std::string>(arguments + 1, arguments + count)) {
    if (!options || !argument.starts_with('-')) {
      paths.push_back(argument);
    } else if (argument == "--") {
      options = false;
    } else if (argument == "--help" || argument == "-h") {
      fmt::print("{}", usage);
      return 0;
    } else if (argument == "--version") {
      fmt::print("kasuri-editor {}\n", KASURI_VERSION);
      return 0;
    } else {
      fmt::print(stderr, "kasuri-editor: unknown option {}\n{}", argument, usage);
      return 2;
    }
  }
  return kasuri::run_editor(paths);
}
