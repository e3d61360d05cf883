#include <cstdio>

#include "editor/cli/subcommands.hpp"

int main(int argc, char** argv) {
  const auto writer = [](std::FILE* stream) {
    return [stream](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); };
  };
  const kasuri::Console console{writer(stdout), writer(stderr)};
  const int status = kasuri::run_command_line({argv + 1, argv + argc}, console);

  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
  std::perror("kasuri: cannot write the result");
  return kasuri::exit_failed;
}
