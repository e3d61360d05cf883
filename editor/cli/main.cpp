#include <cstdio>

#include "editor/cli/subcommands.hpp"

int main(int argc, char** argv) {
  const auto out = [](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); };
  const auto err = [](std::string_view text) {
    // Where both streams go to one file, lines stay whole and in order.
    std::fflush(stdout);
    std::fwrite(text.data(), 1, text.size(), stderr);
  };
  const kasuri::Console console{out, err};
  const int status = kasuri::run_command_line({argv + 1, argv + argc}, console);

  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  std::perror("kasuri: cannot write the result");
  return kasuri::exit_failed;
}
