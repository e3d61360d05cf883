#include <fmt/core.h>

#include "editor/cli/subcommands.hpp"
#include "editor/exchange/import/import.hpp"
#include "shared/format/files.hpp"

namespace kasuri {

namespace {

int import_file(const Arguments& arguments, const Console& console) {
  const std::string folder = arguments.text("-o,--output");
  if (folder.empty()) return console.misuse("-o needs the name of a folder");

  const auto import = read_import(arguments.text("FILE"));
  if (!import) return console.fail(import.error());

  auto written =
      write_import(*import, folder, arguments.has("--force") ? Existing::replace : Existing::keep);
  if (!written) {
    if (written.error().code == "exists") written.error().message += "; --force replaces it";
    return console.fail(written.error());
  }

  for (const Problem& note : import->notes) {
    console.err(describe(note) + "\n");
  }
  for (const ImportedLevel& level : import->levels) {
    console.out(join_path(folder, level.file) + "\n");
  }
  if (import->pack) console.out(join_path(folder, import->pack_file) + "\n");
  console.err(
      fmt::format("Imported {} from this {}\n", summary_of(*import), name_of(import->format)));
  return exit_done;
}

}  // namespace

Subcommand import_subcommand() {
  using Form = Argument::Form;
  return {"import",
          "Make levels from a BulletML pattern, an LBreakout level set or a Tiled map",
          {{"FILE", Form::text, "The file to import", "", true},
           {"-o,--output", Form::text, "The folder for the levels and their files", "DIR", true},
           {"--force", Form::flag, "Replace files there that differ"}},
          import_file};
}

}  // namespace kasuri
