// A step of the build: writes the man page and the completion of `kasuri` into a folder.

#include <cstdio>

#include "editor/cli/manual/manual.hpp"
#include "editor/cli/subcommands.hpp"
#include "shared/format/output.hpp"

int main(int argc, char** argv) {
  using namespace kasuri;
  const std::string folder = argc > 1 ? argv[1] : ".";
  const auto saved =
      save_files(in_folder(folder, {{"kasuri.1", man_page(subcommands())},
                                    {"kasuri.bash", bash_completion(subcommands())}}),
                 {});

  if (!saved) std::fprintf(stderr, "%s\n", describe(saved.error()).c_str());
  return saved ? 0 : 1;
}
