#include <string_view>

#include "editor/ui/host/window_host.hpp"
#include "runtime/resources/console.hpp"

namespace {

constexpr std::string_view usage =
    "Usage: kasuri-editor [LEVEL]...\n"
    "Edits and playtests levels. With no LEVEL, it opens where you left off.\n"
    "Press F1 in the editor for its keys.\n";

int run(const std::vector<std::string>& arguments) {
  std::vector<std::string> paths;
  bool options = true;
  for (const std::string& argument : arguments) {
    if (!options || !argument.starts_with('-')) {
      paths.push_back(argument);
    } else if (argument == "--") {
      options = false;
    } else if (argument == "--help" || argument == "-h") {
      kasuri::print_text(stdout, usage);
      return 0;
    } else if (argument == "--version") {
      kasuri::print_text(stdout, "kasuri-editor " KASURI_VERSION "\n");
      return 0;
    } else {
      kasuri::print_text(stderr, "kasuri-editor: unknown option " + argument + "\n");
      kasuri::print_text(stderr, usage);
      return 2;
    }
  }
  return kasuri::run_editor(paths);
}

}  // namespace

int main(int count, char** arguments) {
  return kasuri::run_windowed("Kasuri cannot start",
                              [&] { return run(kasuri::program_arguments(count, arguments)); });
}
