#include "editor/cli/subcommands.hpp"

#include "shared/format/library_file.hpp"

namespace kasuri {

Subcommand schema_subcommand() {
  return {"schema",
          "Print the JSON Schema of a level or a library",
          {{"KIND",
            Argument::Form::text,
            "level (the default) or library",
            "",
            false,
            {"level", "library"}}},
          [](const Arguments& arguments, const Console& console) {
            console.out(arguments.text("KIND") == "library" ? library_schema() : level_schema());
            return exit_done;
          }};
}

std::vector<Subcommand> subcommands() {
  std::vector<Subcommand> all;
  all.push_back(check_subcommand());
  all.push_back(fmt_subcommand());
  all.push_back(upgrade_subcommand());
  all.push_back(run_subcommand());
  all.push_back(verify_subcommand());
  all.push_back(tune_subcommand());
  all.push_back(runs_subcommand());
  all.push_back(export_subcommand());
  all.push_back(import_subcommand());
  all.push_back(schema_subcommand());
  return all;
}

}  // namespace kasuri
