#include <cstdio>

#include "editor/cli/subcommands.hpp"
#include "runtime/resources/console.hpp"

int main(int argc, char** argv) {
  const auto out = [](std::string_view text) { kasuri::print_text(stdout, text); };
  const auto err = [](std::string_view text) {
    // Where both streams go to one file, lines stay whole and in order.
    std::fflush(stdout);
    kasuri::print_text(stderr, text);
  };
  const kasuri::Console console{out, err};
  const int status = kasuri::run_command_line(kasuri::program_arguments(argc, argv), console);

  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  std::perror("kasuri: cannot write the result");
  return kasuri::exit_failed;
}
